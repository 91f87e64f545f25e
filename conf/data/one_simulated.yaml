# One simulated older adult.
defaults:
  - simulated
  - _self_

people: 1
