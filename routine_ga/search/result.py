"""What a search gives back."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from routine_ga.search.evaluator import Improvement


@dataclass(frozen=True)
class Found:
    """A routine as activity codes, with the objective's score."""

    genes: bytes
    score: float

    @property
    def valid(self) -> bool:
        return self.score >= 0

    @property
    def fitness(self) -> float:
        """The score, or 0 for a routine that is not valid."""
        return max(self.score, 0.0)


@dataclass(frozen=True)
class History:
    """A row for each generation from 0: evaluations so far, best and mean score, and each operator's probability."""

    columns: tuple[str, ...]
    rows: NDArray[np.float64]


@dataclass(frozen=True)
class SearchResult:
    routines: tuple[Found, ...]
    """Clearly different routines, best first."""
    generations: int
    evaluations: int
    seconds: float
    history: History
    improvements: tuple[Improvement, ...]

    @property
    def best(self) -> Found:
        return self.routines[0]
