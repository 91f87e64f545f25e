"""From raw RSSI to a room a minute, and from rooms to an activity log."""
