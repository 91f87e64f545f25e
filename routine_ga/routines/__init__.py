"""Routines as people read them, and how true they are."""
