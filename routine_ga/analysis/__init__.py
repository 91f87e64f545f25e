"""All that is found out about each person of a log."""
