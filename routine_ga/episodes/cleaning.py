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
    if rows.empty:
        return Cleaning(rows.assign(minutes=0.0)[list(COLUMNS)], *np.zeros((2, 0), dtype=bool))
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
    opening = closing = offsets[0, shown]
    if offsets.any():
        edges = np.stack([starts, ends])
        opening = _offsets_at(opens, owners[first], 0, edges, offsets, kept)
        closing = _offsets_at(closes, owners[last], 1, edges, offsets, kept)
    columns = {name: own.texts.take(own.spelling[shown]) for name, own in texts.items() if name not in labelled}
    columns |= {name: texts[name].commonest(kept, shown) for name in labelled}
    times = {
        "start": (opens - shift[shown] + opening).view("datetime64[us]"),
        "end": (closes - shift[shown] + closing).view("datetime64[us]"),
        "minutes": (closes - opens) / _MINUTE,
    }
    episodes = pd.DataFrame({**columns, **times}, copy=False)[[*COLUMNS, *further]]
    if (opening != closing).any() or ((np.diff(opening) != 0) & (np.diff(person[shown]) == 0)).any():
        episodes[UTC_OFFSET] = opening // _MINUTE
    return Cleaning(episodes, repeated, overlapping)


def _offsets(rows: pd.DataFrame, person: Integers) -> Integers:
    """Offsets of starts and of ends. A row with none is on the clock of the person's nearest time that has one."""
    if OFFSETS[0] not in rows or rows[list(OFFSETS)].isna().to_numpy().all():
        return np.zeros((2, len(rows)), dtype=np.int64)
    opening, closing = (pd.Series(rows[name].to_numpy("timedelta64[us]")) for name in OFFSETS)
    opening = opening.fillna(closing)
    if opening.hasnans:
        starts, ends = (
            pd.DataFrame({"person": person, "time": rows[name].to_numpy("datetime64[us]"), "offset": offset})
            for name, offset in (("start", opening), ("end", closing))
        )
        known = pd.concat([starts, ends]).dropna().sort_values(["time", "offset"])
        unknown = starts.loc[opening.isna(), ["person", "time"]].sort_values("time")
        nearest = pd.merge_asof(unknown, known, on="time", by="person", direction="nearest").set_axis(unknown.index)
        opening = opening.fillna(nearest["offset"].fillna(pd.Timedelta(0)))
    return np.stack([own.to_numpy("timedelta64[us]") for own in (opening, closing.fillna(opening))]).view(np.int64)


def _one_after_another(person: Integers, instants: Integers) -> Integers:
    """What to add to each row's times to lay all people end to end on one line, so that one pass serves them all."""
    firsts, lasts = np.full((2, person.max() + 1), [[instants.max()], [instants.min()]])
    np.minimum.at(firsts, person, instants[0])
    np.maximum.at(lasts, person, instants[1])
    lengths = np.maximum(lasts - firsts, 0) + 1
    return np.asarray((lengths.cumsum() - lengths - firsts)[person])


def _order(starts: Integers, keys: list[Integers]) -> Integers:
    """The rows by start. Only those that share one are sorted by the other keys too."""
    order = np.arange(len(starts)) if (starts[1:] >= starts[:-1]).all() else starts.argsort()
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
    return first, np.flatnonzero(np.roll(new, -1)), longest[np.diff(episode[longest], prepend=-1) > 0]


def _offsets_at(
    moments: Integers, rows: Integers, side: int, edges: Integers, offsets: Integers, kept: Integers
) -> Integers:
    """The offset at each moment: the row's own at its start (side 0) or end (1), else that of the row that cut it."""
    found: Integers = offsets[side, rows]
    cut = moments != edges[side, rows]
    if cut.any():
        others = kept[edges[1 - side, kept].argsort(kind="stable")]
        found[cut] = offsets[1 - side, others[edges[1 - side, others].searchsorted(moments[cut])]]
    return found
