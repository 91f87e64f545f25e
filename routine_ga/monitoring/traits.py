"""What is measured on each day in order to compare one period with another."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from routine_ga.monitoring.roles import brevity, companionship, meal_likeness, resting_activity
from routine_ga.monitoring.timetable import ALL_DAY, Floats, Timetable, Window, total_nearby

_WINDOWS = (
    ALL_DAY,
    Window(23, 7),
    Window(0, 4),
    Window(4, 9),
    Window(7, 12),
    Window(11, 15),
    Window(13, 17),
    Window(16, 22),
    Window(20, 24),
)
_NIGHTS = (Window(23, 7), Window(0, 4), Window(1, 4))
_MEALTIMES = (Window(5, 11), Window(11, 16), Window(16, 24), Window(17, 24), Window(18, 24))
_NAPS = (Window(13, 15), Window(14, 16), Window(15, 17))
_MOST_HIDDEN = 0.5


class Kind(Enum):
    LATENESS = auto()
    START = auto()
    COUNT = auto()
    MINUTES = auto()
    POOLED = auto()
    """Of activities that belong together, such as cooking and eating, each too rare alone to show a change."""


@dataclass(frozen=True)
class Trait:
    kind: Kind
    activity: str = ""
    window: Window = ALL_DAY


class _Measure(NamedTuple):
    trait: Trait
    values: Floats
    """By day: NaN where a gap in the log hides it."""
    weight: float = 1.0
    """Within its family."""


def measure_traits(table: Timetable) -> tuple[list[Trait], Floats, Floats]:
    """The traits, their values by day and trait, and how likely each is to be where a change shows.

    The few in which routines tend to change would be lost among the hundreds of others, so each family of traits has a
    fixed share of the weight. No weight depends on the order of the days, which keeps the permutation test exact.
    """
    rest = np.arange(len(table.labels)) == resting_activity(table)
    starts = {window: table.starts @ table.slots(window) for window in (*_NIGHTS, *_MEALTIMES)}
    spent = {window: table.minutes @ table.slots(window) for window in _MEALTIMES}
    brief, likeness = brevity(table), meal_likeness(table)
    visits = {window: brief * starts[window].mean(axis=0) for window in _NIGHTS}
    meals = {window: likeness * (starts[window] > 0).mean(axis=0) for window in _MEALTIMES}
    families = (
        (0.1, [_Measure(Trait(Kind.LATENESS), _lateness(table))]),
        (0.1, _by_activity(table, Kind.MINUTES, dict.fromkeys((*_WINDOWS, *_NAPS), 1.0 * rest))),
        (0.2, _by_activity(table, Kind.COUNT, visits)),
        (0.1, (_pooled(table, window, starts[window] @ (brief + rest)) for window in _NIGHTS)),
        (0.15, _by_activity(table, Kind.COUNT, meals)),
        (0.15, _meals_in_pairs(table, meals)),
        (0.1, (_pooled(table, window, spent[window] ** 0.5 @ likeness**2) for window in _MEALTIMES)),
        (0.1, _everything(table)),
    )
    traits, columns, weights = [], [], []
    for share, family in families:
        measures = [measure for measure in family if measure.weight > 0]
        total = sum(measure.weight for measure in measures)
        traits += [measure.trait for measure in measures]
        columns += [measure.values for measure in measures]
        weights += [share * measure.weight / total for measure in measures]
    return traits, np.column_stack(columns).round(3), np.array(weights)  # so that rounding errors break no ties


def _everything(table: Timetable) -> Iterator[_Measure]:
    # What is under way when the day begins did not start then.
    starts = np.where(table.longest_start > table.day_start, table.longest_start, np.nan)
    yield from (_Measure(Trait(Kind.START, label), starts[:, code]) for code, label in enumerate(table.labels))
    for kind in (Kind.COUNT, Kind.MINUTES):
        yield from _by_activity(table, kind, dict.fromkeys(_WINDOWS, np.ones(len(table.labels))))


def _by_activity(table: Timetable, kind: Kind, weights: dict[Window, Floats]) -> Iterator[_Measure]:
    amounts = table.starts if kind is Kind.COUNT else table.minutes
    for window, own in weights.items():
        values = np.where(table.hidden_share(amounts, window) > _MOST_HIDDEN, np.nan, amounts @ table.slots(window))
        for label, column, weight in zip(table.labels, values.T, own, strict=True):
            yield _Measure(Trait(kind, label, window), column, weight)


def _meals_in_pairs(table: Timetable, weights: dict[Window, Floats]) -> Iterator[_Measure]:
    """Each activity that behaves as a meal does, counted with the one that most goes with it."""
    likeness = meal_likeness(table)
    bonds = companionship(table) ** 2 * np.outer(likeness, likeness)
    for window, own in weights.items():
        starts = table.starts @ table.slots(window)
        for code, other in enumerate(bonds.argmax(axis=1)):
            yield _pooled(table, window, starts[:, code] + starts[:, other], own[code] * bonds[code, other])


def _pooled(table: Timetable, window: Window, values: Floats, weight: float = 1.0) -> _Measure:
    hidden = table.hidden[:, table.slots(window)].mean(axis=1) > _MOST_HIDDEN
    return _Measure(Trait(Kind.POOLED, window=window), np.where(hidden, np.nan, values), weight)


def _lateness(table: Timetable) -> Floats:
    """How much better each day fits the person's hours once they are moved 90 minutes later than as much earlier."""
    lateness = np.zeros(len(table.dates))
    for amounts in (table.starts, table.minutes / 60):
        fit = np.log(total_nearby(total_nearby(amounts.mean(axis=0), 1), 1) + 0.2)
        gains = (amounts * (np.roll(fit, 3, axis=1) - np.roll(fit, -3, axis=1))).sum(axis=2)
        lateness += np.tanh(gains / 2).sum(axis=1)  # so that no one activity speaks for the whole day
    return lateness
