"""Write unusual days and lasting changes into simulated days."""

from collections.abc import Callable
from itertools import cycle
from random import Random

from routine_ga.simulation.plans import DINNER, HYGIENE, LUNCH, MEALS, OUTSIDE, PASTIMES, SLEEP, TV, PlannedStep
from routine_ga.simulation.settings import CHANGE_KINDS, MIXED, UNUSUAL_KINDS, SimulationSettings

Steps = list[PlannedStep]
Planting = Callable[[Steps, Random], Steps]
HOUR = 60


def choose_unusual_days(settings: SimulationSettings, random: Random) -> dict[int, str]:
    """The kind of each unusual day, by the day's number. The kinds take turns."""
    days = random.sample(range(settings.days), round(settings.unusual * settings.days))
    return dict(zip(days, cycle(random.sample(UNUSUAL_KINDS, len(UNUSUAL_KINDS)))))


def choose_change(settings: SimulationSettings, person: int, random: Random) -> tuple[int, str]:
    """The first day of the new routine, in the middle third of the log, and the kind of change, which may be empty."""
    kind = CHANGE_KINDS[(person - 1) % len(CHANGE_KINDS)] if settings.change == MIXED else settings.change
    return random.randint(settings.days // 3, settings.days * 2 // 3), kind or ""


def _overwrite(steps: Steps, activity: str, start: float, minutes: float) -> Steps:
    """The day with one more step, after which whatever was under way resumes."""
    end = start + minutes
    resumed = next((step.activity for step in reversed(steps) if step.start <= end), SLEEP)
    before, after = [step for step in steps if step.start < start], [step for step in steps if step.start > end]
    return [*before, PlannedStep(activity, start), PlannedStep(resumed, end), *after]


def _without(steps: Steps, meals: tuple[str, ...]) -> Steps:
    """The latest pastime goes on through each of these meals."""
    kept, pastime = [], TV
    for step in steps:
        pastime = step.activity if step.activity in PASTIMES else pastime
        kept.append(step._replace(activity=pastime) if step.activity in meals else step)
    return kept


def _night_visits(steps: Steps, count: int, random: Random) -> Steps:
    """Visits spread between midnight and 03:50, far enough apart to stay separate episodes."""
    slot = 230 / count
    for visit in range(count):
        start = 24 * HOUR + visit * slot + random.uniform(0, slot - 26)
        steps = _overwrite(steps, HYGIENE, start, random.uniform(4, 10))
    return steps


def _missed_meals(steps: Steps, random: Random) -> Steps:
    return _without(steps, random.choice((MEALS, (LUNCH, DINNER))))


def _restless_night(steps: Steps, random: Random) -> Steps:
    return _night_visits(steps, random.randint(4, 6), random)


def _stayed_in_bed(steps: Steps, random: Random) -> Steps:
    return _overwrite(steps, SLEEP, 4 * HOUR, random.uniform(9, 12) * HOUR)


def _out_at_night(steps: Steps, random: Random) -> Steps:
    return _overwrite(steps, OUTSIDE, random.uniform(24.5, 25.5) * HOUR, random.uniform(1, 2.5) * HOUR)


def _long_toilet(steps: Steps, random: Random) -> Steps:
    return _overwrite(steps, HYGIENE, random.uniform(9, 18) * HOUR, random.uniform(2, 4) * HOUR)


def _later(steps: Steps, random: Random) -> Steps:
    return [step._replace(start=step.start + 90) for step in steps]


def _no_dinner(steps: Steps, random: Random) -> Steps:
    return _without(steps, (DINNER,))


def _two_night_visits(steps: Steps, random: Random) -> Steps:
    return _night_visits(steps, 2, random)


def _nap(steps: Steps, random: Random) -> Steps:
    return _overwrite(steps, SLEEP, random.uniform(14.25, 15) * HOUR, random.uniform(45, 90))


PLANTINGS: dict[str, Planting] = {
    "missed_meals": _missed_meals,
    "restless_night": _restless_night,
    "stayed_in_bed": _stayed_in_bed,
    "out_at_night": _out_at_night,
    "long_toilet": _long_toilet,
    "later": _later,
    "no_dinner": _no_dinner,
    "night_visits": _two_night_visits,
    "nap": _nap,
}
