"""Hydra programs for researchers."""
