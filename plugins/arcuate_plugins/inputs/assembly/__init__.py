"""What the inputs that read files share."""
