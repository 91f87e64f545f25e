"""Dates and ranges as a nurse would say them."""

import datetime
from collections.abc import Sequence

from routine_ga.monitoring.wording import duration


def short_date(date: datetime.date) -> str:
    return f"{date:%a} {date.day} {date:%b}"


def long_date(date: datetime.date) -> str:
    return f"{short_date(date)} {date.year}"


def date_range(first: datetime.date, last: datetime.date) -> str:
    if first == last:
        return long_date(first)
    year = "" if first.year == last.year else f" {first.year}"
    return f"{first.day} {first:%b}{year} to {last.day} {last:%b} {last.year}"


def duration_range(bounds: Sequence[float]) -> str:
    low, high = map(duration, bounds)
    if low == high:
        return high
    return f"{round(bounds[0])} to {high}" if round(bounds[1]) < 60 else f"{low} to {high}"


def percent(share: float) -> str:
    return f"{share * 100:.0f}%"
