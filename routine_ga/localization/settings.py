"""How rooms are found."""

from dataclasses import dataclass
from typing import Any

from operators.errors import require

METHODS = ("smoothed", "paper")
MAX_BYTES = 50_000_000_000
"""Of one file of readings, also once unpacked."""
MAX_MAP_BYTES = 200_000_000
MAX_BEACONS = MAX_ROOMS = MAX_PEOPLE = 1000
WINDOW_SECONDS = 5
"""Readings are kept to this resolution. A minute holds a whole number of windows."""
WINDOWS_A_MINUTE = 60 // WINDOW_SECONDS
SCAN_SECONDS = 1
"""Slices of the map this short stand for the single scans of a watch that saves its battery."""


@dataclass(frozen=True)
class LocateSettings:
    method: str = "smoothed"
    """`smoothed` classifies short windows and smooths them; `paper` classifies the mean fingerprint of a minute."""
    classifier: Any = None
    """A scikit-learn classifier, in place of the method's own: extra trees, or the paper's nearest neighbour."""

    def __post_init__(self) -> None:
        require(self.method in METHODS, f"There is no method '{self.method}'. Choose from: {', '.join(METHODS)}.")
        require(
            self.classifier is None or (hasattr(self.classifier, "predict") and not isinstance(self.classifier, type)),
            "The classifier must be a scikit-learn estimator, such as SVC().",
        )
