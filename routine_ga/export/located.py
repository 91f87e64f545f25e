"""The tables that follow from located minutes, and the files that hold them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from routine_ga.days.day import Diary
from routine_ga.days.diaries import make_diaries
from routine_ga.days.settings import MINUTES_A_DAY, DaySettings, format_clock
from routine_ga.localization.map_check import MapCheck
from routine_ga.localization.pipeline import Located
from routine_ga.output.files import as_text, whole_file, write_csv
from routine_ga.reading.log import read_log
from routine_ga.weekdays.features import feature_vectors
from routine_ga.weekdays.matrix import matrix_of
from routine_ga.weekdays.sentences import weekday_sentences
from routine_ga.weekdays.settings import WeekdaySettings

ROWS_AT_ONCE = 200_000
FILES = tuple(
    f"{name}.csv"
    for name in (
        "rooms",
        "activities",
        "dead_beacons",
        "radio_map_check",
        "feature_vectors",
        "weekday_matrix",
        "weekday_sentences",
        "caregiver_errors",
    )
)


def diaries_of(log: pd.DataFrame, settings: DaySettings | None = None) -> list[Diary]:
    """The days that `routine-ga analyze` finds in this activity log."""
    return make_diaries(read_log(log).episodes, settings)


def weekday_tables(diaries: Sequence[Diary], settings: WeekdaySettings) -> dict[str, pd.DataFrame]:
    """The paper's three tables, for everybody, by the name of their file."""
    vectors = [feature_vectors(diary, settings) for diary in diaries]
    matrix = pd.concat(map(matrix_of, vectors), ignore_index=True)
    return {
        "feature_vectors": pd.concat(vectors, ignore_index=True),
        "weekday_matrix": matrix,
        "weekday_sentences": weekday_sentences(matrix),
    }


def write_located(located: Located, check: MapCheck, folder: Path) -> None:
    _write_rooms(located.rooms, folder / "rooms.csv")
    write_csv(located.activities, folder / "activities.csv")
    write_csv(located.dead_beacons, folder / "dead_beacons.csv")
    confusion = check.confusion.reset_index(allow_duplicates=True)
    write_csv(confusion, folder / "radio_map_check.csv")


def _write_rooms(rooms: pd.DataFrame, path: Path) -> None:
    with whole_file(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        file.write("person,time,room,confidence\n")
        for first in range(0, len(rooms), ROWS_AT_ONCE):
            file.write(_lines(rooms.iloc[first : first + ROWS_AT_ONCE]))


def _lines(rooms: pd.DataFrame) -> str:
    """Years of minutes are millions of rows but few different cells, so each cell is made text once."""
    day, clock = np.divmod(rooms["time"].to_numpy().astype("datetime64[m]").astype(np.int64), MINUTES_A_DAY)
    columns = [
        _cells(rooms["person"], lambda person: f"{_quoted(person)},"),
        _cells(day, lambda number: f"{np.datetime64(int(number), 'D')}T"),
        _cells(clock, lambda minute: f"{format_clock(minute)}:00,"),
        _cells(rooms["room"], lambda room: "," if pd.isna(room) else f"{_quoted(room)},"),
        _cells(rooms["confidence"], lambda confidence: f"{confidence:.3g}\n"),
    ]
    return "".join(np.column_stack(columns).ravel().tolist())


def _cells(column: Any, text: Callable[[Any], str]) -> NDArray[np.object_]:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return np.asarray(np.array([text(value) for value in values], dtype=object)[codes])


def _quoted(name: str) -> str:
    return as_text(pd.DataFrame([name])).to_csv(header=False, index=False, lineterminator="\n")[:-1]
