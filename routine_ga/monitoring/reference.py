"""The days that a day is judged against, and what comes of judging it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from routine_ga.monitoring.timetable import Flags, Floats, Timetable, Window

_SMALL_HOURS = Window(0, 6)


@dataclass(frozen=True)
class Findings:
    """One way of looking at every day."""

    scores: Floats
    """By day and measure: how far out of the ordinary. At 1 a day may get an alert."""
    describe: Callable[[int, int], tuple[str, str]]
    """From a day and a measure: the activity in question, and the reason in plain words."""


@dataclass(frozen=True, eq=False)
class Reference:
    table: Timetable
    ordinary: Flags
    """The days that say what is usual."""
    peers: tuple[Flags, ...]
    """Groups of days that may have a way of their own: weekdays, day types and periods."""

    @cached_property
    def rest(self) -> int:
        """The activity that fills most of the small hours."""
        return int((self.table.minutes @ self.table.slots(_SMALL_HOURS)).sum(axis=0).argmax())

    def others(self, day: int) -> Flags:
        return np.asarray(self.ordinary & (np.arange(len(self.ordinary)) != day))

    def mean_of_others(self, values: Floats) -> Floats:
        """For each day, the mean over the ordinary days but itself."""
        weights = self.ordinary.reshape(-1, *[1] * (values.ndim - 1))
        return np.asarray((values[self.ordinary].sum(axis=0) - values * weights) / (weights.sum() - weights))

    def among_peers(self, values: Floats, share: float) -> Floats:
        """For each day and measure, the most that this share of one of its groups reaches."""
        reached = np.zeros_like(values)
        for group in self.peers:
            level = np.quantile(values[group], 1 - share, axis=0, method="lower")
            reached[group] = np.maximum(reached[group], level)
        return reached

    def excess(self, values: Floats, slack: float) -> Floats:
        """How far values lie above nine ordinary days in ten, in units of those days' spread plus `slack`."""
        middle, high = np.quantile(values[self.ordinary], (0.5, 0.9), axis=0, method="lower")
        return np.asarray((values - np.maximum(high, self.among_peers(values, 0.5))) / (high - middle + slack))
