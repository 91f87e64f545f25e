"""From files and DataFrames to episodes."""
