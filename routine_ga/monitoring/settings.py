"""How readily a day is called unusual, and a routine changed."""

from dataclasses import dataclass

from operators.errors import require

DATING_ERROR = 3
"""Days this near a change may belong to either side of it."""


@dataclass(frozen=True)
class MonitoringSettings:
    alert_rate: float = 0.02
    """The highest acceptable share of ordinary days that get an alert. At 0 no day gets one."""
    false_change_rate: float = 0.02
    """The highest acceptable chance that a steady routine is said to have changed. At 0 none is."""

    def __post_init__(self) -> None:
        require(
            0 <= self.alert_rate <= 0.5,
            f"The alert rate is a share of days from 0 to 0.5, not {self.alert_rate:g}. For 2 in 100, give 0.02.",
        )
        require(
            self.false_change_rate == 0 or 0.001 <= self.false_change_rate <= 0.5,
            f"The rate of false changes is 0 or lies between 0.001 and 0.5, not {self.false_change_rate:g}.",
        )
