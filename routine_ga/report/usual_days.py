"""A person's routines, in the order and the words in which the report tells them."""

import datetime
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from routine_ga.analysis.results import PersonResult
from routine_ga.days.settings import MINUTES_A_DAY
from routine_ga.export.document import step_values
from routine_ga.monitoring.wording import listing
from routine_ga.report.charts import routine_chart
from routine_ga.report.palette import Palette
from routine_ga.report.picture import Chart
from routine_ga.routines.routine import Routine, Step
from routine_ga.weekdays.settings import WEEKDAYS, WeekdaySettings

_PERIODS = WeekdaySettings().periods


@dataclass(frozen=True)
class UsualDay:
    number: int
    """As in result.json and the tables."""
    routine: Routine
    when: str
    period_days: int
    """The days of all the routines of its period."""
    chart: Chart
    parts: list[tuple[str, list[tuple[Step, dict[str, Any]]]]]
    """Each part of the day with its steps, and their figures as result.json has them."""


def usual_days(result: PersonResult, palette: Palette) -> tuple[list[UsualDay], list[UsualDay]]:
    """The routines that hold now, the most frequent since the last change first; and the earlier ones."""
    told = [_tell(result, number, routine, palette) for number, routine in enumerate(result.routines, 1)]
    since = result.changes[-1].date if result.changes else datetime.date.min
    current = [each for each in told if each.routine.period == result.routines[0].period]
    # Routines that were asked for by number span the whole log, and the most frequent may be a thing of the past.
    current.sort(key=lambda each: -sum(date >= since for date in each.routine.days))
    return current, told[len(current) :]


def _tell(result: PersonResult, number: int, routine: Routine, palette: Palette) -> UsualDay:
    peers = [each for each in result.routines if each.period == routine.period]
    return UsualDay(
        number=number,
        routine=routine,
        when=routine.context or (_weekdays(routine.weekdays) if len(peers) > 1 else "Every day of the week"),
        period_days=sum(len(each.days) for each in peers),
        chart=routine_chart(result, number, palette),
        parts=[
            (name, [(step, step_values(step)) for step in steps])
            for name, steps in groupby(routine.steps, _part_of_day)
        ],
    )


def _weekdays(names: tuple[str, ...]) -> str:
    if len(names) in (0, len(WEEKDAYS)):
        return "Any day of the week"
    first = WEEKDAYS.index(names[0])
    if len(names) > 2 and names == WEEKDAYS[first : first + len(names)]:
        return f"Mostly {names[0]} to {names[-1]}"
    return f"Mostly {listing(names, 'and')}"


def _part_of_day(step: Step) -> str:
    return next(each.name for each in _PERIODS if (round(step.start) - each.start) % MINUTES_A_DAY < each.length)
