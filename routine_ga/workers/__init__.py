"""How tasks reach other processes and machines. `routine_ga.parallel` is the way in."""
