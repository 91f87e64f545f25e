"""Files of RSSI, long (a row a reading) or wide (a column a beacon), as chunks of readings that were heard."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from operators.errors import UserError, require
from routine_ga.localization.skipped import Skipped
from routine_ga.reading.headers import heading_key
from routine_ga.reading.settings import ReadSettings
from routine_ga.reading.sources import Input
from routine_ga.reading.tables import Table, as_labels, frame_table, read_chunks
from routine_ga.reading.times import Times, date_order, read_times

HEADINGS = {
    "time": ("time", "timestamp", "datetime", "ts", "t", "epoch", "date"),
    "person": (
        "person",
        "resident",
        "user",
        "subject",
        "participant",
        "volunteer",
        "wearer",
        "patient",
        "watch",
        "wearable",
        "tag",
    ),
    "room": ("room", "true room", "location", "place", "zone", "label"),
    "beacon": ("beacon", "gateway", "receiver", "anchor", "ap", "access point", "mac", "mac address", "bssid"),
    "rssi": ("rssi", "rss", "signal", "signal strength", "dbm"),
}
_COORDINATES = {"x", "y", "z", "lat", "lon", "latitude", "longitude", "txpower"}
_BLANKS = ("", "na", "n/a", "nan", "null", "none", "-")
WEAKEST = -126
"""dBm. Loggers write 0, 100, 127, -127 or -200 for a beacon that they did not hear."""


@dataclass(frozen=True)
class Chunk:
    """Readings, each with its place among the rows of a table."""

    rows: NDArray[np.intp]
    beacons: "pd.Categorical[str]"
    rssi: NDArray[np.float64]
    labels: "pd.Series[str] | None"
    """The person or the room of each row of the table."""
    times: Times | None
    """Of each row of the table."""


def read_rssi(
    source: Input, label: str, settings: ReadSettings, max_bytes: int, skipped: Skipped, known: Collection[str] = ()
) -> Iterator[Chunk]:
    """`label` is "person" or "room". Columns that bear the name of a `known` beacon are beacons whatever they hold."""
    unknown = set(settings.columns) - set(HEADINGS)
    require(not unknown, f"RSSI tables have no role '{min(unknown, default='')}'. Choose from: {', '.join(HEADINGS)}.")
    names = [*settings.columns.values(), *known, *(name for role in HEADINGS for name in _spellings(role))]
    dayfirst, first = settings.dayfirst, True
    for table in _tables(source, names, max_bytes):
        if table.rows.empty:
            continue
        found = {role: table.find(settings.columns.get(role, role), *_spellings(role)) for role in HEADINGS}
        time, date = found["time"], table.find("date") if table.find("date") != found["time"] else None
        if first and label == "person" and not found["person"]:
            _check_one_person(table, found, source, settings, skipped)
        if first and time:
            columns = (chunk.rows[date or time] for chunk in _tables(source, names, max_bytes))
            dayfirst = date_order(columns, table.name, dayfirst)
            # A map's dates only keep its days apart, which either order does.
            dayfirst = True if dayfirst is None and label == "room" else dayfirst
        first = False
        usable = ~table.rows.index.isin(table.too_long)
        skipped.add(table.too_long, "more values than the header has columns")
        labels = times = None
        if time:
            dates = table.rows[date] if date else None
            times = read_times(table.rows[time], table.name, settings.timezone, dayfirst, dates)
            if label == "room" and np.isnat(times.wall).all():
                times = None
            else:
                usable = _keep(usable, ~np.isnat(times.wall), "no readable time", table, skipped)
        if heading := found[label]:
            labels = as_labels(table.rows[heading])
            usable = _keep(usable, (labels != "").to_numpy(), f"no {label}", table, skipped)
        yield Chunk(*_readings(table, found, usable, known, skipped), labels, times)


def _tables(source: Input, names: Collection[str], max_bytes: int) -> Iterable[Table]:
    if isinstance(source.content, pd.DataFrame):
        return [frame_table(source.content, source.name)]
    return read_chunks(source.content, names, max_bytes)


def _spellings(role: str) -> list[str]:
    return [f"{name}{ending}" for name in HEADINGS[role] for ending in ("", " id", " name")]


def _check_one_person(
    table: Table, found: dict[str, str | None], source: Input, settings: ReadSettings, skipped: Skipped
) -> None:
    """A table with no person column is one person's, unless it shows signs of being something else."""
    wanted = settings.columns.get("person")
    require(wanted is None, f"{table.name} has no column '{wanted}'. {_has(table)}")
    require(
        not (source.in_folder and found["room"]),
        f"{table.name} looks like a radio map. Keep it out of the folder of readings.",
    )
    others = [str(heading) for heading in table.rows if heading not in found.values() and heading != table.find("date")]
    if found["beacon"] and others and settings.person is None:
        skipped.remarks.append(
            f"{table.name} is read as one person's. If one of its columns ({', '.join(others[:8])}) tells people "
            "apart, add --columns person=HEADING."
        )


