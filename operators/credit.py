"""Credit: what an operator earns for each child. Which operator runs next is the selector's business."""

from collections.abc import Sequence
from dataclasses import dataclass

from operators.errors import require
from operators.selectors import Selector

NO_PROGRESS = 0.5
RULES = ("progress", "improvement")


@dataclass(frozen=True)
class Credit:
    """The paper's progress rates. `elapsed` is its currentGen / maxGen; a score below 0 marks an invalid routine."""

    k1: float = 0.3
    k2: float = 0.3
    k3: float = 0.2
    rule: str | None = None
    """`progress` for these rates, `improvement` for relative gains, or None for what the selector was made for."""

    def __post_init__(self) -> None:
        require(all(k >= 0 for k in (self.k1, self.k2, self.k3)), "credit.k1, k2 and k3 must be 0 or more.")
        require(self.rule in (None, *RULES), f"There is no credit.rule '{self.rule}'. Choose from: {', '.join(RULES)}.")

    def for_selector(self, selector: Selector) -> "Credit | Improvement":
        """What gives the rewards in a run with `selector`."""
        return Improvement() if (self.rule or selector.credit) == "improvement" else self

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


class Improvement:
    """A child's gain as a share of the larger score, which is defined for a parent at 0 too. It lies in [0, 1]."""

    def crossover(self, parents: Sequence[float], children: Sequence[float], elapsed: float) -> list[float]:
        """A reward for each child, against the better of its parents."""
        better = [max(parent, parents[index ^ 1]) for index, parent in enumerate(parents)]
        return self.mutation(better, children, elapsed)

    def mutation(self, parents: Sequence[float], children: Sequence[float], elapsed: float) -> list[float]:
        return [
            min((child - parent) / max(child, -parent), 1.0) if child > parent else 0.0
            for parent, child in zip(parents, children, strict=True)
        ]
