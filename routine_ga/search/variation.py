"""Breed with a pool of operators, a brood at a time, and tell its selector what each one earned."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Literal

from operators.adaptive import OperatorPool
from operators.binding import Operator
from operators.errors import UserError, blame
from routine_ga.search.evaluator import Evaluator, NotARoutineError
from routine_ga.search.individual import Individual, freeze
from routine_ga.search.population import Population

Reward = Callable[[Sequence[float], Sequence[float]], list[float]]


class Variation:
    """A run's crossovers, which take parents in consecutive pairs, or its mutations."""

    def __init__(
        self, kind: Literal["crossover", "mutation"], pool: OperatorPool, evaluator: Evaluator, reward: Reward
    ) -> None:
        self.kind = kind
        self.pool = pool
        self._arity = 2 if kind == "crossover" else 1
        self._evaluator = evaluator
        self._reward = reward

    def try_each(self, parents: Population) -> None:
        """Run every operator on all the parents, only to credit it."""
        self._produce([parents] * len(self.pool.operators), learn=True)

    def apply(self, parents: Population, *, learn: bool = False) -> Population:
        """The children of operators that the selector chooses; with `learn`, these earn credit."""
        places: list[list[int]] = [[] for _ in self.pool.operators]
        for turn, chosen in enumerate(self.pool.selector.choose(len(parents) // self._arity)):
            places[chosen].append(turn)
        if self._arity == 2:
            places = [[place for turn in turns for place in (2 * turn, 2 * turn + 1)] for turns in places]
        return self._produce([parents.take(each) for each in places], learn=learn)

    def _produce(self, shares: list[Population], *, learn: bool) -> Population:
        """Give each operator its share of the parents, and score all the children in one call."""
        broods = [self._breed(index, share.routines) if share.routines else [] for index, share in enumerate(shares)]
        children = list(chain.from_iterable(broods))
        try:
            scores = self._evaluator.score(children)
        except NotARoutineError as error:
            name = next(name for name, brood in zip(self.pool.names, broods, strict=True) if error.routine in brood)
            raise UserError(f"The {self.kind} '{name}' made no routine: {error}.") from error
        if learn:
            start = 0
            for index, share in enumerate(shares):
                stop = start + len(share.scores)
                if stop > start:
                    self.pool.selector.update(index, self._reward(share.scores, scores[start:stop]))
                start = stop
        return Population(children, scores)

    def _breed(self, index: int, parents: list[bytes]) -> list[bytes]:
        operator, name = self.pool.operators[index], self.pool.names[index]
        if not getattr(operator, "compact", False):
            operator = partial(self._call_on_lists, operator)
        try:
            # These lines are a third of a run, and adding to b"" is the quickest way back to bytes.
            if self._arity == 1:
                children = [b"" + child for (child,) in map(operator, map(bytearray, parents))]
            else:
                copies = map(bytearray, parents)
                children = [b"" + child for pair in map(operator, copies, copies) for child in pair]
        except Exception as error:
            raise blame(self.kind, name, error) from error
        if len(children) != len(parents):
            raise UserError(f"The {self.kind} '{name}' must return a tuple of {self._arity}.")
        return children

    def _call_on_lists(self, operator: Operator, *parents: bytearray) -> Sequence[bytes | bytearray]:
        try:
            children = operator(*map(Individual, parents))
        except ValueError:
            # DEAP's own operators find no point to cut a single gene at.
            if min(map(len, parents)) == 1 and _is_from_deap(operator):
                return parents
            raise
        if not isinstance(children, tuple) or len(children) != self._arity:
            raise TypeError(f"it must return a tuple of {self._arity}, not {children!r:.60}")
        return list(map(freeze, children))


def _is_from_deap(operator: Operator) -> bool:
    while isinstance(operator, partial):
        operator = operator.func
    return operator.__module__.startswith("deap.")
