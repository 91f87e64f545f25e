"""The search for a routine: objectives, algorithms, and the DEAP toolbox that joins them."""
