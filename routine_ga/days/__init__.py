"""Days: episodes grouped by the date on which each day begins."""
