"""Several operators behind one DEAP operator."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from operators.binding import Operator
from operators.context import Genes
from operators.registry import name_of
from operators.selectors import Selector


class OperatorPool:
    """Crossovers, or mutations, of which a selector picks one for each call."""

    def __init__(self, operators: Sequence[Operator], selector: Selector) -> None:
        self.operators = tuple(operators)
        self.names = tuple(map(name_of, operators))
        self.selector = copy(selector)
        self.selector.start(len(self.operators))

    def __call__(self, *parents: Genes) -> Any:
        (chosen,) = self.selector.choose(1)
        return self.operators[chosen](*parents)
