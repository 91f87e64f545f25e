"""The routines that simulated people mean to keep, with the labels of the genetic algorithm's paper."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

SLEEP, HYGIENE = "Sleeping", "Personal hygiene"
BREAKFAST, LUNCH, SNACK, DINNER = "Breakfast", "Lunch", "Snack", "Dinner"
READING, TV, WALKING, OUTSIDE = "Reading", "Spare time/TV", "Walking", "Outside"
MEALS = (BREAKFAST, LUNCH, DINNER)
PASTIMES = (READING, TV, WALKING, OUTSIDE)

_SPECIAL_WEEKDAYS = (((5, 6), (1, 3)), ((5, 6), (0, 3)), ((0, 2, 4), (5, 6)), ((1, 4), (5, 6)))


class PlannedStep(NamedTuple):
    """An activity that lasts until the next one starts."""

    activity: str
    start: float
    """Minutes after the midnight that opens the day."""


@dataclass(frozen=True)
class DayType:
    steps: tuple[PlannedStep, ...]
    weekdays: tuple[int, ...]
    """Monday is 0."""


def plan_person(random: Random) -> tuple[DayType, ...]:
    """One to three day types. They share their meals and nights, and differ in what fills the hours between."""
    count = random.randint(1, 3)
    special = random.choice(_SPECIAL_WEEKDAYS)[: count - 1]
    weekdays = [tuple(day for day in range(7) if not any(day in own for own in special)), *special]
    times = [random.uniform(*span) for span in ((390, 480), (735, 795), (1110, 1170), (1320, 1380))]
    snack, night_visit = random.random() < 0.6, random.random() < 0.4
    # Each type opens its morning and its afternoon with a pastime of its own.
    mornings, afternoons = random.sample(PASTIMES, count), random.sample(PASTIMES, count)
    evening = random.sample((READING, TV), 2)

    def steps(morning: str, afternoon: str) -> tuple[PlannedStep, ...]:
        wake, lunch, dinner, bed = (at + random.uniform(-15, 15) for at in times)
        late_morning = random.choice([each for each in PASTIMES if each != morning])
        late_afternoon = random.choice([each for each in PASTIMES if each != afternoon])
        tea = lunch + (dinner - lunch) * random.uniform(0.5, 0.65)
        plan = [
            (HYGIENE, wake),
            (BREAKFAST, wake + 25),
            (morning, wake + 60),
            (late_morning, wake + (lunch - wake) * random.uniform(0.6, 0.75)),
            (LUNCH, lunch),
            (afternoon, lunch + 45),
            *([(SNACK, tea - 20)] if snack else []),
            (late_afternoon, tea),
            (DINNER, dinner),
            (evening[0], dinner + 45),
            (evening[1], (dinner + bed) / 2 + 20),
            (HYGIENE, bed - 20),
            (SLEEP, bed),
            *([(HYGIENE, bed + 170), (SLEEP, bed + 178)] if night_visit else []),
        ]
        return tuple(PlannedStep(*step) for step in plan)

    return tuple(DayType(steps(*own), days) for *own, days in zip(mornings, afternoons, weekdays, strict=True))
