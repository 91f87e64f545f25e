"""Routines as points of the unit cube, for algorithms that were published for real vectors."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from operators import Context

Points: TypeAlias = NDArray[np.float64]
"""A row a routine, with coordinates from 0 to 1."""


class Encoding:
    """The first coordinate gives the length, evenly over the span of the days. Each other gives one step.

    It picks the activity from the cumulative probabilities of those that follow the step before, so any point decodes
    to observed transitions, and a uniform point to a walk on the person's Markov chain.
    """

    def __init__(self, context: Context) -> None:
        self.dimensions = 1 + context.longest
        self._shortest, self._lengths = context.shortest, context.longest - context.shortest + 1
        # One wheel for each activity and a last for the start of the day, with a slot for each observed transition.
        self._wheels = [bytes(sorted(seen)) for seen in (*context.followers, context.openers)]
        self._slots = np.frombuffer(b"".join(self._wheels), np.uint8)
        self._sizes = np.array([len(wheel) for wheel in self._wheels])
        self._offsets = self._sizes.cumsum() - self._sizes

    def decode(self, points: Points) -> list[bytes]:
        inside = points.clip(0, 1 - 1e-12)
        lengths = self._shortest + (inside[:, 0] * self._lengths).astype(np.intp)
        genes = np.zeros((len(points), self.dimensions - 1), np.uint8)
        before = np.full(len(points), len(self._wheels) - 1)
        for step in range(lengths.max(initial=0)):
            spins = (inside[:, step + 1] * self._sizes[before]).astype(np.intp)
            genes[:, step] = before = self._slots[self._offsets[before] + spins]
        return [row[:length].tobytes() for row, length in zip(genes, lengths, strict=True)]

    def encode(self, days: Sequence[bytes]) -> Points:
        """For each real day, a random one of the points that decode to it."""
        points = np.random.random((len(days), self.dimensions))
        for point, day in zip(points, days, strict=True):
            point[0] = (len(day) - self._shortest + point[0]) / self._lengths
            for step, (before, gene) in enumerate(zip((-1, *day), day, strict=False), 1):
                wheel = self._wheels[before]
                point[step] = (wheel.index(gene) + point[step] * wheel.count(gene)) / len(wheel)
        return points
