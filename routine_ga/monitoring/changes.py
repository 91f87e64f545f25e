"""Lasting changes of routine."""

import datetime
from dataclasses import dataclass

import numpy as np

from routine_ga.days.day import Diary
from routine_ga.monitoring.differences import describe_differences
from routine_ga.monitoring.settings import MonitoringSettings
from routine_ga.monitoring.splits import SHORTEST_PERIOD, date_split, find_split
from routine_ga.monitoring.timetable import make_timetable
from routine_ga.monitoring.traits import measure_traits


@dataclass(frozen=True)
class Change:
    date: datetime.date
    """The first day of the new routine."""
    reasons: tuple[str, ...]
    """What differs before and after, the clearest first."""


def find_changes(diary: Diary, settings: MonitoringSettings | None = None, seed: int = 0) -> tuple[Change, ...]:
    """The changes in date order, each at least a week of complete days from the next and from the ends of the log."""
    rate = (settings or MonitoringSettings()).false_change_rate
    table = make_timetable(diary)
    if len(table.dates) < 3 * SHORTEST_PERIOD:
        return ()
    traits, values = measure_traits(table)
    random = np.random.default_rng(seed)

    def divide(first: int, last: int) -> list[int]:
        split = find_split(values[first:last], table.weekdays[first:last], rate, random)
        if split is None:
            return []
        return [*divide(first, first + split), first + split, *divide(first + split, last)]

    edges = [0, *divide(0, len(values)), len(values)]
    changes = []
    for place in range(1, len(edges) - 1):
        # Only now are its neighbours known, so that a change can be dated and described without them.
        days = np.arange(edges[place - 1], edges[place + 1])
        split = date_split(values[days], table.weekdays[days])
        reasons = describe_differences(table.take(days), traits, values[days], split)
        edges[place] = days[split] if reasons else days[0]
        if reasons:
            changes.append(Change(table.dates[days[split]], reasons))
    return tuple(changes)
