"""What makes one routine better than another."""
