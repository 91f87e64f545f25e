defaults:
  - run_schema
  - common
  - _self_
