"""Simulated people, with the truth about them."""
