"""Days that are unlike the person's other days."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from routine_ga.days.day import Diary
from routine_ga.monitoring.absences import absences
from routine_ga.monitoring.changes import Change
from routine_ga.monitoring.excesses import long_stays, odd_hours, repeats, rest_by_day
from routine_ga.monitoring.reference import Findings, Reference
from routine_ga.monitoring.settings import MonitoringSettings
from routine_ga.monitoring.timetable import Timetable, make_timetable

FEWEST_DAYS = 12
_LOOKS = (absences, repeats, rest_by_day, odd_hours, long_stays)


@dataclass(frozen=True)
class UnusualDay:
    date: datetime.date
    reasons: tuple[str, ...]


def find_unusual_days(
    diary: Diary,
    changes: Sequence[Change] = (),
    day_types: Mapping[datetime.date, int] | None = None,
    settings: MonitoringSettings | None = None,
) -> tuple[UnusualDay, ...]:
    rate = (settings or MonitoringSettings()).alert_rate
    table = make_timetable(diary)
    if len(table.dates) < FEWEST_DAYS or not rate:
        return ()
    findings = _judge(table)
    scores = np.max([each.scores.max(axis=1) for each in findings], axis=0)
    return tuple(
        UnusualDay(
            table.dates[day],
            tuple(f.describe(day, int(f.scores[day].argmax()))[1] for f in findings if f.scores[day].max() >= 1.5),
        )
        for day in np.flatnonzero(scores >= 1.5)
    )


def _judge(table: Timetable) -> list[Findings]:
    groups = [table.weekdays == weekday for weekday in range(7)]
    peers = tuple(group for group in groups if group.sum() >= 3)
    reference = Reference(table, np.ones(len(table.dates), dtype=bool), peers)
    return [look(reference) for look in _LOOKS]
