"""The two ways from fingerprints to a room a minute. Each is fitted to a radio map, for the beacons that work."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier

from operators.errors import blame
from routine_ga.localization.fingerprints import Fingerprints, Mask, Matrix
from routine_ga.localization.forest import Forest
from routine_ga.localization.radio_map import RadioMap
from routine_ga.localization.settings import WINDOW_SECONDS, WINDOWS_A_MINUTE, LocateSettings
from routine_ga.localization.smoothing import smooth

SHIFTS = 5
"""The map is cut into windows at this many offsets."""
SCAN_SECONDS = 1
"""Slices of the map this short stand for the single scans of a watch that saves its battery."""
WATCH_GAIN, BEACON_GAIN = 5.0, 2.0
"""Standard deviations, in dB, of what is added to a training fingerprint and to each beacon in it: no other watch,
wrist or day will hear quite what the survey heard."""
MOST_EXAMPLES = 24_000


class _Method:
    def __init__(self, radio_map: RadioMap, beacons: Mask, classifier: Any, examples: Any, rooms: Any) -> None:
        self.beacons, self._floor, self._room_count = beacons, radio_map.floor, len(radio_map.rooms)
        self._classifier = clone(classifier, safe=False) if len(np.unique(rooms)) > 1 else DummyClassifier()
        try:
            self._classifier.fit(examples, rooms)
        except (ValueError, TypeError) as error:
            raise blame("classifier", type(classifier).__name__, error) from error

    def _classify(self, examples: NDArray[Any]) -> Matrix:
        probabilities = np.zeros((len(examples), self._room_count))
        if hasattr(self._classifier, "predict_proba"):
            probabilities[:, self._classifier.classes_] = self._classifier.predict_proba(examples)
        else:
            probabilities[np.arange(len(examples)), self._classifier.predict(examples)] = 1
        return probabilities


class PaperMethod(_Method):
    """Section 3.2 of the paper: the room of the fingerprint that is nearest to the mean of a minute."""

    def __init__(self, radio_map: RadioMap, beacons: Mask, classifier: Any = None) -> None:
        known, rooms = radio_map.fingerprints(WINDOW_SECONDS, beacons)
        classifier = KNeighborsClassifier(n_neighbors=1) if classifier is None else classifier
        super().__init__(radio_map, beacons, classifier, known.means(radio_map.floor), rooms)

    def each(self, fingerprints: Fingerprints) -> Matrix:
        """The probability of each room, for each fingerprint."""
        return self._classify(fingerprints.means(self._floor))

    def by_minute(self, windows: Fingerprints) -> Matrix:
        return self._classify(_minute_means(windows, windows.means(self._floor)))


class SmoothedMethod(_Method):
    """Short windows are classified and smoothed, and a minute goes to the room that holds most of it."""

    def __init__(self, radio_map: RadioMap, beacons: Mask, classifier: Any = None) -> None:
        classifier = Forest() if classifier is None else classifier
        super().__init__(radio_map, beacons, classifier, *_examples(radio_map, beacons))

    def each(self, fingerprints: Fingerprints) -> Matrix:
        """The probability of each room, for each fingerprint."""
        return self._classify(fingerprints.features(self._floor))

    def by_minute(self, windows: Fingerprints) -> Matrix:
        smoothed = smooth(self.each(windows), windows.windows * WINDOW_SECONDS)
        return _minute_means(windows, smoothed)


def fit_method(radio_map: RadioMap, beacons: Mask, settings: LocateSettings) -> PaperMethod | SmoothedMethod:
    method = PaperMethod if settings.method == "paper" else SmoothedMethod
    return method(radio_map, beacons, settings.classifier)


def _minute_means(windows: Fingerprints, values: Matrix) -> Matrix:
    _, firsts, sizes = np.unique(windows.windows // WINDOWS_A_MINUTE, return_index=True, return_counts=True)
    return np.asarray(np.add.reduceat(values, firsts) / sizes[:, None])


def _examples(radio_map: RadioMap, beacons: Mask) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Features and rooms to learn from: the map as dense and as sparse scans would have seen it."""
    random = np.random.default_rng(0)
    cuts = [(WINDOW_SECONDS, WINDOW_SECONDS * place / SHIFTS) for place in range(SHIFTS)]
    cuts.append((SCAN_SECONDS, 0))
    features, labels = [], []
    for seconds, shift in cuts:
        known, rooms = radio_map.fingerprints(seconds, beacons, shift)
        if seconds < WINDOW_SECONDS:  # a lone scan has no neighbours
            known = Fingerprints(known.windows * 2, known.sums, known.counts)
        quota = MOST_EXAMPLES / len(cuts) / len(radio_map.rooms)
        gain = random.normal(0, WATCH_GAIN, (len(known), 1)) + random.normal(0, BEACON_GAIN, known.sums.shape)
        kept = random.random(len(known)) * np.bincount(rooms)[rooms] < quota
        features.append(known.features(radio_map.floor, gain)[kept])
        labels.append(rooms[kept])
    return np.concatenate(features), np.concatenate(labels)
