"""The adaptive genetic algorithm with a full brood of crossovers and a local polish."""

from dataclasses import dataclass

from operators import registry
from operators.errors import require
from routine_ga.search.algorithms.base import Algorithm
from routine_ga.search.polish import polish
from routine_ga.search.population import Population
from routine_ga.search.run import Run


@registry.algorithm("memetic")
@dataclass
class Memetic(Algorithm):
    """Operators earn credit from their real children, with no trials, and no routine survives twice."""

    crossovers = ("aligned", "one_point", "two_point")
    mutations = ("insert", "delete", "splice", "weighted")

    polish_every: int = 5
    """Generations between polishes of the best routine; 0 for none."""

    def __post_init__(self) -> None:
        require(self.polish_every >= 0, "algorithm.polish_every must be 0 or more.")

    def start(self, run: Run) -> Population:
        self._polished: set[bytes] = set()
        return super().start(run)

    def step(self, run: Run, population: Population) -> Population:
        parents = run.select(population, run.size + run.size % 2)
        children = run.crossovers.apply(parents, learn=True)
        mutants = run.mutations.apply(children, learn=True)
        population += children + mutants
        if self.polish_every and (run.generation - 1) % self.polish_every == 0:
            population += self._polish(run, population.best(1))
        return population.distinct().best(run.size)

    def _polish(self, run: Run, best: Population) -> Population:
        if best.routines[0] not in self._polished:
            best = polish(run, best)
            self._polished.add(best.routines[0])
        return best
