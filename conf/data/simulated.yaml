# Simulated older adults with known routines.
defaults:
  - /simulated_schema@_here_
