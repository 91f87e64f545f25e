"""Several operators behind one DEAP operator."""

from collections.abc import Sequence
from copy import copy
from math import isclose
from typing import Any

from operators.binding import Operator
from operators.context import Genes
from operators.errors import blame
from operators.registry import name_of
from operators.selectors import Selector


class OperatorPool:
    """Crossovers, or mutations, of which a selector picks one for each call."""

    def __init__(self, operators: Sequence[Operator], selector: Selector) -> None:
        self.operators = tuple(operators)
        self.names = tuple(map(name_of, operators))
        self.selector: Selector = CheckedSelector(selector)
        self.selector.start(len(self.operators))

    def __call__(self, *parents: Genes) -> Any:
        (chosen,) = self.selector.choose(1)
        return self.operators[chosen](*parents)


class CheckedSelector(Selector):
    """A copy of a selector that is named in the error if it raises or returns nonsense."""

    def __init__(self, selector: Selector) -> None:
        self._inner: Selector = copy(selector._inner if isinstance(selector, CheckedSelector) else selector)
        self.registered_name = name_of(self._inner)

    def start(self, count: int) -> None:
        self._operators = frozenset(range(count))
        try:
            self._inner.start(count)
        except Exception as error:
            raise blame("selector", self.registered_name, error) from error

    def update(self, operator: int, rewards: Sequence[float]) -> None:
        try:
            self._inner.update(operator, rewards)
        except Exception as error:
            raise blame("selector", self.registered_name, error) from error

    def probabilities(self) -> list[float]:
        if not self._operators:
            return []
        try:
            chances = list(self._inner.probabilities())
            if len(chances) != len(self._operators) or min(chances) < 0 or not isclose(sum(chances), 1, abs_tol=1e-6):
                raise ValueError(f"probabilities must give {len(self._operators)} chances that sum to 1, not {chances}")
        except Exception as error:
            raise blame("selector", self.registered_name, error) from error
        return chances

    def choose(self, k: int) -> list[int]:
        try:
            chosen = list(self._inner.choose(k))
            if len(chosen) != k or not self._operators.issuperset(chosen):
                raise ValueError(f"choose({k}) must give {k} numbers from 0 to {len(self._operators) - 1}")
        except Exception as error:
            raise blame("selector", self.registered_name, error) from error
        return chosen
