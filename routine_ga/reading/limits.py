"""Find mistyped dates, and refuse a log that is past a limit.

Rows here are those of all tables together, indexed by the table's number and the line.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from operators.context import MAX_ACTIVITIES
from operators.errors import UserError, require
from routine_ga.episodes.spelling import Spellings
from routine_ga.reading.account import Account
from routine_ga.reading.settings import MAX_DAYS, MAX_EPISODES_A_DAY, MAX_SILENT_YEARS, MAX_YEARS, STRAY_DAYS

LONGEST_DAYS = 90
LONGEST_BUSY_DAYS = 7
"""A stay in hospital can be longer, but then no other row starts during it."""
STRAYS = ((STRAY_DAYS, 0.2), (3 * 365, 0.49))
"""Rows within three days of each other are strays if this many days from all others, and at most this share of rows."""

_YEAR = 365.25
_PEOPLE_APART = 10**7
"""More days than lie between any two dates, so that person and day make one number."""


def without_mistyped_dates(rows: pd.DataFrame, accounts: Sequence[Account]) -> pd.DataFrame:
    starts, ends = _days(rows)
    days, counts = np.unique(starts, return_counts=True)
    lengths = ends - starts
    overlong = lengths > LONGEST_DAYS
    long = np.flatnonzero(lengths > LONGEST_BUSY_DAYS)
    overlong[long] |= days.searchsorted(ends[long]) > days.searchsorted(starts[long], side="right")
    stray = np.isin(starts, _stray_days(days, counts))
    for mask, reason in (
        (overlong, "too long for one episode; check its dates"),
        (stray & ~overlong, "its date is far from all others; check the year"),
    ):
        for source, line in rows.index[mask]:
            accounts[source].skip([line], reason)
    return rows[~(overlong | stray)] if (overlong | stray).any() else rows


def check_rows(rows: pd.DataFrame, accounts: Sequence[Account]) -> None:
    people, labels = Spellings.of(rows["person"]), Spellings.of(rows["activity"])
    kinds = np.bincount(pd.unique(people.labels * len(labels.texts) + labels.labels) // len(labels.texts))
    require(
        kinds.max() <= MAX_ACTIVITIES,
        f"{people.texts[people.label == kinds.argmax()][0]} has {kinds.max():,} different activities, and the limit is "
        f"{MAX_ACTIVITIES}. Name the right column with --columns activity=NAME, or merge labels with --labels.",
    )
    days, places = np.unique(_days(rows)[0], return_index=True)
    firsts = np.flatnonzero(np.diff(days // _PEOPLE_APART, prepend=-1))
    lasts = np.append(firsts[1:], len(days)) - 1
    neighbours = np.setdiff1d(np.arange(len(days)), lasts)
    for early, late, years in ((neighbours, neighbours + 1, MAX_SILENT_YEARS), (firsts, lasts, MAX_YEARS)):
        for pair in np.column_stack([early, late])[days[late] - days[early] > years * _YEAR][:1]:
            first, last = (
                f"{accounts[source].name} line {line} ({start.date()})"
                for (source, line), start in zip(
                    rows.index[places[pair]], rows["start"].iloc[places[pair]], strict=True
                )
            )
            raise UserError(f"{first} and {last} are over the limit of {years} years apart. Check the years.")
    require(
        (days[lasts] - days[firsts]).sum() <= MAX_DAYS,
        f"All people together span more than the limit of {MAX_DAYS:,} days. Read fewer at a time.",
    )


def check_episodes(episodes: pd.DataFrame) -> None:
    _, places, counts = np.unique(_days(episodes)[0], return_index=True, return_counts=True)
    busiest = episodes.iloc[places[counts.argmax()]]
    require(
        counts.max() <= MAX_EPISODES_A_DAY,
        f"{busiest['person']} has {counts.max():,} episodes on {busiest['start'].date()}, and the limit is "
        f"{MAX_EPISODES_A_DAY:,} a day. Give activities, not sensor events, or add --columns person=NAME.",
    )


def _days(rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """A number for the person and date of each start, and of each end."""
    person = Spellings.of(rows["person"]).labels * _PEOPLE_APART + _PEOPLE_APART // 2
    starts, ends = (rows[name].to_numpy().astype("datetime64[D]").view(np.int64) + person for name in ("start", "end"))
    return starts, ends


def _stray_days(days: np.ndarray, counts: np.ndarray) -> np.ndarray:
    table = pd.DataFrame({"day": days, "rows": counts})
    total = table.groupby(days // _PEOPLE_APART)["rows"].transform("sum")
    stray = np.zeros(len(days), dtype=bool)
    for distance, share in STRAYS:
        stretch = table.groupby((np.diff(days, prepend=0) > distance).cumsum())
        brief = stretch["day"].transform("max") - stretch["day"].transform("min") < 3
        small = brief & (stretch["rows"].transform("sum") <= share * total)
        # Yearly visits of a day each are all brief, and none is the odd one out.
        stray |= small & (
            table["rows"].where(small, 0).groupby(days // _PEOPLE_APART).transform("sum") <= share * total
        )
    return np.asarray(days[stray])
