"""Credit: what an operator earns for each child. Which operator runs next is the selector's business."""

from collections.abc import Sequence
from dataclasses import dataclass

from operators.errors import require

NO_PROGRESS = 0.5


@dataclass(frozen=True)
class Credit:
    """The paper's progress rates. `elapsed` is its currentGen / maxGen; a score below 0 marks an invalid routine."""

    k1: float = 0.3
    k2: float = 0.3
    k3: float = 0.2

    def __post_init__(self) -> None:
        require(all(k >= 0 for k in (self.k1, self.k2, self.k3)), "credit.k1, k2 and k3 must be 0 or more.")

    def crossover(self, parents: Sequence[float], children: Sequence[float], elapsed: float) -> list[float]:
        """A reward for each child. Parents and children come in consecutive pairs."""
        tied = max(1 - self.k1 * elapsed, NO_PROGRESS)  # equation 9
        between = max(1 - self.k2 * elapsed, 0.0)  # equation 10
        rewards = []
        for index, child in enumerate(children):
            one, other = parents[index], parents[index ^ 1]
            if child > one and child > other:
                rewards.append(1.0)
            elif child > one or child > other:
                rewards.append(tied if child in (one, other) else between)
            else:
                rewards.append(NO_PROGRESS)
        return rewards

    def mutation(self, parents: Sequence[float], children: Sequence[float], elapsed: float) -> list[float]:
        """A reward for each child, against the parent in the same place."""
        tied = max(1 - self.k3 * elapsed, NO_PROGRESS)  # equation 12
        return [
            NO_PROGRESS if child < parent or child < 0.0 else tied if child == parent else 1.0
            for parent, child in zip(parents, children, strict=True)
        ]
