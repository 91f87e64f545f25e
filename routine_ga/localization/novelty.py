"""Tell a minute that is unlike every mapped room: spent outside, or in a room that nobody surveyed."""

import numpy as np

from routine_ga.localization.fingerprints import Fingerprints, Mask
from routine_ga.localization.radio_map import RadioMap
from routine_ga.localization.settings import WINDOW_SECONDS

MARGIN, SINGLE_READING_MARGIN = 7.0, 10.0
"""dB by which a mean may lie outside what the survey saw. The second is added, and shrinks as readings add up."""
LOUD_MARGIN = 8.0
"""More for being too loud: a survey does not reach every corner of a room."""


class RoomBounds:
    """For each room, how loud each beacon can be, and how faint the strongest."""

    def __init__(self, radio_map: RadioMap, beacons: Mask) -> None:
        known, rooms = radio_map.fingerprints(WINDOW_SECONDS, beacons)
        self._floor = radio_map.floor
        means = [known.means(self._floor)[rooms == room] for room in np.unique(rooms)]
        self._bounds = [(own.max(axis=0), np.quantile(own.max(axis=1), 0.1)) for own in means]

    def fit(self, minutes: Fingerprints) -> Mask:
        """Whether some room could give each minute. One beacon may be too loud, since the person may stand by it."""
        means = minutes.means(self._floor)
        margins = MARGIN + SINGLE_READING_MARGIN / np.sqrt(np.maximum(minutes.counts, 1))
        strongest = np.where(minutes.counts > 0, means + margins, -np.inf).max(axis=1)
        at_least = means - margins - LOUD_MARGIN
        fitting = np.zeros(len(minutes), dtype=bool)
        for loudest, faintest in self._bounds:
            fitting |= (strongest >= faintest) & ((at_least > loudest).sum(axis=1) <= 1)
        return fitting
