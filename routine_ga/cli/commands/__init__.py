"""A module a command, each with a function of the module's name.

`--help` imports them all, so each imports NumPy, pandas and the rest only once its function runs.
"""
