"""What is measured on each day in order to compare one period with another."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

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


class Kind(Enum):
    LATENESS = auto()
    START = auto()
    COUNT = auto()
    MINUTES = auto()


@dataclass(frozen=True)
class Trait:
    kind: Kind
    activity: str = ""
    window: Window = ALL_DAY


def measure_traits(table: Timetable) -> tuple[list[Trait], Floats]:
    """The traits, and their values by day and trait: NaN where a gap in the log hides one."""
    traits = [Trait(Kind.LATENESS), *(Trait(Kind.START, label) for label in table.labels)]
    columns = [_lateness(table)[:, None], table.longest_start]
    for kind, amounts in ((Kind.COUNT, table.starts), (Kind.MINUTES, table.minutes)):
        hours = total_nearby(amounts.sum(axis=0), 1)
        for window in _WINDOWS:
            slots = table.slots(window)
            hidden = table.hidden @ (hours * slots).T > 0.25 * (hours @ slots)
            traits += [Trait(kind, label, window) for label in table.labels]
            columns.append(np.where(hidden, np.nan, (amounts @ slots).round(3)))
    return traits, np.hstack(columns)


def _lateness(table: Timetable) -> Floats:
    """How much better each day fits the person's hours once they are moved an hour later than an hour earlier."""
    lateness = np.zeros(len(table.dates))
    for amounts in (table.starts, table.minutes / 60):
        fit = np.log(total_nearby(total_nearby(amounts.mean(axis=0), 1), 1) + 0.2)
        lateness += np.tensordot(amounts, np.roll(fit, 2, axis=1) - np.roll(fit, -2, axis=1))
    return lateness
