"""How a lived day departs from its plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from operators.errors import require
from routine_ga.simulation.plans import HYGIENE, MEALS, PASTIMES, SLEEP, SNACK, PlannedStep

_EXTRAS = (*PASTIMES, SNACK, HYGIENE)
_MEAL_STEADINESS = 10
"""Meals are skipped this many times less often than other steps."""


@dataclass(frozen=True)
class Noise:
    """The defaults leave the most typical day 0.6 to 0.8 accurate on other days, as in real homes."""

    jitter: float = 15.0
    """Standard deviation, in minutes, of a whole day's shift and of each step's own."""
    skip: float = 0.18
    """The chance that a step is left out."""
    extra: float = 0.5
    """The chance that a long waking step ends in, or is interrupted by, a short unplanned activity."""
    swap: float = 0.1
    """The chance that two neighbouring pastimes change places."""
    gap: float = 0.2
    """The chance that a day has an unobserved stretch of half an hour to two hours."""
    missing_day: float = 0.03

    def __post_init__(self) -> None:
        require(0 <= self.jitter <= 60, "The jitter must lie between 0 and 60 minutes.")
        for name in ("skip", "extra", "swap", "gap", "missing_day"):
            require(0 <= getattr(self, name) <= 1, f"The chance '{name}' must lie between 0 and 1.")


def live(plan: Sequence[PlannedStep], noise: Noise, random: Random) -> list[PlannedStep]:
    """The steps of one day as they happened."""
    steps = _jitter(plan, noise.jitter, random)
    for place in range(len(steps) - 1):
        first, second = steps[place : place + 2]
        if first.activity in PASTIMES and second.activity in PASTIMES and random.random() < noise.swap:
            steps[place : place + 2] = (
                first._replace(activity=second.activity),
                second._replace(activity=first.activity),
            )
    return _add_extras(_skip(steps, noise.skip, random), noise.extra, random)


def _jitter(plan: Sequence[PlannedStep], deviation: float, random: Random) -> list[PlannedStep]:
    shift = random.gauss(0, deviation)
    steps = [PlannedStep(plan[0].activity, plan[0].start + shift + random.gauss(0, deviation))]
    for before, step in pairwise(plan):
        length = step.start - before.start
        if length <= 45:  # a short step keeps about its length, wherever it starts
            start = steps[-1].start + length * random.lognormvariate(0, deviation / 75)
        else:
            start = max(step.start + shift + random.gauss(0, deviation), steps[-1].start + 10)
        steps.append(PlannedStep(step.activity, start))
    return steps


def _skip(steps: list[PlannedStep], chance: float, random: Random) -> list[PlannedStep]:
    """A skipped step's time goes to a pastime before it or to the step after it, so that no meal lasts for hours."""
    kept: list[PlannedStep] = []
    freed = None
    for step in steps:
        own = chance / _MEAL_STEADINESS if step.activity in MEALS else chance
        if step.activity != SLEEP and freed is None and random.random() < own:
            freed = step.start
            continue
        if freed is not None and kept and kept[-1].activity not in (*PASTIMES, SLEEP):
            if step.activity in (*PASTIMES, SLEEP):
                step = step._replace(start=freed)
            else:
                kept.append(PlannedStep(random.choice(PASTIMES), freed))
        kept.append(step)
        freed = None
    return kept


def _add_extras(steps: list[PlannedStep], chance: float, random: Random) -> list[PlannedStep]:
    lived = []
    for step, following in pairwise(steps):
        lived.append(step)
        if step.activity != SLEEP and following.start - step.start >= 60 and random.random() < chance:
            extra = random.choice([each for each in _EXTRAS if each not in (step.activity, following.activity)])
            length = random.uniform(5, 25)
            if random.random() < 0.5:
                lived.append(PlannedStep(extra, following.start - length))
            else:
                start = random.uniform(step.start + 10, following.start - length - 10)
                lived += [PlannedStep(extra, start), PlannedStep(step.activity, start + length)]
    return [*lived, steps[-1]]
