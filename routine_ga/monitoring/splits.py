"""Where a run of days divides into two that differ: a permutation test on ranks."""

from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from routine_ga.monitoring.timetable import Floats, Places

SHORTEST_PERIOD = 7
"""Days. A difference has to hold for a whole week to be lasting."""

_SHORTEST_STRETCH = 28
_MATCHES = 2
"""The test ends once this many shuffles have matched the real order, which for a steady routine is soon."""
_OUT_OF_REACH = 100
"""It also ends if the real order has this many times the evidence of each of the first tenth of the shuffles."""
_ROUNDING = 0.9999
"""A shuffle that ties with the real order must match it, whichever way single precision rounds."""
_BATCH = 2**17
"""Numbers worked on at once, so that they stay in the processor's cache."""

Ranks = NDArray[np.float32]


def rank_traits(values: Floats, weekdays: Places) -> Ranks:
    """Ranks less their weekday's mean, scaled to unit variance. An unknown value is 0, as is a trait seldom seen."""
    ranks = pd.DataFrame(values).rank().to_numpy()
    known = ~np.isnan(ranks)
    ranks = np.nan_to_num(ranks)
    week = np.eye(7)[weekdays]
    means = week.T @ ranks / np.maximum(week.T @ known, 1)
    ranks = (ranks - means[weekdays]) * known * ((values > 0).sum(axis=0) >= SHORTEST_PERIOD - 2)
    return np.asarray(ranks / np.maximum(np.sqrt((ranks**2).mean(axis=0)), 1e-6), dtype=np.float32)


def contrasts(ranks: Ranks, margin: int = SHORTEST_PERIOD) -> Ranks:
    """By split and trait: the squared standardised difference of the two sides, each of `margin` days or more.

    Days run along the first axis.
    """
    days = len(ranks)
    sums = ranks.copy()
    for day in range(1, days):  # several times as fast as cumsum along the first axis
        sums[day] += sums[day - 1]
    before = np.arange(margin, days - margin + 1, dtype=np.float32)
    before = before.reshape(-1, *[1] * (ranks.ndim - 1))
    excess = sums[margin - 1 : days - margin] - before / days * sums[-1]
    excess *= excess
    excess *= days / (before * (days - before))
    return np.asarray(excess)


def find_split(ranks: Ranks, weekdays: Places, rate: float, random: np.random.Generator) -> int | None:
    """The first day after the clearest split, if days shuffled within weekdays match it at most `rate` of the time."""
    ranks = ranks[:, ranks.any(axis=0)]
    stretches = _stretches(len(ranks))
    evidence = [_evidence(ranks[stretch]) for stretch in stretches]
    best = int(np.argmax([each.max() for each in evidence]))
    real, chance = evidence[best].max() * _ROUNDING, np.zeros(0)
    shuffles, batch = ceil(_MATCHES / rate) - 1, max(1, _BATCH // max(ranks.size, 1))
    while len(chance) < shuffles:
        shuffled = ranks[_shuffles(weekdays, min(batch, shuffles - len(chance)), random)]
        strongest = np.max([_evidence(shuffled[stretch]).max(axis=-1) for stretch in stretches], axis=0)
        chance = np.append(chance, strongest)
        if np.count_nonzero(chance >= real) >= _MATCHES:
            return None
        if len(chance) >= shuffles / 10 and real > _OUT_OF_REACH * chance.max():
            break
    return int(stretches[best].start + SHORTEST_PERIOD + evidence[best].argmax())


def date_split(ranks: Ranks) -> int | None:
    """The first day of the new routine, in days that hold one change: the median of how likely each day is to be it.

    None if that leaves too few days on one side for the difference to be called lasting.
    """
    fit = np.linalg.norm(contrasts(ranks, margin=1).astype(float), ord=4, axis=1) / 2
    likelihood = np.exp(fit - fit.max()).cumsum()
    split = 1 + int(likelihood.searchsorted(likelihood[-1] / 2))
    return split if SHORTEST_PERIOD <= split <= len(ranks) - SHORTEST_PERIOD else None


def _evidence(ranks: Ranks) -> Ranks:
    """By split, on the last axis. The fourth power lets a few clear traits outweigh hundreds that only waver."""
    powers = contrasts(ranks)
    powers *= powers
    before = np.arange(SHORTEST_PERIOD, len(ranks) - SHORTEST_PERIOD + 1) / len(ranks)
    # Near the ends a few odd days can look like a change, so more is asked there.
    return np.asarray(np.vecdot(powers, powers).T * before * (1 - before))


def _stretches(days: int) -> list[slice]:
    """The whole, and ever shorter stretches that overlap by half, in which a change that is later undone shows."""
    stretches, parts = [slice(0, days)], 2
    while days / parts >= _SHORTEST_STRETCH:
        edges = np.linspace(0, days, 2 * parts + 1).round().astype(int)
        stretches += map(slice, edges[:-2], edges[2:])
        parts *= 2
    return stretches


def _shuffles(weekdays: Places, count: int, random: np.random.Generator) -> Places:
    """By day and shuffle: another day with the same weekday."""
    orders = np.empty((len(weekdays), count), dtype=np.intp)
    orders[weekdays.argsort(kind="stable")] = (weekdays[:, None] + random.random(orders.shape)).argsort(axis=0)
    return orders
