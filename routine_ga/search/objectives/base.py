"""The interface of an objective."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeAlias

from numpy.typing import ArrayLike

from operators import Context

Scorer: TypeAlias = Callable[[Sequence[bytes]], ArrayLike]
"""Gives a score to each of several routines. Higher is better, and below 0 means not valid."""


class Objective(ABC):
    """A dataclass of settings."""

    @abstractmethod
    def scorer(self, context: Context) -> Scorer:
        """Learn what scoring needs from one person's training days."""
