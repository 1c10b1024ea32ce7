"""What `compare`, `edges` and `nbs` share."""
