"""Results as JSON, CSV tables and terminal text."""
