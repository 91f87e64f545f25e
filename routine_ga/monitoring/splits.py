"""Where a run of days divides into two that differ: a permutation test on ranks."""

from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from routine_ga.monitoring.settings import DATING_ERROR
from routine_ga.monitoring.timetable import Floats, Places

SHORTEST_PERIOD = 7
"""Days. A difference has to hold for a whole week to be lasting."""

_SHORTEST_STRETCH = 28
_MATCHES = 4
"""The test ends once this many shuffles have matched the real order, which for a steady routine is soon."""
_OUT_OF_REACH = 1e6
"""It also ends if the real order has this many times the evidence of each of the first tenth of the shuffles."""
_MOST_CONTRAST = 140
"""Far beyond chance, and its likelihood still fits single precision."""
_MOST_EXPLAINED = 0.98
"""Of a trait's variance, by a split. All of it would be infinitely likely."""
_ROUNDING = 0.999
"""A shuffle that ties with the real order must match it, whichever way single precision rounds."""
_BATCH = 2**17
"""Numbers worked on at once, so that they stay in the processor's cache."""

Ranks = NDArray[np.float32]


def rank_traits(values: Floats, weekdays: Places) -> Ranks:
    """Ranks less their weekday's mean, scaled to unit variance. 0 if unknown, or if the trait seldom varies."""
    table = pd.DataFrame(values)
    ranks = table.rank().to_numpy()
    known = ~np.isnan(ranks)
    varied = (known & (values != table.median().to_numpy())).sum(axis=0) >= SHORTEST_PERIOD - 2
    ranks = np.nan_to_num(ranks)
    week = np.eye(7)[weekdays]
    means = week.T @ ranks / np.maximum(week.T @ known, 1)
    ranks = (ranks - means[weekdays]) * known * varied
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


def find_split(
    values: Floats, weekdays: Places, weights: Floats, rate: float, random: np.random.Generator
) -> int | None:
    """The first day after the clearest split, if days shuffled within weekdays match it at most `rate` of the time."""
    ranks = rank_traits(values, weekdays)
    varied = ranks.any(axis=0)
    ranks, weights, stretches = ranks[:, varied], weights[varied], _stretches(len(ranks))

    def evidence(days: Ranks) -> Floats:
        return np.asarray(sum(_evidence(days[stretch], weights) for stretch in stretches))

    real, chance = evidence(ranks) * _ROUNDING, np.zeros(0)
    shuffles, batch = ceil(_MATCHES / rate) - 1, max(1, _BATCH // max(ranks.size, 1))
    while len(chance) < shuffles:
        chance = np.append(chance, evidence(ranks[_shuffles(weekdays, min(batch, shuffles - len(chance)), random)]))
        if np.count_nonzero(chance >= real) >= _MATCHES:
            return None
        if len(chance) >= shuffles / 10 and real > _OUT_OF_REACH * chance.max():
            break
    fits = [(contrasts(ranks[stretch]) / 2 + np.log(weights)).max(axis=1) for stretch in stretches]
    fits = [fit + np.log(_prior(len(fit), SHORTEST_PERIOD)) for fit in fits]
    best = int(np.argmax([fit.max() for fit in fits]))
    return int(stretches[best].start + SHORTEST_PERIOD + fits[best].argmax())


def date_split(values: Floats, weekdays: Places, weights: Floats) -> int | None:
    """The first day of the new routine, in days that hold one change: the likeliest to lie within days of the truth.

    None if that leaves too few days on one side for the difference to be called lasting.
    """
    ranks = rank_traits(values, weekdays)
    explained = np.minimum(contrasts(ranks, margin=1).astype(float) / len(ranks), _MOST_EXPLAINED)
    fit = -(len(ranks) - 7) / 2 * np.log1p(-explained)  # the weekdays' means took seven days' worth
    fits = np.array([fit, _presence_fit(values)])
    likelihood = np.exp(fits - fits.max()).sum(axis=0) @ weights * _prior(len(fit), margin=1)
    # Where one day is all but certain, every date near it would do, and the nearest is wanted.
    closeness = 1 - 0.02 * np.abs(np.arange(-DATING_ERROR, DATING_ERROR + 1))
    split = 1 + int(np.convolve(likelihood, closeness, "same").argmax())
    return split if SHORTEST_PERIOD <= split <= len(ranks) - SHORTEST_PERIOD else None


def _presence_fit(values: Floats) -> Floats:
    """By split and trait: the log likelihood ratio that the share of days on which it is above 0 differs.

    Ranks would date a habit's end too early: they miss that a day without it says little, and a day with it a lot.
    """

    def fit(days: Floats) -> Floats:
        return np.asarray((days * np.log(np.maximum(days, 1) / np.maximum(days.sum(axis=0), 1))).sum(axis=0))

    tally = np.array([values > 0, values <= 0]).cumsum(axis=1, dtype=float)
    before, total = tally[:, :-1], tally[:, -1:]
    return fit(before) + fit(total - before) - fit(total)


def _evidence(ranks: Ranks, weights: Floats) -> Floats:
    """The likelihood ratio of a change, summed over traits and splits. One clear trait outweighs many that waver."""
    ratios = contrasts(ranks)
    np.minimum(ratios, _MOST_CONTRAST, out=ratios)
    ratios /= 2
    return np.asarray(_prior(len(ratios), SHORTEST_PERIOD) @ (np.exp(ratios, out=ratios) @ weights.astype(np.float32)))


def _prior(splits: int, margin: int) -> Floats:
    """By split. Near the ends a few odd days can look like a change, so more is asked there."""
    before = (margin + np.arange(splits)) / (splits + 2 * margin - 1)
    return (before * (1 - before)) ** 2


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
