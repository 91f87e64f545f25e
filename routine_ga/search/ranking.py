"""Selection by fitness alone, which needs no copy of anybody's genes."""

from operators.binding import Operator
from routine_ga.search.individual import Fitness
from routine_ga.search.population import Population


class _Entrant:
    """Stands in for the member at one place of any population."""

    __slots__ = ("fitness", "place")

    def __init__(self, place: int) -> None:
        self.place = place
        self.fitness = Fitness()


class Ranking:
    """A DEAP selection that reads only `fitness`, as a function of a population."""

    def __init__(self, selection: Operator) -> None:
        self._selection = selection
        self._entrants: list[_Entrant] = []

    def __call__(self, population: Population, count: int) -> Population:
        self._entrants += map(_Entrant, range(len(self._entrants), len(population)))
        entrants = self._entrants[: len(population)]
        for entrant, score in zip(entrants, population.scores, strict=True):
            entrant.fitness.wvalues = (score,)
        return population.take([entrant.place for entrant in self._selection(entrants, count)])
