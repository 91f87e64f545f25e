"""Breed with a pool of operators, a brood at a time, and tell its selector what each one earned."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from operators.adaptive import OperatorPool
from operators.errors import UserError, blame
from routine_ga.search.deap_style import vary_as_lists
from routine_ga.search.evaluator import Evaluator, NotARoutineError
from routine_ga.search.population import Population

Item = TypeVar("Item")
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

    def apply(self, parents: Population, *, learn: bool = False, try_each: bool = False) -> Population:
        """The children of operators that the selector chooses; with `learn`, these earn credit.

        With `try_each`, every operator is also run on all the parents, only to credit it.
        """
        selector = self.pool.selector
        chosen = selector.choose(len(parents.routines) // self._arity)
        if self._arity == 2:
            chosen = [index for index in chosen for _ in range(2)]
        shares = self._share_out(parents.routines, chosen)
        real = [(index, self._breed(index, share)) for index, share in enumerate(shares) if share]
        trials = [(index, self._breed(index, parents.routines)) for index in range(len(shares)) if try_each and chosen]
        routines, scores = self._score(real + trials)

        if learn:
            before, start = self._share_out(parents.scores, chosen), 0
            for index, brood in real:
                selector.update(index, self._reward(before[index], scores[start : start + len(brood)]))
                start += len(brood)
        size = len(chosen)
        for index, _ in trials:
            selector.update(index, self._reward(parents.scores, scores[(index + 1) * size : (index + 2) * size]))
        return Population(routines[:size], scores[:size])

    def _share_out(self, items: list[Item], chosen: list[int]) -> list[list[Item]]:
        shares: list[list[Item]] = [[] for _ in self.pool.operators]
        for index, item in zip(chosen, items, strict=False):  # an odd parent has no mate
            shares[index].append(item)
        return shares

    def _score(self, broods: list[tuple[int, list[bytes]]]) -> tuple[list[bytes], list[float]]:
        """All the children and their scores, from one call of the evaluator."""
        children: list[bytes] = []
        for _, brood in broods:
            children += brood
        try:
            return children, self._evaluator.score(children)
        except NotARoutineError as error:
            name = next(self.pool.names[index] for index, brood in broods if error.routine in brood)
            raise UserError(f"The {self.kind} '{name}' made no routine: {error}.") from error

    def _breed(self, index: int, parents: list[bytes]) -> list[bytes]:
        operator, name = self.pool.operators[index], self.pool.names[index]
        if not getattr(operator, "compact", False):
            operator = partial(vary_as_lists, operator)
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
