"""Algorithm 1 of "Identification of Daily Living Recurrent Behavioral Patterns Using Genetic Algorithms"."""

from dataclasses import dataclass

from operators import registry
from operators.errors import require
from routine_ga.search.algorithms.base import Algorithm
from routine_ga.search.population import Population
from routine_ga.search.run import Run


@registry.algorithm("paper")
@dataclass
class Paper(Algorithm):
    """The genetic algorithm with dynamic operators. Lines 2, 3, 22 and 24 are common to all algorithms."""

    mutation_rate: float = 1.0

    def __post_init__(self) -> None:
        require(0 <= self.mutation_rate <= 1, "algorithm.mutation_rate must lie between 0 and 1.")

    def step(self, run: Run, population: Population) -> Population:
        parents = run.select(population, 2)  # line 4
        population += run.crossovers.apply(parents, try_each=True)  # lines 5 to 11
        mutating = population.sample(self.mutation_rate)  # line 12
        population += run.mutations.apply(mutating, try_each=True)  # lines 13 to 19
        return population.best(run.size)  # line 21
