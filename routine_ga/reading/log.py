"""Read an activity log: tidy CSV, or a table padded with tabs and spaces."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from operators.errors import UserError, require
from routine_ga.episodes.cleaning import clean

_NAMES = {"start time": "start", "end time": "end"}


@dataclass(frozen=True)
class Log:
    episodes: pd.DataFrame
    """person, start and end on the wall clock, elapsed minutes, activity; by person and time."""
    notes: tuple[str, ...]
    """What was skipped, for the user to read."""


def read_log(source: str | Path) -> Log:
    path = Path(source)
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"Cannot read {path}: {getattr(error, 'strerror', error)}. Check the path.") from error
    require(len(lines) > 1, f"{path} has no rows.")
    cells = [re.split(r"\s*\t\s*", line.strip()) for line in lines] if "\t" in lines[0] else list(csv.reader(lines))
    header = [_NAMES.get(name.strip().lower(), name.strip().lower()) for name in cells[0]]
    require({"start", "end", "activity"} <= set(header), f"{path} needs the columns start, end and activity.")
    rows = {
        number: dict(zip(header, row, strict=False))
        for number, row in enumerate(cells[1:], start=2)
        if "".join(row).strip("- ")
    }
    table = pd.DataFrame(list(rows.values()), index=list(rows), columns=header)
    for column in ("start", "end"):
        table[column] = pd.to_datetime(table[column], format="ISO8601", errors="coerce")
    if "person" not in table:
        table["person"] = path.stem
    usable = (table["end"] > table["start"]) & (table["activity"].fillna("").str.strip() != "")
    require(bool(usable.any()), f"{path} has no row with a start, a later end and an activity.")
    notes = tuple(f"{path.name} line {line}: skipped, no start, later end or activity" for line in table.index[~usable])
    return Log(clean(table.loc[usable, ["person", "start", "end", "activity"]]), notes)
