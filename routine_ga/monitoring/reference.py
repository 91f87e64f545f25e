"""The days that a day is judged against, and what comes of judging it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from routine_ga.monitoring.timetable import Flags, Floats, Timetable


class Reason(NamedTuple):
    activities: frozenset[str]
    text: str
    takes_the_day: bool = False
    """So much of it that whatever else is amiss may follow from this."""


@dataclass(frozen=True)
class Findings:
    """One way of looking at every day."""

    scores: Floats
    """By day and measure: how far out of the ordinary. Every look is scaled so that about 1 merits an alert."""
    describe: Callable[[int, int], Reason]
    """The reason behind the score of a day and a measure."""


@dataclass(frozen=True, eq=False)
class Reference:
    table: Timetable
    ordinary: Flags
    """The days that say what is usual."""
    peers: tuple[Flags, ...]
    """Groups of days that may have a way of their own: weekdays, day types and periods."""

    def others(self, day: int) -> Flags:
        return np.asarray(self.ordinary & (np.arange(len(self.ordinary)) != day))

    def mean_of_others(self, values: Floats) -> Floats:
        """For each day, the mean over the ordinary days but itself."""
        weights = self.ordinary.reshape(-1, *[1] * (values.ndim - 1))
        return np.asarray((values[self.ordinary].sum(axis=0) - values * weights) / (weights.sum() - weights))

    def among_peers(self, values: Floats, share: float = 0.5) -> Floats:
        """For each day and measure, the most that more than this share of one of its groups reaches."""
        reached = np.zeros_like(values)
        for group in self.peers:
            reached[group] = np.maximum(reached[group], _quantile(values[group], 1 - share))
        return reached

    def excess(self, values: Floats, slack: Floats | float) -> Floats:
        """How far values lie above the high days and the day's peers, in units of the usual spread plus `slack`."""
        middle, high = (_quantile(values[self.ordinary], share) for share in (0.5, 0.87))
        return np.asarray((values - np.maximum(high, self.among_peers(values))) / (high - middle + slack))


def _quantile(values: Floats, share: float) -> Floats:
    """Always a value that some day has, so that one odd day cannot pull it up."""
    return np.asarray(np.sort(values, axis=0)[int((len(values) - 1) * share)])
