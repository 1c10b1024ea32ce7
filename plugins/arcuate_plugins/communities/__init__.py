"""Community methods: a network to a partition."""
