"""From usable rows to episodes that never overlap."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from routine_ga.episodes.overlaps import Integers, flatten, interrupting
from routine_ga.episodes.spelling import Spellings

_MINUTE = 60_000_000
MERGE_GAP = 15 * _MINUTE
"""Neighbours with one label and at most this many microseconds between them are one episode."""

COLUMNS = ("person", "start", "end", "minutes", "activity")
OFFSETS = ("start_offset", "end_offset")
"""Optional in rows: the wall clock less UTC, as timedeltas, NaT where unknown."""
UTC_OFFSET = "utc_offset_minutes"
"""The last column of episodes if somebody's clock changes: the wall clock alone would not tell their true order."""


@dataclass(frozen=True)
class Cleaning:
    episodes: pd.DataFrame
    repeated: NDArray[np.bool_]
    """For each row given: it repeats another."""
    overlapping: NDArray[np.bool_]
    """For each row given: it starts while another lasts."""


def clean(rows: pd.DataFrame, by_location: bool = False) -> pd.DataFrame:
    """Episodes by person and time, from rows of person, start, end and activity that each end after they start.

    Further columns come along as text; an episode made of several rows has the values of the longest.
    """
    return clean_and_count(rows, by_location).episodes


def clean_and_count(rows: pd.DataFrame, by_location: bool = False) -> Cleaning:
    further = sorted(rows.columns.difference([*COLUMNS, *OFFSETS, UTC_OFFSET], sort=False), key="location".__ne__)
    texts = {name: Spellings.of(rows[name]) for name in ("person", "activity", *further)}
    labelled = [name for name in ("person", "activity", "location") if name in texts]
    person = texts["person"].labels
    offsets = _offsets(rows, person)
    instants = np.stack([rows[name].to_numpy("datetime64[us]") for name in ("start", "end")]).view(np.int64) - offsets
    shift = _one_after_another(person, instants)
    starts, ends = instants + shift

    keys = [-ends, texts["activity"].labels, *(texts[name].spelling for name in labelled)]
    order = _order(starts, [*keys, *offsets, *(texts[name].spelling for name in further)])
    repeated, overlapping = np.zeros((2, len(rows)), dtype=bool)
    repeated[order[1:]] = np.logical_and.reduce([np.diff(key[order]) == 0 for key in (starts, *keys)])
    kept = order[~repeated[order]]
    overlapping[kept] = interrupting(starts[kept], ends[kept])

    places, opens, closes = flatten(starts[kept], ends[kept])
    owners = kept[places]
    apart = labelled if by_location else labelled[:2]
    first, last, longest = _merge(opens, closes, [texts[name].labels[owners] for name in apart])
    opens, closes, shown = opens[first], closes[last], owners[longest]
    opening, closing = (
        _offsets_at(moments, owners[piece], side, np.stack([starts, ends]), offsets, kept)
        for side, (moments, piece) in enumerate([(opens, first), (closes, last)])
    )
    columns = {name: own.texts.take(own.spelling[shown]) for name, own in texts.items() if name not in labelled}
    columns |= {name: texts[name].commonest(kept, shown) for name in labelled}
    episodes = pd.DataFrame(columns).assign(
        start=(opens - shift[shown] + opening).view("datetime64[us]"),
        end=(closes - shift[shown] + closing).view("datetime64[us]"),
        minutes=(closes - opens) / _MINUTE,
    )[[*COLUMNS, *further]]
    if (opening != closing).any() or ((np.diff(opening) != 0) & (np.diff(person[shown]) == 0)).any():
        episodes[UTC_OFFSET] = opening // _MINUTE
    return Cleaning(episodes, repeated, overlapping)


def _offsets(rows: pd.DataFrame, person: Integers) -> Integers:
    """Offsets of starts and of ends. A row with none is on the clock of the person's row before it, or else after."""
    if OFFSETS[0] not in rows or rows[list(OFFSETS)].isna().to_numpy().all():
        return np.zeros((2, len(rows)), dtype=np.int64)
    opening, closing = (pd.Series(rows[name].to_numpy("timedelta64[us]")) for name in OFFSETS)
    opening = opening.fillna(closing)
    if opening.hasnans:
        order = np.lexsort((opening.isna(), rows["start"], person))
        filled = opening[order].groupby(person[order]).ffill().groupby(person[order]).bfill()
        opening = filled.sort_index().fillna(pd.Timedelta(0))
    return np.stack([own.to_numpy("timedelta64[us]") for own in (opening, closing.fillna(opening))]).view(np.int64)


def _one_after_another(person: Integers, instants: Integers) -> Integers:
    """What to add to each row's times to lay all people end to end on one line, so that one pass serves them all."""
    firsts = pd.Series(instants[0]).groupby(person).min().to_numpy()
    lengths = pd.Series(instants[1]).groupby(person).max().to_numpy() - firsts + 1
    return np.asarray((lengths.cumsum() - lengths - firsts)[person])


def _order(starts: Integers, keys: list[Integers]) -> Integers:
    """The rows by start. Only those that share one are sorted by the other keys too."""
    order = starts.argsort(kind="stable")
    same = np.diff(starts[order]) == 0
    tied = np.flatnonzero(np.append(same, False) | np.append(False, same))[: len(order)]
    rows = order[tied]
    order[tied] = rows[np.lexsort([key[rows] for key in reversed([starts, *keys])])]
    return order


def _merge(opens: Integers, closes: Integers, labels: list[Integers]) -> tuple[Integers, Integers, Integers]:
    """The first, last and longest piece of each episode."""
    new = np.ones(len(opens), dtype=bool)
    new[1:] = np.logical_or.reduce([opens[1:] - closes[:-1] > MERGE_GAP, *(np.diff(own) != 0 for own in labels)])
    first, episode, lengths = np.flatnonzero(new), new.cumsum() - 1, closes - opens
    longest = np.flatnonzero(lengths == np.maximum.reduceat(lengths, first)[episode])
    return first, np.flatnonzero(np.roll(new, -1)), longest[longest.searchsorted(first)]


def _offsets_at(
    moments: Integers, rows: Integers, side: int, edges: Integers, offsets: Integers, kept: Integers
) -> Integers:
    """The offset at each moment: the row's own at its start (side 0) or end (1), else that of the row that cut it."""
    found: Integers = offsets[side, rows]
    cut = moments != edges[side, rows]
    if cut.any() and offsets.any():
        others = kept[edges[1 - side, kept].argsort(kind="stable")]
        found[cut] = offsets[1 - side, others[edges[1 - side, others].searchsorted(moments[cut])]]
    return found