def _has(table: Table) -> str:
    return f"Its columns are: {', '.join(table.rows.columns[:12])}."


def _keep(usable: Any, good: Any, reason: str, table: Table, skipped: Skipped) -> NDArray[np.bool_]:
    skipped.add(table.rows.index[usable & ~good], reason)
    return np.asarray(usable & good)


def _readings(
    table: Table, found: dict[str, str | None], usable: NDArray[np.bool_], known: Collection[str], skipped: Skipped
) -> tuple[NDArray[np.intp], "pd.Categorical[str]", NDArray[np.float64]]:
    if found["beacon"] and found["rssi"]:
        beacons = as_labels(table.rows[found["beacon"]])
        usable = _keep(usable, (beacons != "").to_numpy(), "no beacon", table, skipped)
        rssi = _numbers(table.rows[found["rssi"]])
        (rows,) = np.nonzero(_heard(rssi[:, None], usable, table, skipped)[:, 0])
        return rows, pd.Categorical(beacons)[rows], rssi[rows]
    others = [heading for heading in table.rows if heading not in found.values()]
    columns = _beacon_columns(table, others, known) if not (found["beacon"] or found["rssi"]) else {}
    if not columns:
        raise UserError(
            f"{table.name} needs the columns beacon and rssi, or a column of dBm for each beacon. {_has(table)} "
            "Name others with --columns beacon=HEADING,rssi=HEADING."
        )
    rssi = np.column_stack(list(columns.values()))
    rows, places = np.nonzero(_heard(rssi, usable, table, skipped))
    return rows, pd.Categorical.from_codes(places, pd.Index(list(columns))), rssi[rows, places]


def _beacon_columns(table: Table, headings: Sequence[Any], known: Collection[str]) -> dict[str, NDArray[np.float64]]:
    """The columns of a wide table that hold RSSI, and not a position, a counter or an acceleration."""
    columns, keys = {}, set(map(beacon_key, known))
    for heading in headings:
        numbers = _numbers(table.rows[heading])
        values = numbers[~np.isnan(numbers) & ~np.isin(numbers, (0, 100, 127))]
        in_dbm = len(values) and np.mean(values <= -10) > 0.9 and heading_key(heading) not in _COORDINATES
        if in_dbm or beacon_key(heading) in keys:
            columns[heading] = numbers
    return columns


def beacon_key(name: str) -> str:
    """One beacon may be written AA:BB:01 in one file and aa-bb-01 in another."""
    return " ".join(name.casefold().replace(":", " ").replace("-", " ").replace("_", " ").split())


def _heard(rssi: NDArray[np.float64], usable: NDArray[np.bool_], table: Table, skipped: Skipped) -> NDArray[np.bool_]:
    unreadable = np.isposinf(rssi) & usable[:, None]
    skipped.add(table.rows.index[np.flatnonzero(unreadable.any(axis=1))], "an RSSI that is not a number")
    heard = (rssi >= WEAKEST) & (rssi < 0) & usable[:, None]
    skipped.not_heard += int(usable.sum() * rssi.shape[1] - heard.sum() - unreadable.sum())
    return np.asarray(heard)


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    """NaN for an empty cell, and infinity for one that holds no number."""
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(dtype=float, na_value=np.nan)
    cells = as_labels(column).cat
    texts = cells.categories.str.lower().str.removesuffix("dbm").str.strip()
    texts = texts.str.replace("\u2212", "-").str.replace(",", ".")
    numbers = pd.to_numeric(texts.to_series(), errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    return np.asarray(np.where(np.isnan(numbers) & ~texts.isin(_BLANKS), np.inf, numbers)[cells.codes])
