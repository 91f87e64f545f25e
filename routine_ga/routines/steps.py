"""Give each step of an order its usual start and duration, their ranges, and its support."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from routine_ga.days.day import UNKNOWN, Day, Diary
from routine_ga.days.settings import MINUTES_A_DAY
from routine_ga.routines.alignment import DayTable, align
from routine_ga.routines.borrowing import with_neighbours, without_twins
from routine_ga.routines.routine import Step

ROUNDS = 3
"""Of aligning by the times found so far. They hardly move after that."""


def timed_steps(genes: bytes, diary: Diary, days: Sequence[Day], coverage: float) -> tuple[Step, ...]:
    table, times = DayTable.of(days), None
    for number in range(ROUNDS + 1):
        if number == ROUNDS and times is not None:
            genes, times = without_twins(genes, times, (align(genes, times, table) >= 0).mean(axis=0))
            table = DayTable.of(with_neighbours(diary, days, genes, times))
        matches = align(genes, times, table)
        used = (matches >= 0).any(axis=0)
        genes, matches = np.frombuffer(genes, np.uint8)[used].tobytes(), matches[:, used]
        starts = table.pick(table.starts, matches)
        times = _in_order(_usual(starts)).clip(diary.day_start, diary.day_start + MINUTES_A_DAY - 1)
    assert times is not None
    minutes = table.pick(table.minutes, matches)
    lengths = _usual(minutes)
    seen = diary.grid[[(day.date - diary.days[0].date).days for day in days]] != UNKNOWN
    steps = []
    for place, gene in enumerate(genes):
        happened = matches[:, place] >= 0
        count = int(happened.sum())
        start_range = _range(starts[happened, place], times[place], coverage)
        window = slice(max(int(start_range[0]) - diary.day_start - 30, 0), int(start_range[1]) - diary.day_start + 60)
        steps.append(
            Step(
                activity=diary.labels[gene],
                start=float(times[place]),
                start_range=start_range,
                minutes=float(lengths[place]),
                minutes_range=_range(minutes[happened, place], lengths[place], coverage),
                coverage=min(coverage, (count - 1) / (count + 1)),
                days_with=count,
                days_observed=_days_observed(seen[:, window].mean(axis=1), happened),
            )
        )
    return tuple(steps)


def _usual(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mean of each column's middle half: as deaf to odd days as a median, and steadier."""
    ordered = np.sort(values, axis=0)
    reached = (~np.isnan(ordered)).cumsum(axis=0)
    inside = np.diff((reached / reached[-1]).clip(0.25, 0.75), axis=0, prepend=0.25)
    return np.asarray((2 * inside * np.nan_to_num(ordered)).sum(axis=0).round(6))


def _in_order(times: NDArray[np.float64]) -> NDArray[np.float64]:
    """Steps that happen on different days can have usual times that cross. Those meet half-way."""
    return np.asarray((np.maximum.accumulate(times) + np.minimum.accumulate(times[::-1])[::-1]) / 2)


def _range(values: NDArray[np.float64], usual: float, coverage: float) -> tuple[float, float]:
    """Weibull's positions, k / (n + 1), make the share hold for new days and not only for these."""
    low, high = np.quantile(values, [(1 - coverage) / 2, (1 + coverage) / 2], method="weibull")
    return float(min(low, usual)), float(max(high, usual))


def _days_observed(shares: NDArray[np.float64], happened: NDArray[np.bool_]) -> int:
    """A blank around a step's time is unknown, unless this log is mostly blank there even when the step happens."""
    if np.median(shares[happened]) < 0.75:
        return len(happened)
    return int((happened | (shares >= 0.2)).sum())
