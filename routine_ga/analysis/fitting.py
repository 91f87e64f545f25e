"""From some days to their timed routine: the search finds the order, and alignment the times."""

from collections.abc import Sequence

import numpy as np

from routine_ga.days.day import Day, Diary
from routine_ga.routines.remix import remix
from routine_ga.routines.routine import Step
from routine_ga.routines.settings import RoutineSettings
from routine_ga.routines.steps import timed_steps
from routine_ga.search.algorithms.memetic import Memetic
from routine_ga.search.driver import evolve
from routine_ga.search.objectives.consensus import Consensus
from routine_ga.search.settings import SearchSettings
from routine_ga.search.toolbox import make_toolbox

SEARCH = SearchSettings(
    population=40, algorithm=Memetic(), objective=Consensus(), evaluations=30_000, stagnation=20, routines=1
)


def fit_steps(diary: Diary, days: Sequence[Day], settings: RoutineSettings, seed: int) -> tuple[Step, ...]:
    weights = 0.5 ** (np.arange(len(days))[::-1] / (settings.half_life * len(days)))
    sequences = remix(days, weights, settings.remixes, seed)
    genes = evolve(make_toolbox(sequences, SEARCH), SEARCH, seed).best.genes
    return timed_steps(genes, diary, days, settings.coverage)
