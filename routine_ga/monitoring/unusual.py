"""Days that are unlike the person's other days."""

import datetime
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from routine_ga.days.day import Diary
from routine_ga.monitoring.absences import missing_alone, missing_together
from routine_ga.monitoring.changes import Change
from routine_ga.monitoring.excesses import long_stays, odd_hours, repeats, rest_by_day
from routine_ga.monitoring.reference import Findings, Reference
from routine_ga.monitoring.settings import MonitoringSettings
from routine_ga.monitoring.timetable import Flags, Floats, Places, Timetable, make_timetable

FEWEST_DAYS = 12
"""With fewer complete days nothing is known to be usual."""

_LOOKS = (missing_together, missing_alone, repeats, rest_by_day, odd_hours, long_stays)
_SHORTEST_REFERENCE = 28
"""Days. A shorter period borrows days from its neighbours."""
_DATING_ERROR = 3
"""Days this near a change may belong to either side of it."""
_SMALLEST_TYPE = 0.11
"""A smaller share of the days may be no way of life but the unusual days themselves."""
_FEWEST_PEERS = 3
_MOST_REASONS = 4
_SET_ASIDE, _MOST_SET_ASIDE = 1.7, 0.15
"""The score above which a day no longer says what is usual, and the largest share of days that this may befall."""
_DOUBTFUL_SHARE = 0.7
"""Of the false alerts allowed. The rest is kept for days that score far out by chance."""


@dataclass(frozen=True)
class UnusualDay:
    date: datetime.date
    reasons: tuple[str, ...]
    """In plain words and numbers, the strongest first."""


def find_unusual_days(
    diary: Diary,
    changes: Sequence[Change] = (),
    day_types: Mapping[datetime.date, int] | None = None,
    settings: MonitoringSettings | None = None,
) -> tuple[UnusualDay, ...]:
    """The complete days that stand out from their period between `changes`, their weekday and their day type."""
    rate = (settings or MonitoringSettings()).alert_rate
    table = make_timetable(diary)
    count = len(table.dates)
    if count < FEWEST_DAYS or not rate:
        return ()
    types = np.array([(day_types or {}).get(date, -1) for date in table.dates])
    edges = sorted({0, count, *(bisect_left(table.dates, change.date) for change in changes)})
    scores = np.full(count, np.inf)
    verdicts: dict[int, tuple[list[Findings], int]] = {}
    for first, last in pairwise(edges):
        margin = max(_DATING_ERROR, _SHORTEST_REFERENCE - (last - first))
        days = np.arange(max(first - margin, 0), min(last + margin, count))
        period = (days >= first) & (days < last)
        findings = _examine(_make_reference(table.take(days), period, types[days]))
        near = (days >= first - _DATING_ERROR) & (days < last + _DATING_ERROR)
        scores[days[near]] = np.minimum(scores[days], _scores(findings))[near]
        verdicts |= {int(days[place]): (findings, int(place)) for place in np.flatnonzero(period)}
    return tuple(UnusualDay(table.dates[day], _reasons(*verdicts[day])) for day in _choose(scores, rate).tolist())


def _make_reference(table: Timetable, period: Flags, types: Places) -> Reference:
    weekdays = [period & (table.weekdays == weekday) for weekday in range(7)]
    kinds = [period & (types == kind) for kind in np.unique(types[types >= 0])]
    groups = [period, *weekdays, *(kind for kind in kinds if kind.sum() >= max(_SMALLEST_TYPE * period.sum(), 5))]
    ordinary = period if period.sum() >= _SHORTEST_REFERENCE else np.ones_like(period)
    return Reference(table, ordinary, tuple(group for group in groups if group.sum() >= _FEWEST_PEERS))


def _examine(reference: Reference) -> list[Findings]:
    """Look twice, the second time without the oddest days, which would otherwise make each other seem usual."""
    findings = [look(reference) for look in _LOOKS]
    scores = _scores(findings)
    ordinary = reference.ordinary & (scores <= max(_SET_ASIDE, np.quantile(scores, 1 - _MOST_SET_ASIDE)))
    if (ordinary == reference.ordinary).all():
        return findings
    reference = replace(reference, ordinary=ordinary)
    return [look(reference) for look in _LOOKS]


def _scores(findings: list[Findings]) -> Floats:
    return np.asarray(np.max([each.scores.max(axis=1) for each in findings], axis=0))


def _choose(scores: Floats, rate: float) -> Places:
    """Every day that is beyond doubt, and as many of the doubtful ones as the rate allows."""
    strictness = (0.05 / rate) ** 0.15
    # The less regular the person, the further out a day must be to leave no doubt.
    certain = scores >= (1.05 + 0.65 * np.median(scores)) * strictness
    doubtful = np.flatnonzero(~certain & (scores >= min(strictness, 1)))
    allowed = int(_DOUBTFUL_SHARE * rate * len(scores))
    return np.union1d(np.flatnonzero(certain), doubtful[np.argsort(-scores[doubtful], kind="stable")][:allowed])


def _reasons(findings: list[Findings], day: int) -> tuple[str, ...]:
    """The strongest findings, each activity spoken of once."""
    bar = min(1, max(each.scores[day].max() for each in findings))
    strong = [(each, int(measure)) for each in findings for measure in np.flatnonzero(each.scores[day] >= bar)]
    told: set[str] = set()
    reasons = []
    for each, measure in sorted(strong, key=lambda pair: -pair[0].scores[day, pair[1]]):
        reason = each.describe(day, measure)
        if not reason.activities & told:
            told |= reason.activities
            reasons.append(reason.text)
    return tuple(reasons[:_MOST_REASONS])
