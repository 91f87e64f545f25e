"""A routine with its clock times."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """Times are minutes after the midnight that opens the day, so 01:00 next morning is 1500."""

    activity: str
    start: float
    start_range: tuple[float, float]
    minutes: float
    minutes_range: tuple[float, float]
    coverage: float
    """The share of days with this step that each range is expected to cover. With few days it is lower than asked."""
    days_with: int
    days_observed: int
    """The routine's days, less those on which nothing was recorded around this step's time."""
    location: str | None = None

    @property
    def support(self) -> float:
        return self.days_with / self.days_observed

    @property
    def label(self) -> str:
        return step_label(self.activity, self.location)


@dataclass(frozen=True)
class Routine:
    steps: tuple[Step, ...]
    days: tuple[datetime.date, ...]
    weekdays: tuple[str, ...]
    """Those on which it holds more often than not."""
    period: tuple[datetime.date, datetime.date]
    """The first and last date of the stretch between changes that it belongs to."""
    context: str | None = None
    """What its days have in common, where routines were asked for by weekday, weekend or a column."""


def step_label(activity: str, location: str | None) -> str:
    return f"{activity} ({location})" if location else activity
