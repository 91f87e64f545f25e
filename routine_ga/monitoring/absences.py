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
"""What a once-a-day habit counts for when choosing which to name, so that one does not silence the rest."""
_SUREST_MEAL = 0.95
"""The chance that the activity which behaves most like a meal is one."""
_MOST_NAMES = 5


@dataclass(frozen=True, eq=False)
class _Habits:
    """Arrays by day and activity, for one window."""

    window: Window
    present: Flags
    absent: Floats
    """For a habit that was due and did not happen, the share of its usual hours that were observed. Otherwise 0."""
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
        alone = (habits.surprise + habits.repeats * likeness) / 5.5
        amounts = (habits.surprise * likeness - 0.5).clip(0, _MOST_EVIDENCE) + habits.repeats * likeness
        scores.append(np.column_stack([alone, _together(reference, habits, likeness)]) / _UNITS[habits.window])
        evidence.append(amounts + 1e-6 * habits.absent)  # however faint, an absence outranks a habit that was kept

    def describe(day: int, measure: int) -> Reason:
        window, code = divmod(measure, len(likeness) + 1)
        amounts = evidence[window][day]
        strongest = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts >= amounts.max() / 5)]
        codes = [code] if code < len(likeness) else strongest[:_MOST_NAMES].tolist()
        widest = next(habits for habits in windows if not habits.present[day, codes].any())
        return _describe(reference, widest, day, codes)

    return Findings(np.hstack(scores), describe)


def _together(reference: Reference, habits: _Habits, likeness: Floats) -> Floats:
    """The log likelihood ratio that every meal was missed, where any activity may be one, in its usual spreads."""
    meal = _SUREST_MEAL * (likeness / likeness.max()) ** 2
    # Those that are absent on the same days anyway, as cooking and eating are, tell the same thing twice.
    share = habits.present[reference.ordinary].mean(axis=0)
    swings = habits.present[reference.ordinary] - share
    swings /= np.maximum(np.linalg.norm(swings, axis=0), 1e-9)
    alike = np.maximum(habits.absent @ (swings.T @ swings).clip(0) ** 2, 1)
    surprise = (habits.surprise + habits.repeats) / np.sqrt(alike)
    missed = np.log1p(meal * np.expm1(surprise)).sum(axis=1)
    # A habit that was kept would have to be no meal. One that is hidden, or not due, is taken to be as on other days.
    kept = np.where(habits.present, 1, share * (1 - habits.absent)) * (share > _HABITUAL)
    total = missed + kept @ np.log1p(-meal)
    middle, high = np.quantile(total, (0.5, 0.85))
    return np.asarray(np.minimum((total - 0.6 * middle) / (0.48 * (high - middle + 6)), missed / 2))


def _find_habits(reference: Reference, window: Window) -> _Habits:
    table = reference.table
    present = table.minutes @ table.slots(window) > 0
    seen = 1 - table.hidden_share(table.minutes, window)
    due = reference.among_peers((~present).astype(float), 0.7) == 0
    half_day = 0.5 / reference.ordinary.sum()  # nothing is certain, however many days had it
    occasions = reference.mean_of_others(due * np.maximum(seen, present)) + half_day
    chance = reference.mean_of_others((present & due).astype(float)) / occasions
    chance *= due & (chance > _HABITUAL)
    absent = seen * (~present & (seen > _LEAST_SEEN) & (chance > 0))
    repeats = 2 * np.log(np.maximum((table.starts @ table.slots(window)).mean(axis=0), 1)) * chance**4
    return _Habits(window, present, absent, -np.log1p(-chance) * absent, repeats * absent)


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
