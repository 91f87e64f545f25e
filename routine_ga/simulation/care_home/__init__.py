"""A simulated care home like that of the RSSI paper: a building, its residents and what their watches hear."""
