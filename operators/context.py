"""What an operator may know about the person whose routine is sought."""

from collections.abc import Iterable, MutableSequence, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self, TypeAlias

from operators.errors import require

Genes: TypeAlias = MutableSequence[int]
"""A routine as an operator sees it: one gene, the code of an activity, for each step."""

MAX_ACTIVITIES = 255
"""A gene is one byte, and objectives may use the last value as a separator."""


@dataclass(frozen=True, slots=True)
class Context:
    """A person's training days, read-only. Each `bytes` is a sequence of genes."""

    days: tuple[bytes, ...]
    pool: bytes
    """Every activity that occurs, once."""
    openers: bytes
    """The first activity of each day."""
    followers: tuple[bytes, ...]
    """By activity, what came next each time; the pool if nothing ever did. A uniform draw follows equation 7."""
    shortest: int
    longest: int

    @classmethod
    def from_days(cls, days: Iterable[Sequence[int]]) -> Self:
        frozen = tuple(bytes(list(day)) for day in days)
        require(bool(frozen) and all(frozen), "A search needs at least one day, and an activity on every day.")
        pool = bytes(sorted(set(b"".join(frozen))))
        require(pool[-1] < MAX_ACTIVITIES, f"Genes must lie between 0 and {MAX_ACTIVITIES - 1}.")
        followers = [bytearray() for _ in range(pool[-1] + 1)]
        for day in frozen:
            for activity, following in pairwise(day):
                followers[activity].append(following)
        return cls(
            days=frozen,
            pool=pool,
            openers=bytes(day[0] for day in frozen),
            followers=tuple(bytes(seen) or pool for seen in followers),
            shortest=min(map(len, frozen)),
            longest=max(map(len, frozen)),
        )
