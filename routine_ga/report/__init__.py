"""The page that a nurse reads, and its pictures."""
