"""The baseline that any algorithm has to beat."""

from dataclasses import dataclass

import numpy as np

from operators import registry
from routine_ga.search.algorithms.swarm import Swarm
from routine_ga.search.population import Population
from routine_ga.search.run import Run


@registry.algorithm("random")
@dataclass
class RandomSearch(Swarm):
    """Each generation is new walks on the person's Markov chain, with lengths drawn evenly from the days' span."""

    def step(self, run: Run, population: Population) -> Population:
        return self.visit(run, np.random.random(self.points.shape))
