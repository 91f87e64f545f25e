"""From usable rows to episodes that never overlap."""

import numpy as np
import pandas as pd

MERGE_GAP = pd.Timedelta(minutes=15)
"""Neighbours with one label and at most this between them are one episode."""


def clean(rows: pd.DataFrame) -> pd.DataFrame:
    """Episodes (person, start, end, minutes, activity) in time order, from rows that each end after they start."""
    rows = rows.assign(activity=_commonest_spelling(rows["activity"])).drop_duplicates()
    rows = rows.sort_values(["person", "start", "end", "activity"], ascending=[True, True, False, True])
    episodes = pd.concat([_merge(_flatten(own)) for _, own in rows.groupby("person")], ignore_index=True)
    episodes["minutes"] = (episodes["end"] - episodes["start"]).dt.total_seconds() / 60
    return episodes[["person", "start", "end", "minutes", "activity"]]


def _commonest_spelling(labels: "pd.Series[str]") -> "pd.Series[str]":
    labels = labels.str.strip()
    spellings = labels.value_counts().sort_index().sort_values(kind="stable").index
    return labels.str.casefold().map({spelling.casefold(): spelling for spelling in spellings})


def _flatten(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each stretch of time to the last row that covers it: the later start, or the shorter of equal starts."""
    edges = np.unique(rows[["start", "end"]].to_numpy())
    owners = np.full(len(edges) - 1, -1)
    spans = zip(edges.searchsorted(rows["start"]), edges.searchsorted(rows["end"]), strict=True)
    for row, (first, last) in enumerate(spans):
        owners[first:last] = row
    covered = owners >= 0
    return rows.iloc[owners[covered]].assign(start=edges[:-1][covered], end=edges[1:][covered])


def _merge(pieces: pd.DataFrame) -> pd.DataFrame:
    same = (pieces["activity"] == pieces["activity"].shift()) & (pieces["start"] - pieces["end"].shift() <= MERGE_GAP)
    ends = pieces["end"][~same.shift(-1, fill_value=False)]
    return pieces[~same].assign(end=ends.to_numpy())
