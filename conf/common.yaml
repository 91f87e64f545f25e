# What all programs share. The algorithm, objective and selector groups hold whatever is registered.
defaults:
  - data: simulated
  - algorithm: paper
  - objective: markov
  - selector: progress
  - override hydra/job_logging: none
  - _self_

hydra:
  # With microseconds, programs that start together do not write over each other.
  run:
    dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S.%f}
  sweep:
    dir: multirun/${now:%Y-%m-%d}/${now:%H-%M-%S.%f}
