"""The `routine-ga` command."""
