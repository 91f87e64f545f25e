defaults:
  - sensitivity_schema
  - common
  - _self_

hydra:
  help:
    header: |
      How one person's fitness and time depend on the population and the number of generations.

        python -m experiments.sensitivity person=NAME
        python -m experiments.sensitivity grid.population=[20,45,70] grid.generations=[20,110]
        python -m experiments.sensitivity sweep=DIR        analyse a finished sweep
