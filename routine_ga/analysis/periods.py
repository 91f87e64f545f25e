"""The stretches of a log between its lasting changes."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from routine_ga.days.day import Day, Diary

FEWEST_DAYS = 7
"""Usable days that a period needs for routines of its own."""


@dataclass(frozen=True)
class Period:
    first: datetime.date
    last: datetime.date
    days: list[Day]
    """The usable ones."""


def make_periods(diary: Diary, changes: Sequence[datetime.date] = ()) -> list[Period]:
    """The latest first. A change that would leave too few days on either side starts no period."""
    usable, firsts = diary.usable, [diary.days[0].date]
    for date in changes:
        before, after = sum(firsts[-1] <= day.date < date for day in usable), sum(day.date >= date for day in usable)
        if min(before, after) >= FEWEST_DAYS:
            firsts.append(date)
    lasts = [*(date - datetime.timedelta(days=1) for date in firsts[1:]), diary.days[-1].date]
    return [
        Period(first, last, [day for day in usable if first <= day.date <= last])
        for first, last in zip(reversed(firsts), reversed(lasts), strict=True)
    ]
