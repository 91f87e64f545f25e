"""Ways to search, one to a file."""
