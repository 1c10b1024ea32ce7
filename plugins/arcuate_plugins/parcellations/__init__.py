"""Ways to divide a brain into nodes."""
