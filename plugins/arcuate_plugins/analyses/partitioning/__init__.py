"""What the analyses of communities share."""
