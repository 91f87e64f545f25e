"""Habits that are missing from a day."""

from dataclasses import dataclass

import numpy as np

from routine_ga.monitoring.reference import Findings, Reason, Reference
from routine_ga.monitoring.roles import meal_likeness
from routine_ga.monitoring.timetable import ALL_DAY, Flags, Floats, Window
from routine_ga.monitoring.wording import days_of, listing

_UNITS = {ALL_DAY: 0.9, Window(11, 23): 1.3}
"""The later window finds a lunch and a dinner missing where all meals share one label."""
_MOST_NAMES = 5
_MOST_EVIDENCE = 5
"""What one habit can add, so that it takes several to stand out."""


@dataclass(frozen=True, eq=False)
class _Habits:
    """Arrays by day and activity, for one window."""

    window: Window
    present: Flags
    chance: Floats
    """That the activity happens on such a day, going by the other days; 0 unless it is a habit."""
    surprise: Floats
    """At its absence: minus the log of the chance of that, less the part of its usual hours that gaps hide."""


def missing_together(reference: Reference) -> Findings:
    """Several habits missing from one day, above all those that behave as meals do."""
    likeness = meal_likeness(reference.table)
    habits = [_find_habits(reference, window) for window in _UNITS]
    evidence = [(each.surprise * likeness - 0.5).clip(0, _MOST_EVIDENCE) for each in habits]
    scores = []
    for each, amounts in zip(habits, evidence, strict=True):
        # Labels of one role stand in for each other, so those that did happen speak against the rest.
        due = each.chance * likeness**3
        missed = (due * (each.surprise > 0)).sum(axis=1) / np.maximum(due.sum(axis=1), 1e-9)
        total = amounts.sum(axis=1) * np.sqrt(missed)
        usual = np.median(total)  # with many labels, some are missing every day
        scores.append((total - usual) / (4 + 2 * usual) / _UNITS[each.window])

    def describe(day: int, measure: int) -> Reason:
        amounts = evidence[measure][day]
        codes = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts >= amounts.max() / 5)]
        return _describe(reference, habits[measure], day, codes[:_MOST_NAMES].tolist())

    return Findings(np.transpose(scores), describe)


def missing_alone(reference: Reference) -> Findings:
    """Any one habit that is all but never missed."""
    habits = _find_habits(reference, ALL_DAY)
    return Findings(habits.surprise / 5, lambda day, code: _describe(reference, habits, day, [code]))


def _find_habits(reference: Reference, window: Window) -> _Habits:
    table = reference.table
    present = table.minutes @ table.slots(window) > 0
    seen = 1 - table.hidden_share(table.minutes, window)
    due = reference.among_peers(1.0 * ~present, 0.7) == 0
    half_day = 0.5 / reference.ordinary.sum()  # nothing is certain, however many days had it
    chance = reference.mean_of_others(1.0 * (present & due)) / (
        reference.mean_of_others(due * np.maximum(seen, present)) + half_day
    )
    chance *= due & (chance > 0.3)
    return _Habits(window, present, chance, -np.log1p(-chance) * seen * (~present & (seen > 0.4)))


def _describe(reference: Reference, habits: _Habits, day: int, codes: list[int]) -> Reason:
    names = [reference.table.labels[code] for code in codes]
    others = np.delete(habits.present[:, codes], day, axis=0)
    if len(codes) == 1:
        usual = f"it happened on {days_of(others[:, 0])}"
    elif len(codes) == 2 and others.all(axis=1).mean() >= 0.8:
        usual = f"both happened on {days_of(others.all(axis=1))}"
    else:
        usual = f"at least one of them happened on {days_of(others.any(axis=1))}"
    return Reason(frozenset(names), f"No {listing(names, 'or')} recorded{habits.window.suffix}; {usual}")
