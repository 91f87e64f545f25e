import numpy as np
import pandas as pd
import pytest

# Four rooms in a row. The shed is so far off that it hears its own beacon alone, and no other room hears that one.
LEVELS = {
    "Bed": {"b1": -55, "b2": -75, "b3": -90},
    "Hall": {"b1": -72, "b2": -55, "b3": -72},
    "Kitchen": {"b1": -90, "b2": -75, "b3": -55},
    "Shed": {"b4": -55},
}


def walk(stays, start="2025-01-06 10:00", every=1, person="Ann"):
    """Readings for (room or levels, minutes) stays, a scan each `every` seconds, with 3 dB of noise."""
    random, rows, second = np.random.default_rng(len(stays)), [], 0
    for room, minutes in stays:
        levels = LEVELS[room] if isinstance(room, str) else room
        for moment in range(second, second + minutes * 60, every):
            rows += [(moment, room, name, round(level + random.normal(0, 3))) for name, level in levels.items()]
        second += minutes * 60
    table = pd.DataFrame(rows, columns=["time", "room", "beacon", "rssi"])
    table["time"] = pd.Timestamp(start) + pd.to_timedelta(table["time"], unit="s")
    return table.drop(columns="room").assign(person=person) if person else table


def rooms_of(located):
    return located.rooms["room"].astype(object).fillna("").tolist()


@pytest.fixture(scope="session")
def survey():
    return walk([(room, 2) for room in LEVELS], "2025-01-01 09:00", person=None)
