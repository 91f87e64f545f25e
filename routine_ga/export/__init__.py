"""An analysis as JSON, CSV tables and terminal text."""
