"""Read the readings of any number of files, in any order, into six bytes each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from operators.errors import UserError, require
from routine_ga.days.settings import MINUTES_A_DAY
from routine_ga.localization.fingerprints import Fingerprints
from routine_ga.localization.rssi_tables import Chunk, Skipped, Source, beacon_key, name_of, read_rssi
from routine_ga.localization.settings import MAX_BYTES, WINDOW_SECONDS, WINDOWS_A_MINUTE
from routine_ga.reading.settings import MAX_YEARS, STRAY_DAYS, ReadSettings

STRAY_SHARE = 0.01
"""Fewer of a person's readings than this, far in time from the others, come from a clock that was not set."""
_WINDOWS_A_DAY = MINUTES_A_DAY * WINDOWS_A_MINUTE
# Whole hundredths of a dB add up to the same sum in any order.
_PACKED = np.dtype([("window", np.uint16), ("beacon", np.uint16), ("hundredths", np.int16)])


class Batch(NamedTuple):
    """Whose readings, from which 24 hours."""

    person: str
    day: int
    """Days since 1970, in UTC if the offset is known."""
    offset: int
    """Minutes by which the wall clock is ahead of that."""


@dataclass(frozen=True, eq=False)
class Readings:
    beacons: tuple[str, ...]
    batches: dict[Batch, list[NDArray[Any]]]
    """By person and time."""
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return sum(len(part) for parts in self.batches.values() for part in parts)

    def windows(self, batch: Batch) -> Fingerprints:
        packed = np.concatenate(self.batches[batch])
        found = Fingerprints.gather(packed["window"], packed["beacon"], packed["hundredths"], len(self.beacons))
        return Fingerprints(found.windows + batch.day * _WINDOWS_A_DAY, found.sums / 100, found.counts)


def read_readings(sources: Iterable[Source], beacons: Sequence[str], settings: ReadSettings | None = None) -> Readings:
    """The readings of these beacons. A file with no person column holds the person after whom it is named."""
    settings = settings or ReadSettings()
    places = {beacon_key(beacon): place for place, beacon in enumerate(beacons)}
    batches: dict[Batch, list[NDArray[Any]]] = defaultdict(list)
    unmapped: Counter[str] = Counter()
    files = []
    for source in sources:
        files.append(Skipped(name_of(source)))
        for chunk in read_rssi(source, "person", settings, MAX_BYTES, files[-1], beacons):
            codes = np.array([places.get(beacon_key(name), -1) for name in chunk.beacons.categories])
            counts = np.bincount(chunk.beacons.codes, minlength=len(codes))
            unmapped.update(dict(zip(chunk.beacons.categories[codes < 0], counts[codes < 0].tolist(), strict=True)))
            for batch, packed in _pack(chunk, codes[chunk.beacons.codes], name_of(source), settings.person):
                batches[batch].append(packed)
    require(bool(files), "Give at least one file of readings.")
    unmapped = +unmapped
    if not batches:
        require(
            not unmapped,
            f"No beacon of the readings ({_some(unmapped)}) is in the radio map ({_some(beacons)}). Name them alike.",
        )
        raise UserError(files[0].nothing_left())
    notes = [line for file in files for line in file.notes()]
    if unmapped:
        notes.append(f"Left out {unmapped.total():,} readings of beacons that the radio map lacks: {_some(unmapped)}")
    chosen = _one_spelling(batches, settings.person)
    notes += _drop_strays(chosen)
    return Readings(tuple(beacons), chosen, tuple(notes))


def _some(names: Iterable[str], most: int = 10) -> str:
    ordered = sorted(names)
    return ", ".join(ordered[:most]) + (f" and {len(ordered) - most:,} more" if len(ordered) > most else "")


def _pack(chunk: Chunk, beacons: NDArray[Any], file: str, person: str | None) -> list[tuple[Batch, NDArray[Any]]]:
    if chunk.times is None:
        raise UserError(f"{file} has no time column. Call it 'time', or name it with --column time=HEADING.")
    mapped = beacons >= 0
    rows = chunk.rows[mapped]
    days, windows = np.divmod(chunk.times.instants[rows].astype(np.int64) // (WINDOW_SECONDS * 10**6), _WINDOWS_A_DAY)
    packed = np.empty(len(rows), _PACKED)
    packed["window"], packed["beacon"] = windows, beacons[mapped]
    packed["hundredths"] = np.round(chunk.rssi[mapped] * 100)
    offsets = (chunk.times.wall - chunk.times.instants)[rows] // np.timedelta64(1, "m")
    people = person or Path(file.removesuffix(".gz")).stem if chunk.labels is None else chunk.labels.array[rows]
    keys = pd.DataFrame({"person": people, "day": days, "offset": offsets})
    groups: Any = keys.groupby(list(keys), observed=True).indices
    return [(Batch(name, int(day), int(offset)), packed[own]) for (name, day, offset), own in groups.items()]


def _one_spelling(batches: dict[Batch, list[NDArray[Any]]], only: str | None) -> dict[Batch, list[NDArray[Any]]]:
    """The batches in order, under the commonest spelling of each name; with `only`, those of that person."""
    counts: Counter[str] = Counter()
    for batch, parts in batches.items():
        counts[batch.person] += sum(map(len, parts))
    names = {name.casefold(): name for name in sorted(counts, key=lambda name: (counts[name], name))}
    require(only is None or only.casefold() in names, f"There are no readings of {only}. Choose from: {_some(counts)}.")
    merged: dict[Batch, list[NDArray[Any]]] = defaultdict(list)
    for batch, parts in batches.items():
        if only is None or batch.person.casefold() == only.casefold():
            merged[batch._replace(person=names[batch.person.casefold()])] += parts
    return dict(sorted(merged.items()))


def _drop_strays(batches: dict[Batch, list[NDArray[Any]]]) -> list[str]:
    table = pd.DataFrame(list(batches)).assign(size=[sum(map(len, parts)) for parts in batches.values()])
    people = table.groupby("person")
    stretches = (people["day"].diff().fillna(np.inf) > STRAY_DAYS).cumsum()
    stray = table.groupby(stretches)["size"].transform("sum") < STRAY_SHARE * people["size"].transform("sum")
    for batch, dropped in zip(list(batches), stray, strict=True):
        if dropped:
            del batches[batch]
    for person, days in table[~stray].groupby("person")["day"]:
        require(
            days.max() - days.min() <= MAX_YEARS * 366,
            f"The readings of {person} run from {_date(days.min())} to {_date(days.max())}, over the limit of "
            f"{MAX_YEARS} years. Remove those from a clock that was not set.",
        )
    return [
        f"Left out {own['size'].sum():,} readings of {person} dated {_date(own['day'].min())}, far from all the others"
        for person, own in table[stray].groupby("person")
    ]


def _date(day: int) -> str:
    return str(np.datetime64(int(day), "D"))
