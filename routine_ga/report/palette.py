"""A colour and a texture for each activity, the same for everybody in a log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from routine_ga.days.day import Diary

COLOURS = ("#2f3b80", "#e8d48a", "#44aa99", "#882255", "#9fd4f0", "#d9772b", "#11632f", "#ffb8c6", "#9b7fc9")
"""Dark, light and medium by turns, after Paul Tol's schemes for colour-blind readers."""
SHADES = 3

TEXTURES = (
    "",
    "M0 7h24",
    "M0 14L24 0",
    "M3 7h6",
    "M0 0L24 14",
    "M0 4.5h24M0 9.5h24",
    "M0 14L24 0M0 0L24 14",
)
"""Strokes on a tile that is 24 minutes wide and one row high."""


@dataclass(frozen=True, order=True)
class Style:
    """Colours of one shade differ in texture, so the first 21 styles stay apart even in grey."""

    number: int

    @property
    def colour(self) -> str:
        return COLOURS[self.number % len(COLOURS)]

    @property
    def texture(self) -> str:
        return TEXTURES[self.number // SHADES % len(TEXTURES)]

    @property
    def ink(self) -> str:
        return "#333" if self.number % SHADES == 1 else "#fff"

    @property
    def paint(self) -> str:
        return f"url(#activity{self.number})" if self.texture else self.colour


Palette = Mapping[str, Style]


def make_palette(diaries: Iterable[Diary]) -> Palette:
    """The plainest styles go to the activities that fill most of the time."""
    minutes: dict[str, float] = {}
    for diary in diaries:
        totals = np.bincount(diary.codes, diary.spans[:, 1] - diary.spans[:, 0], len(diary.labels))
        for label, total in zip(diary.labels, totals.tolist(), strict=True):
            minutes[label] = minutes.get(label, 0) + total
    ranked = sorted(minutes, key=lambda label: (-minutes[label], label))
    return {label: Style(rank % (len(COLOURS) * len(TEXTURES))) for rank, label in enumerate(ranked)}
