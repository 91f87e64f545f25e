"""Habits that are missing from a day."""

from dataclasses import dataclass

import numpy as np

from routine_ga.monitoring.reference import Findings, Reason, Reference
from routine_ga.monitoring.roles import meal_likeness
from routine_ga.monitoring.timetable import ALL_DAY, Flags, Floats, Window
from routine_ga.monitoring.wording import days_of, listing

_UNITS = {ALL_DAY: 1.0, Window(11, 23): 1.17}
"""The later window finds a lunch and a dinner missing where all meals share one label. More is asked there."""
_HABITUAL = 0.3
"""The share of days on which an activity must happen for its absence to count."""
_LEAST_SEEN = 0.4
"""The share of an activity's usual hours that must have been observed for it to be called absent."""
_MOST_EVIDENCE = 5
"""What a once-a-day habit can add, so that it takes several to stand out."""
_MOST_NAMES = 5


@dataclass(frozen=True, eq=False)
class _Habits:
    """Arrays by day and activity, for one window."""

    window: Window
    present: Flags
    chance: Floats
    """That the activity happens on such a day, going by the other days; 0 unless it is a habit."""
    surprise: Floats
    """At its absence: minus the log of the chance of that, less the part of its usual hours that gaps hide."""
    repeats: Floats
    """Further surprise where all of several episodes a day are absent, which the share of days cannot tell."""


def missing_habits(reference: Reference) -> Findings:
    """One habit that is all but never missed, or several at once, above all those that behave as meals do."""
    likeness = meal_likeness(reference.table)
    windows = [_find_habits(reference, window) for window in _UNITS]
    evidence, scores = [], []
    for habits in windows:
        alone = (habits.surprise + habits.repeats * likeness) / 5
        amounts = (habits.surprise * likeness - 0.5).clip(0, _MOST_EVIDENCE) + habits.repeats * likeness
        scores.append(np.column_stack([alone, _together(habits, amounts, likeness)]) / _UNITS[habits.window])
        evidence.append(amounts)

    def describe(day: int, measure: int) -> Reason:
        window, code = divmod(measure, len(likeness) + 1)
        amounts = evidence[window][day]
        strongest = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts >= amounts.max() / 5)]
        codes = [code] if code < len(likeness) else strongest[:_MOST_NAMES].tolist()
        widest = next(habits for habits in windows if not habits.present[day, codes].any())
        return _describe(reference, widest, day, codes)

    return Findings(np.hstack(scores), describe)


def _together(habits: _Habits, evidence: Floats, likeness: Floats) -> Floats:
    # Labels of one role stand in for each other, so those that did happen speak against the rest.
    due = habits.chance * likeness**3
    missed = (due * (habits.surprise > 0)).sum(axis=1) / np.maximum(due.sum(axis=1), 1e-9)
    total = evidence.sum(axis=1) * np.sqrt(missed)
    usual = np.median(total)  # with many labels, some are missing every day
    return np.asarray((total - usual) / (3.6 + 1.8 * usual))


def _find_habits(reference: Reference, window: Window) -> _Habits:
    table = reference.table
    present = table.minutes @ table.slots(window) > 0
    seen = 1 - table.hidden_share(table.minutes, window)
    due = reference.among_peers((~present).astype(float), 0.7) == 0
    half_day = 0.5 / reference.ordinary.sum()  # nothing is certain, however many days had it
    occasions = reference.mean_of_others(due * np.maximum(seen, present)) + half_day
    chance = reference.mean_of_others((present & due).astype(float)) / occasions
    chance *= due & (chance > _HABITUAL)
    absent = seen * (~present & (seen > _LEAST_SEEN))
    repeats = 2 * np.log(np.maximum((table.starts @ table.slots(window)).mean(axis=0), 1)) * chance**4
    return _Habits(window, present, chance, -np.log1p(-chance) * absent, repeats * absent)


def _describe(reference: Reference, habits: _Habits, day: int, codes: list[int]) -> Reason:
    codes = sorted(codes, key=lambda code: np.nanmedian(reference.table.longest_start[:, code]))
    names = [reference.table.labels[code] for code in codes]
    happened = np.delete(habits.present[:, codes].sum(axis=1), day)
    if len(codes) == 1:
        usual = f"it happened on {days_of(happened > 0)}"
    elif np.mean(happened == len(codes)) >= 0.8:
        usual = f"{'both' if len(codes) == 2 else 'all'} happened on {days_of(happened == len(codes))}"
    else:
        usual = f"at least one of them happened on {days_of(happened > 0)}"
    hours = reference.table.between(habits.window)
    return Reason(frozenset(names), f"No {listing(names, 'or')} recorded{hours}; {usual}")
