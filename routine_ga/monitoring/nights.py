"""When the night's activity begins and ends, however often it is broken."""

import numpy as np

from routine_ga.monitoring.roles import resting_activity
from routine_ga.monitoring.timetable import SLOT, SLOTS, SMALL_HOURS, Floats, Timetable, Window

NIGHT = Window(21, 9)
_DAWN = Window(4, 9)


def rising_times(table: Timetable) -> Floats:
    """By day: when the rest that is under way at dawn ends. NaN if the day does not show it."""
    rest, slot = resting_activity(table), int(table.slots(_DAWN).argmax())
    rising = np.full(len(table.dates), np.nan)
    for day in np.flatnonzero(table.minutes[:, rest, slot]):
        last = table.run_around(int(day), rest, slot).stop - 1
        if last < SLOTS - 1:
            rising[day] = table.day_start + last * SLOT + table.minutes[day, rest, last]
    return rising


def hours_of_rest(table: Timetable, days: slice) -> Floats | None:
    """The minutes after midnight between which most of these days rest. None unless that is one stretch a night."""
    shares = table.minutes[days, resting_activity(table)].mean(axis=0) / SLOT
    peak = int((shares * table.slots(SMALL_HOURS)).argmax())
    if shares[peak] <= 0.5 or shares.min() >= 0.5:
        return None
    ends = [way * _reach(shares[(peak + way * np.arange(SLOTS)) % SLOTS]) for way in (-1, 1)]
    outside = (np.arange(SLOTS) - peak - ends[0]) % SLOTS > ends[1] - ends[0]
    if (shares[outside & table.slots(NIGHT)] > 0.5).any():
        return None
    return np.asarray(table.day_start + (peak + 0.5 + np.array(ends)) * SLOT)


def _reach(shares: Floats) -> float:
    """The slots after which the shares first fall under a half."""
    under = int((shares < 0.5).argmax())
    return float(under - (0.5 - shares[under]) / (shares[under - 1] - shares[under]))
