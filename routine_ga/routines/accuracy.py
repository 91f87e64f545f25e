"""Accuracy of order on days that the search did not see, and its two baselines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from routine_ga.search.similarity import accuracies


@dataclass(frozen=True)
class Baselines:
    """What a real training day scores on the held-out days."""

    random_day: float
    """The expected score of a day picked at random."""
    medoid: float
    """The score of the day that is most like the other training days."""

    @classmethod
    def from_scores(cls, within: NDArray[np.float64], held_out: NDArray[np.float64]) -> "Baselines":
        """From each training day's (row) scores against the training days and against the held-out days."""
        return cls(float(held_out.mean()), float(held_out[within.mean(axis=1).argmax()].mean()))


def accuracy(routine: bytes, days: Sequence[bytes]) -> float:
    return float(accuracies([routine], days).mean())


def accuracy_baselines(training: Sequence[bytes], held_out: Sequence[bytes]) -> Baselines:
    return Baselines.from_scores(accuracies(training, training), accuracies(training, held_out))
