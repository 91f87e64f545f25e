"""Everything that decides a search, the seed and the days aside."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from operators import registry
from operators.binding import Operator
from operators.credit import Credit
from operators.errors import require
from operators.selectors import Progress, Selector
from routine_ga.search.algorithms.base import Algorithm
from routine_ga.search.algorithms.paper import Paper
from routine_ga.search.objectives.base import Objective
from routine_ga.search.objectives.markov import Markov

MAX_POPULATION = 100_000


@dataclass
class SearchLimits:
    """The plain numbers of a search."""

    population: int = 70
    generations: int = 110
    evaluations: int | None = None
    """Stop after exactly this many evaluations. It replaces `generations`, as `seconds` does."""
    seconds: float | None = None
    stagnation: int | None = None
    """Stop early after this many generations without a better routine."""
    routines: int = 3
    """How many clearly different routines to keep."""
    likeness: float = 0.8
    """The highest accuracy that one kept routine may have against another."""

    def __post_init__(self) -> None:
        require(
            2 <= self.population <= MAX_POPULATION,
            f"population must lie between 2 and {MAX_POPULATION:,}, not {self.population}.",
        )
        for name in ("generations", "evaluations", "seconds", "stagnation", "routines"):
            value = getattr(self, name)
            require(value is None or value > 0, f"{name} must be above 0, not {value}.")
        require(0 <= self.likeness < 1, f"likeness must be at least 0 and below 1, not {self.likeness}.")


@dataclass
class SearchSettings(SearchLimits):
    """The defaults are the paper's. An operator is a registered name or a function."""

    algorithm: Algorithm = field(default_factory=Paper)
    objective: Objective = field(default_factory=Markov)
    selector: Selector = field(default_factory=Progress)
    credit: Credit = field(default_factory=Credit)
    selection: str | Operator = "tournament"
    crossovers: Sequence[str | Operator] = ()
    """Empty means the algorithm's own, for `mutations` too."""
    mutations: Sequence[str | Operator] = ()
    parameters: dict[str, dict[str, object]] = field(default_factory=dict)
    """Keyword arguments by operator name, such as `{"tournament": {"size": 5}}`."""

    def operators(self) -> tuple[Operator, list[Operator], list[Operator]]:
        """The selection, the crossovers and the mutations, as functions."""

        def find(kind: registry.Registry, operator: str | Operator) -> Operator:
            return kind[operator] if isinstance(operator, str) else operator

        return (
            find(registry.selection, self.selection),
            [find(registry.crossover, each) for each in self.crossovers or self.algorithm.crossovers],
            [find(registry.mutation, each) for each in self.mutations or self.algorithm.mutations],
        )

    def resolved(self) -> Self:
        """These settings with functions in place of names, so that a worker needs no registry like ours."""
        selection, crossovers, mutations = self.operators()
        return replace(self, selection=selection, crossovers=crossovers, mutations=mutations)
