"""Repeated, held-out runs of a search, and their tables and pictures."""
