"""What is measured on each day in order to compare one period with another."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from routine_ga.monitoring.roles import brevity, meal_likeness, resting_activity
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
_NIGHTS = (Window(23, 7), Window(0, 4))
_MEALTIMES = (Window(5, 11), Window(11, 16), Window(16, 23))
_MOST_HIDDEN = 0.5


class Kind(Enum):
    LATENESS = auto()
    START = auto()
    COUNT = auto()
    MINUTES = auto()
    POOLED = auto()
    """Of all the activities that play one part, such as meals, of which each alone may be too rare to show a change."""


@dataclass(frozen=True)
class Trait:
    kind: Kind
    activity: str = ""
    window: Window = ALL_DAY
    leading: bool = False
    """One of the few in which routines tend to change, which would be lost among the hundreds of others."""


def measure_traits(table: Timetable) -> tuple[list[Trait], Floats]:
    """The traits, and their values by day and trait: NaN where a gap in the log hides one."""
    rest = table.labels[resting_activity(table)]
    traits = [Trait(Kind.LATENESS, leading=True), *(Trait(Kind.START, label) for label in table.labels)]
    # What is under way when the day begins did not start then.
    columns = [_lateness(table), np.where(table.longest_start > table.day_start, table.longest_start, np.nan)]
    for kind, amounts in ((Kind.COUNT, table.starts), (Kind.MINUTES, table.minutes)):
        for window in _WINDOWS:
            traits += [Trait(kind, label, window, kind is Kind.MINUTES and label == rest) for label in table.labels]
            hidden = table.hidden_share(amounts, window) > _MOST_HIDDEN
            columns.append(np.where(hidden, np.nan, amounts @ table.slots(window)))
    pools = [(window, table.starts @ table.slots(window) @ brevity(table)) for window in _NIGHTS]
    pools += [
        (window, (table.minutes @ table.slots(window)) ** 0.5 @ meal_likeness(table) ** 2) for window in _MEALTIMES
    ]
    for window, pooled in pools:
        traits.append(Trait(Kind.POOLED, window=window, leading=True))
        columns.append(np.where(table.hidden[:, table.slots(window)].mean(axis=1) > _MOST_HIDDEN, np.nan, pooled))
    return traits, np.column_stack(columns).round(3)  # so that rounding errors break no ties


def _lateness(table: Timetable) -> Floats:
    """How much better each day fits the person's hours once they are moved an hour later than an hour earlier."""
    lateness = np.zeros(len(table.dates))
    for amounts in (table.starts, table.minutes / 60):
        fit = np.log(total_nearby(total_nearby(amounts.mean(axis=0), 1), 1) + 0.2)
        lateness += np.tensordot(amounts, np.roll(fit, 2, axis=1) - np.roll(fit, -2, axis=1))
    return lateness
