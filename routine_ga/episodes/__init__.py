"""Episodes: one activity of one person, from a start to an end, never overlapping another."""
