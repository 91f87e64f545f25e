"""Selectors: which operator runs next, given the rewards so far."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from operators import registry


class Selector(ABC):
    """A dataclass of settings. Each pool of operators works on a copy of its own, which `start` gives its state."""

    @abstractmethod
    def start(self, count: int) -> None:
        """Begin a run with `count` operators."""

    @abstractmethod
    def update(self, operator: int, rewards: Sequence[float]) -> None:
        """Learn what the children of one operator earned."""

    @abstractmethod
    def probabilities(self) -> list[float]:
        """Each operator's chance of being chosen now."""

    def choose(self, k: int) -> list[int]:
        """`k` spins of the roulette wheel."""
        weights = self.probabilities()
        return random.choices(range(len(weights)), weights, k=k)


@registry.selector("progress")
@dataclass
class Progress(Selector):
    """The paper's roulette on each operator's mean reward since the first generation."""

    def start(self, count: int) -> None:
        self._totals = [0.0] * count
        self._uses = [0] * count

    def update(self, operator: int, rewards: Sequence[float]) -> None:
        self._totals[operator] += sum(rewards)
        self._uses[operator] += len(rewards)

    def probabilities(self) -> list[float]:
        means = [total / uses if uses else 1.0 for total, uses in zip(self._totals, self._uses, strict=True)]
        whole = sum(means)
        return [mean / whole if whole else 1 / len(means) for mean in means]
