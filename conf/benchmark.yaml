defaults:
  - benchmark_schema
  - common
  - _self_
