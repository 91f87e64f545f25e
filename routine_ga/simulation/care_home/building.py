"""Three floors of rooms, 15 beacons, and how a signal fades between them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from routine_ga.simulation.care_home.settings import BEDROOMS

DINING_ROOM, GYM, THERAPY_ROOM, TV_ROOM, TERRACE = "Dining room", "Gym", "Therapy room", "TV room", "Terrace"

DEPTH, STOREY = 6.0, 3.0
"""Metres. The rooms of a floor stand side by side."""
AT_ONE_METRE, PATH_LOSS_EXPONENT = -60.0, 2.2
WALL_LOSS, FLOOR_LOSS = 6.0, 13.0
SENSITIVITY = -98
"""dBm. A watch hears nothing weaker."""
LOST_PACKETS = 0.15


class Room(NamedTuple):
    floor: int
    left: float
    right: float
    beacons: int


def bedroom(number: int) -> str:
    return f"Bedroom {number}"


ROOMS = {
    DINING_ROOM: Room(0, 0, 11, 2),
    GYM: Room(0, 11, 19, 2),
    THERAPY_ROOM: Room(0, 19, 24, 1),
    TV_ROOM: Room(1, 0, 11, 2),
    TERRACE: Room(1, 11, 24, 2),
} | {bedroom(place + 1): Room(2, place * 4, place * 4 + 4, 1) for place in range(BEDROOMS)}

_BEACON_PLACES = np.array(
    [
        (room.left + (room.right - room.left) * (place + 0.5) / room.beacons, DEPTH / 2, room.floor * STOREY + 2.4)
        for room in ROOMS.values()
        for place in range(room.beacons)
    ]
)
BEACONS = tuple(f"B{number:02}" for number in range(1, len(_BEACON_PLACES) + 1))
TV_ROOM_BEACON = [name for name, room in ROOMS.items() for _ in range(room.beacons)].index(TV_ROOM)


def spots(name: str, count: int, random: np.random.Generator) -> NDArray[np.float64]:
    """Places (x, y, z) of a wrist in a room, at least half a metre from its walls."""
    room = ROOMS[name]
    height = room.floor * STOREY + 1
    return random.uniform((room.left + 0.5, 0.5, height), (room.right - 0.5, DEPTH - 0.5, height), (count, 3))


def scan(places: NDArray[np.float64], noise: float, gain: float, random: np.random.Generator) -> NDArray[np.float64]:
    """A row a place and a column a beacon: RSSI by log-distance path loss, walls and floors, or NaN if not heard."""
    distances = np.linalg.norm(places[:, None] - _BEACON_PLACES, axis=2)
    own_floor = (places[:, 2:] // STOREY).astype(int)
    floors = np.abs(own_floor - _BEACON_PLACES[:, 2] // STOREY)
    walls = np.zeros_like(distances)
    for room in ROOMS.values():
        walls += (own_floor == room.floor) & ((places[:, :1] < room.right) != (_BEACON_PLACES[:, 0] < room.right))
    loss = 10 * PATH_LOSS_EXPONENT * np.log10(np.maximum(distances, 1)) + WALL_LOSS * walls + FLOOR_LOSS * floors
    rssi = np.round(AT_ONE_METRE + gain - loss + random.normal(0, noise, loss.shape))
    return np.asarray(np.where((rssi >= SENSITIVITY) & (random.random(loss.shape) >= LOST_PACKETS), rssi, np.nan))
