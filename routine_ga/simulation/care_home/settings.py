"""The size and seed of a simulated care home, and what goes wrong in it."""

from dataclasses import dataclass

from operators.errors import require

BEDROOMS = 6
MAX_SCANS = 5_000_000


@dataclass(frozen=True)
class CareHomeSettings:
    residents: int = 3
    days: int = 28
    seed: int = 0
    scan_seconds: int = 30
    """The time between two scans of a watch."""
    noise: float = 5.0
    """Standard deviation, in dB, of each reading."""
    missing_day: float = 0.08
    """The chance that nobody hands out the watches."""
    flat_battery: float = 0.2
    """The chance that a watch dies in the afternoon."""
    dead_beacon: bool = True
    """Whether a beacon in the TV room dies after three quarters of the days."""

    def __post_init__(self) -> None:
        require(1 <= self.residents <= BEDROOMS, f"The simulated care home has 1 to {BEDROOMS} residents.")
        require(1 <= self.days <= 3660 and self.seed >= 0, "A care home needs 1 to 3,660 days and a seed of 0 or more.")
        require(1 <= self.scan_seconds <= 600, "scan_seconds must lie between 1 and 600.")
        require(0 <= self.noise <= 30, "The noise must lie between 0 and 30 dB.")
        require(0 <= self.missing_day < 1 and 0 <= self.flat_battery <= 1, "A chance must lie between 0 and 1.")
        require(
            self.residents * self.days * 13 * 3600 / self.scan_seconds <= MAX_SCANS,
            f"A simulated care home has at most {MAX_SCANS:,} scans. Ask for fewer days or a longer scan_seconds.",
        )
