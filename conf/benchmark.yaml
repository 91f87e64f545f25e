defaults:
  - benchmark_schema
  - common
  - override data: one_simulated
  - _self_

hydra:
  help:
    header: |
      Time the search beside its peers, and each feature through each interface.

        python -m experiments.benchmark data=log data.path=FILE suites=[search,peers]
        python -m experiments.benchmark suites=[small,large] only=analyse
