"""Monitoring: unusual days, lasting changes, and how regular each week was."""
