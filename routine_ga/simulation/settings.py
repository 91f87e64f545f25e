"""The size and seed of a simulated log."""

from dataclasses import dataclass, field

from operators.errors import require
from routine_ga.simulation.noise import Noise

MAX_PERSON_DAYS = 1_000_000


@dataclass(frozen=True)
class SimulationSettings:
    people: int = 10
    days: int = 90
    seed: int = 0
    noise: Noise = field(default_factory=Noise)

    def __post_init__(self) -> None:
        require(self.people >= 1 and self.days >= 1, "A simulation needs at least 1 person and 1 day.")
        require(
            self.days <= 3660 and self.people * self.days <= MAX_PERSON_DAYS,
            f"A simulation has at most 3,660 days, and {MAX_PERSON_DAYS:,} over all its people.",
        )
