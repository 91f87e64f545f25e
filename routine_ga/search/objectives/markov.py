"""The fitness of "Identification of Daily Living Recurrent Behavioral Patterns Using Genetic Algorithms"."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose

import numpy as np
from numpy.typing import NDArray

from operators import Context, registry
from operators.errors import require
from routine_ga.search.objectives.base import Objective

# Sums of multiples of this are exact, so routines with the same transitions in another order tie.
_GRAIN = 2.0**-36


@registry.objective("markov")
@dataclass(frozen=True)
class Markov(Objective):
    """Equation 3: the geometric mean of a routine's start, transition, and end or length probabilities."""

    end_weight: float = 0.4
    length_weight: float = 0.6
    typical_counts: bool = True
    """Whether a valid routine must hold each activity about as often as the middle half of the days do."""

    def __post_init__(self) -> None:
        require(
            min(self.end_weight, self.length_weight) >= 0 and isclose(self.end_weight + self.length_weight, 1),
            f"objective.end_weight and objective.length_weight must be 0 or more and sum to 1, "
            f"not {self.end_weight} and {self.length_weight}.",
        )  # equation 4

    def scorer(self, context: Context) -> "MarkovModel":
        return MarkovModel(self, context)


class MarkovModel:
    """One person's probabilities. A last, extra state stands for the boundary between days."""

    def __init__(self, settings: Markov, context: Context) -> None:
        self.settings = settings
        self._shortest, self._longest = context.shortest, context.longest
        self._states = context.pool[-1] + 2
        genes, boundaries, lengths = self._join(context.days)
        moves = np.bincount(self._moves(genes), minlength=self._states**2).reshape(self._states, -1)
        within = moves[:-1, :-1]
        self.start = moves[-1, :-1] / len(lengths)  # equation 5
        self.end = moves[:-1, -1] / len(lengths)  # equation 6
        self.transition = within / np.maximum(within.sum(axis=1, keepdims=True), 1)  # equation 7
        self.length = np.bincount(lengths, minlength=self._longest + 2) / len(lengths)  # equation 8

        factors = np.ones(moves.shape)
        factors[:-1, :-1], factors[-1, :-1] = self.transition, self.start
        closing = settings.end_weight * self.end[:, None] + settings.length_weight * self.length
        with np.errstate(divide="ignore"):
            self._log_factors = (np.round(np.log(factors) / _GRAIN) * _GRAIN).ravel()
            self._log_closing = np.log(closing)
        self._unseen = np.pad(within == 0, (0, 1)).ravel().astype(np.intp)
        if settings.typical_counts:
            lower, upper = np.quantile(self._counts(genes, boundaries), [0.25, 0.75], axis=0)
            self._fewest, self._most = np.floor(lower).astype(np.intp), np.ceil(upper).astype(np.intp)

    def __call__(self, routines: Sequence[bytes]) -> NDArray[np.float64]:
        """Equation 3 for a valid routine. Any other scores below 0: by its faults, then by equation 3."""
        genes, boundaries, lengths = self._join(routines)
        moves, firsts = self._moves(genes), boundaries[:-1]
        logs = np.add.reduceat(self._log_factors.take(moves), firsts)
        logs += self._log_closing[genes.take(firsts + lengths), np.minimum(lengths, self._longest + 1)]
        fitness = np.exp(logs / (lengths + 1))

        faults = np.add.reduceat(self._unseen.take(moves), firsts)
        faults += _outside(lengths, self._shortest, self._longest)
        if self.settings.typical_counts:
            faults += _outside(self._counts(genes, boundaries), self._fewest, self._most).sum(axis=1)
        return np.where(faults, fitness / 2 - faults, fitness)

    def _join(self, routines: Sequence[bytes]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
        """All genes in one array with a boundary around each routine; the boundaries' places; the lengths."""
        boundary = self._states - 1
        genes = np.frombuffer(bytes([boundary]).join([b"", *routines, b""]), np.uint8).astype(np.intp)
        (boundaries,) = (genes == boundary).nonzero()
        return genes, boundaries, boundaries[1:] - boundaries[:-1] - 1

    def _moves(self, genes: NDArray[np.intp]) -> NDArray[np.intp]:
        return genes[:-1] * self._states + genes[1:]

    def _counts(self, genes: NDArray[np.intp], boundaries: NDArray[np.intp]) -> NDArray[np.intp]:
        """How often each routine holds each activity."""
        cells = (len(boundaries) - 1) * self._states
        rows = np.arange(0, cells, self._states).repeat(boundaries[1:] - boundaries[:-1])
        return np.bincount(rows + genes[:-1], minlength=cells).reshape(-1, self._states)[:, :-1]


def _outside(values: NDArray[np.intp], low: NDArray[np.intp] | int, high: NDArray[np.intp] | int) -> NDArray[np.intp]:
    return np.asarray(np.maximum(values, low) - np.minimum(values, high))
