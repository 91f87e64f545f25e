"""What differs between two periods, in plain words."""

import numpy as np

from routine_ga.days.settings import format_clock
from routine_ga.monitoring.splits import SHORTEST_PERIOD, contrasts, rank_traits
from routine_ga.monitoring.timetable import SLOT, Floats, Timetable, total_nearby
from routine_ga.monitoring.traits import Kind, Trait
from routine_ga.monitoring.wording import duration

_MOST_REASONS = 5
_CLEAR_CONTRAST = 9.0
_WORTH_TELLING = 15
"""Minutes."""
_PLAINNESS = {Kind.LATENESS: 3.0, Kind.START: 1.3, Kind.COUNT: 1.2, Kind.MINUTES: 1.0}
"""Of two traits that differ about as clearly, the one that is easier to picture is told."""


def describe_differences(table: Timetable, traits: list[Trait], values: Floats, split: int) -> tuple[str, ...]:
    """A sentence for each of the activities that differ most clearly between the days before `split` and the rest."""
    contrast = contrasts(rank_traits(values, table.weekdays))[split - SHORTEST_PERIOD]
    contrast *= [trait.kind in _PLAINNESS for trait in traits]
    clear = np.flatnonzero(contrast > max(min(_CLEAR_CONTRAST, 0.8 * contrast.max()), 0.4 * contrast.max()))
    reasons: dict[str, str] = {}
    for column in sorted(clear, key=lambda column: -contrast[column] * _PLAINNESS[traits[column].kind]):
        trait = traits[column]
        before, after = (side[~np.isnan(side)] for side in np.split(values[:, column], [split]))
        if trait.activity in reasons or not (len(before) and len(after)):
            continue
        reason = _shift(table, split) if trait.kind is Kind.LATENESS else _compare(trait, before, after)
        if reason:
            reasons[trait.activity] = reason
    return tuple(reasons.values())[:_MOST_REASONS]


def _compare(trait: Trait, before: Floats, after: Floats) -> str | None:
    """None if the difference is too small to matter."""
    name = trait.activity
    if trait.kind is Kind.START:
        old, new = float(np.median(before)), float(np.median(after))
        if abs(new - old) < _WORTH_TELLING:
            return None
        return f"{name} now starts at about {format_clock(new)}; before, at about {format_clock(old)}"
    if abs((after > 0).mean() - (before > 0).mean()) >= 0.4 and max(before.mean(), after.mean()) > 0:
        old_days, new_days = (f"{np.count_nonzero(side)} of {len(side)} days" for side in (before, after))
        return f"{name}{trait.window.suffix}: now on {new_days}; before, on {old_days}"
    old, new = before.mean(), after.mean()
    if trait.kind is Kind.COUNT:
        if abs(new - old) < 0.4:
            return None
        return f"{name}{trait.window.suffix}: now {new:.1f} times a day on average; before, {old:.1f}"
    if abs(new - old) < min(_WORTH_TELLING, max(5, max(old, new) / 3)):
        return None
    return f"{name}{trait.window.suffix}: now {duration(new)} a day on average; before, {duration(old)}"


def _shift(table: Timetable, split: int) -> str | None:
    """Said only if moving the earlier days by the clock accounts for most of the difference."""
    before, after = (np.sqrt(total_nearby(side.mean(axis=0), 1)) for side in np.split(table.minutes, [split]))
    misfit = {slots: ((np.roll(before, slots, axis=1) - after) ** 2).sum() for slots in range(-12, 13)}
    slots = min(misfit, key=misfit.__getitem__)
    if misfit[slots] >= 0.7 * misfit[0]:
        return None
    return f"The whole day runs about {duration(abs(slots) * SLOT)} {'later' if slots > 0 else 'earlier'} than before"
