"""What differs between two periods, in plain words."""

import numpy as np

from routine_ga.days.settings import format_clock
from routine_ga.monitoring.splits import SHORTEST_PERIOD, contrasts, rank_traits
from routine_ga.monitoring.timetable import ALL_DAY, SLOT, SLOTS, Flags, Floats, Timetable, total_nearby
from routine_ga.monitoring.traits import Kind, Trait
from routine_ga.monitoring.wording import duration

_MOST_REASONS = 5
_FEWEST_KNOWN = 4
_CLEAR, _BEYOND_CHANCE = 8.0, 20.0
"""Contrasts: worth telling once a change is known, and enough to show one among hundreds of traits."""
_WORTH_TELLING = 15
"""Minutes."""
_OUTAGE = 100
"""Minutes a day by which the observed time of two periods must differ for the recording itself to have changed."""
_PLAINNESS = {Kind.LATENESS: 3.0, Kind.START: 1.3, Kind.COUNT: 1.2, Kind.MINUTES: 1.0}
"""Of two traits that differ about as clearly, the one that is easier to picture is told."""


def describe_differences(table: Timetable, traits: list[Trait], values: Floats, split: int) -> tuple[str, ...]:
    """A sentence for each of the activities that differ most clearly between the days before `split` and the rest.

    There is none if the differences are too small to matter, or if only the recording has changed.
    """
    dark = _dark_hours(table, split)
    contrast = contrasts(rank_traits(values, table.weekdays))[split - SHORTEST_PERIOD]
    contrast *= [trait.kind in _PLAINNESS and not _is_in(dark, trait, table) for trait in traits]
    bar = _BEYOND_CHANCE if dark.any() else _CLEAR
    clear = np.flatnonzero(contrast > max(bar, 0.4 * contrast.max()))
    reasons: dict[str, str] = {}
    for column in sorted(clear, key=lambda column: -contrast[column] * _PLAINNESS[traits[column].kind]):
        trait = traits[column]
        before, after = (side[~np.isnan(side)] for side in np.split(values[:, column], [split]))
        if trait.activity in reasons or min(len(before), len(after)) < _FEWEST_KNOWN:
            continue
        reason = _shift(table, split) if trait.kind is Kind.LATENESS else _compare(table, trait, before, after)
        if reason:
            reasons[trait.activity] = reason
    return tuple(reasons.values())[:_MOST_REASONS]


def _dark_hours(table: Timetable, split: int) -> Flags:
    """The slots in or next to those that one period observed and the other largely did not."""
    before, after = (side.mean(axis=0) for side in np.split(table.minutes.sum(axis=1), [split]))
    if abs((after - before).sum()) < _OUTAGE:
        return np.zeros(SLOTS, dtype=bool)
    return total_nearby(1.0 * (np.abs(after - before) > 0.4 * SLOT), 1) > 0


def _is_in(dark: Flags, trait: Trait, table: Timetable) -> bool:
    if not (dark.any() and trait.activity):
        return False
    usual = table.minutes[:, table.labels.index(trait.activity)].sum(axis=0) * table.slots(trait.window)
    return bool(usual @ dark > 0.05 * usual.sum())


def _compare(table: Timetable, trait: Trait, before: Floats, after: Floats) -> str | None:
    """None if the difference is too small to matter."""
    subject = f"{trait.activity}{trait.window.suffix}"
    if trait.kind is Kind.START:
        old, new = float(np.median(before)), float(np.median(after))
        if abs(new - old) < _WORTH_TELLING:
            return None
        if table.starts[:, table.labels.index(trait.activity)].sum() > 1.3 * len(table.dates):
            subject = f"The day's longest {subject}"
        return f"{subject} now starts at about {format_clock(new)}; before, at about {format_clock(old)}"
    if abs((after > 0).mean() - (before > 0).mean()) >= 0.4:
        old_days, new_days = (f"{np.count_nonzero(side)} of {len(side)} days" for side in (before, after))
        return f"{_placed(table, trait)}: now on {new_days}; before, on {old_days}"
    old, new = before.mean(), after.mean()
    if trait.kind is Kind.COUNT:
        if abs(new - old) < 0.4:
            return None
        return f"{subject}: now {new:.1f} times a day on average; before, {old:.1f}"
    if abs(new - old) < min(_WORTH_TELLING, max(5, max(old, new) / 3)):
        return None
    return f"{subject}: now {duration(new)} a day on average; before, {duration(old)}"


def _placed(table: Timetable, trait: Trait) -> str:
    """The activity with the time at which it starts, if it keeps to one within its window."""
    starts = table.starts[:, table.labels.index(trait.activity)].sum(axis=0) * table.slots(trait.window)
    close = total_nearby(starts, 1)
    if trait.window == ALL_DAY or trait.kind is not Kind.COUNT or close.max() < 0.9 * starts.sum():
        return f"{trait.activity}{trait.window.suffix}"
    return f"{trait.activity} from about {format_clock(table.day_start + (int(starts.argmax()) + 0.5) * SLOT)}"


def _shift(table: Timetable, split: int) -> str | None:
    """Said only if moving the earlier days by the clock accounts for much of the difference."""
    before, after = (np.sqrt(total_nearby(side.mean(axis=0), 1)) for side in np.split(table.minutes, [split]))
    misfit = {slots: ((np.roll(before, slots, axis=1) - after) ** 2).sum() for slots in range(-12, 13)}
    slots = min(misfit, key=misfit.__getitem__)
    if misfit[slots] >= 0.7 * misfit[0]:
        return None
    return f"The whole day runs about {duration(abs(slots) * SLOT)} {'later' if slots > 0 else 'earlier'} than before"
