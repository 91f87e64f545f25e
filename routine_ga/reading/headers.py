"""Find the header among a file's first rows."""

import re
import unicodedata
from collections.abc import Collection, Sequence

SEARCHED_ROWS = 500
ENOUGH_NAMES = 3
"""The first row made mostly of this many known names is the header, whatever a summary further down holds."""

FORMULA_GUARD = r"^'([=+\-@])"
"""The apostrophe that keeps a spreadsheet from running a cell, and what follows it."""
INVISIBLE = "[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
"""Marks of direction and spaces of no width, which come along with pasted text."""
CLOCK = re.compile(r"\d:\d\d")


def heading_key(heading: object) -> str:
    """A heading without case, accents, spaces, punctuation or a remark in brackets: 'Start_Time (h)' is 'starttime'."""
    plain = re.sub(r"(?<=.)[(\[][^()\[\]]*[)\]]\s*$", "", str(heading))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", plain).casefold()))


def count_names(row: Sequence[str], names: Collection[str]) -> int:
    if any(CLOCK.search(cell) for cell in row):
        return 0
    return len({key for cell in row if len(cell) < 200 and (key := heading_key(cell)) in names})


def find_header(rows: Sequence[Sequence[str]], names: Collection[str]) -> tuple[int, tuple[int, int]]:
    """The header's place and its merit. With no known name, the first of the widest rows, for the caller to show."""
    best, merit = 0, (0, 0)
    for place, row in enumerate(rows[:SEARCHED_ROWS]):
        width = sum(bool(cell.strip()) for cell in row)
        own = (count_names(row, names) if width > 1 else 0, width)
        if own[0] >= ENOUGH_NAMES and own[0] > width / 2:
            return place, own
        if own > merit:
            best, merit = place, own
    return best, merit


def distinct_headings(row: Sequence[object]) -> list[str]:
    """A name for every column: 'column 3' where there is none, 'time (2)' for a second 'time'."""
    headings: dict[str, None] = {}
    for number, cell in enumerate(row, start=1):
        heading = re.sub(FORMULA_GUARD, r"\1", " ".join(str(cell).split())) or f"column {number}"
        headings[f"{heading} ({number})" if heading in headings else heading] = None
    return list(headings)
