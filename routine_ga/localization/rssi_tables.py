"""Files of RSSI, long (a row a reading) or wide (a column a beacon), as chunks of readings that were heard."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from operators.errors import UserError, require
from routine_ga.reading.headers import heading_key
from routine_ga.reading.settings import ReadSettings
from routine_ga.reading.sources import Input
from routine_ga.reading.tables import Table, as_labels, frame_table, read_chunks
from routine_ga.reading.times import Times, date_order, read_times

HEADINGS = {
    "time": ("time", "timestamp", "datetime", "ts", "t", "epoch", "date"),
    "person": ("person", "resident", "user", "subject", "participant", "volunteer", "wearer", "patient", "watch"),
    "room": ("room", "true room", "location", "place", "zone", "label"),
    "beacon": ("beacon", "gateway", "receiver", "anchor", "ap", "access point", "mac", "mac address", "bssid"),
    "rssi": ("rssi", "rss", "signal", "signal strength", "dbm"),
}
_COORDINATES = {"x", "y", "z", "lat", "lon", "latitude", "longitude", "txpower"}
_BLANKS = ("", "na", "n/a", "nan", "null", "none", "-")
WEAKEST = -126
"""dBm. Loggers write 0, 100, 127, -127 or -200 for a beacon that they did not hear."""


@dataclass
class Skipped:
    """What one file held that is not a reading."""

    name: str
    not_heard: int = 0
    rows: Counter[str] = field(default_factory=Counter)
    first_lines: dict[str, int] = field(default_factory=dict)

    def add(self, lines: Any, reason: str) -> None:
        if len(lines):
            self.rows[reason] += len(lines)
            self.first_lines.setdefault(reason, int(lines[0]))

    def notes(self) -> list[str]:
        notes = [
            f"{self.name} line {self.first_lines[reason]}: skipped, {reason}"
            + (f" (and {count - 1:,} more)" if count > 1 else "")
            for reason, count in self.rows.items()
        ]
        return notes + [f"{self.name}: dropped {self.not_heard:,} values that mean 'not heard'"] * bool(self.not_heard)

    def nothing_left(self) -> str:
        why = next(iter(self.notes()), "It has no rows")
        return f"{self.name} holds no usable reading, such as an RSSI of -70 dBm. {why}."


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
    dayfirst, settled = settings.dayfirst, False
    for table in _tables(source, names, max_bytes):
        if table.rows.empty:
            continue
        found = {role: _find(table, role, settings) for role in HEADINGS}
        if source.in_folder and label == "person" and found["room"] and not found["person"]:
            raise UserError(f"{source.name} looks like a radio map. Keep it out of the folder of readings.")
        time, date = found["time"], table.find("date") if table.find("date") != found["time"] else None
        if time and not settled:
            columns = (chunk.rows[date or time] for chunk in _tables(source, names, max_bytes))
            dayfirst, settled = date_order(columns, table.name, dayfirst), True
        usable = ~table.rows.index.isin(table.too_long)
        skipped.add(table.too_long, "more values than the header has columns")
        labels = times = None
        if time:
            dates = table.rows[date] if date else None
            times = read_times(table.rows[time], table.name, settings.timezone, dayfirst, dates)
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


def _find(table: Table, role: str, settings: ReadSettings) -> str | None:
    if role not in settings.columns:
        return table.find(*_spellings(role))
    heading = table.find(settings.columns[role])
    require(heading is not None, f"{table.name} has no column '{settings.columns[role]}'. {_has(table)}")
    return heading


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
