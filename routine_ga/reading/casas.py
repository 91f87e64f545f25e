"""CASAS sensor lines, some of which mark where an activity begins or ends."""

import re

import pandas as pd

from routine_ga.reading.headers import ENOUGH_NAMES, count_names
from routine_ga.reading.names import HEADINGS
from routine_ga.reading.tables import Table

_DATED = re.compile(r"^[ \t]*\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ \t,T]+\d\d?:\d\d", re.MULTILINE)
_MARKER = re.compile(r'(?:[\s,]+(begin|end)|="(begin|end)")[\s,]*$', re.IGNORECASE)
_HEAD = 20_000


def is_casas(text: str) -> bool:
    """Dated lines with no header above them, and a marker somewhere."""
    first = _DATED.search(text[:_HEAD])
    if first is None:
        return False
    above = text[: first.start()].split("\n")
    headed = any(count_names(re.split(r"[\s,;|]+", line), HEADINGS) >= ENOUGH_NAMES - 1 for line in above)
    return not headed and any(_marker(line) for line in text[: 100 * _HEAD].split("\n"))


def read_casas(text: str, name: str) -> Table:
    """A row for each line; those of a sensor alone have no activity and no marker."""
    rows = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if marker := _marker(line):
            words = re.split(r"[\s,]+", line[: len(line.rstrip()) - len(marker[0])].strip())
            dated = 1 if ":" in words[0] else 2
            label = words[dated + 2 :] or words[dated:][-1:]
            rows[number] = (" ".join(words[:dated]), " ".join(label), marker[1] or marker[2])
        elif line.strip():
            rows[number] = ("", "", "")
    cells = pd.DataFrame(list(rows.values()), list(rows), ["time", "activity", "lifecycle"], dtype="str")
    return Table(name, cells)


def _marker(line: str) -> re.Match[str] | None:
    return _MARKER.search(line.rstrip()[-40:])
