"""Other names for labels: from a legend above the header, and from the user's mapping file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from operators.errors import UserError, require
from routine_ga.reading.tables import as_labels, read_tables

IGNORE = "ignore"
MAX_MAPPING_BYTES = 5_000_000

_LEGEND_LINE = re.compile(r"""[\s"]*(\d+)\s*[:=,;\t]\s*['"]*([^\W\d].*?)['"\s,;]*""")


def find_legend(lines: Sequence[str]) -> dict[str, str]:
    """The names in lines such as 4: 'use toilet'."""
    return {match[1]: match[2] for line in lines if (match := _LEGEND_LINE.fullmatch(line[:200]))}


def read_mapping(path: str | Path) -> dict[str, str]:
    """The new name of each label, by its casefolded old one; "" for a label to ignore."""
    table = read_tables(Path(path), ("from", "to"), MAX_MAPPING_BYTES)[0]
    old, new = table.find("from"), table.find("to")
    if old is None or new is None:
        raise UserError(f"{table.name} needs the header from,to and then rows such as Toileting,Toilet or Idle,ignore.")
    mapping: dict[str, str] = {}
    for line, label, name in zip(table.rows.index, as_labels(table.rows[old]), as_labels(table.rows[new]), strict=True):
        require(
            bool(label and name) and line not in table.too_long,
            f"{table.name} line {line} needs two values: a label, and its new name or the word {IGNORE}.",
        )
        name = "" if name.casefold() == IGNORE else name
        require(
            mapping.setdefault(label.casefold(), name) == name,
            f"{table.name} line {line} gives '{label}' a second new name. Keep one.",
        )
    return mapping


def rename(labels: pd.Series, mapping: Mapping[str, str]) -> pd.Series:
    """Categorical labels under their new names. A new name is not looked up again."""
    places, names = pd.factorize(pd.Index([mapping.get(old.casefold(), old) for old in labels.cat.categories]))
    return pd.Series(pd.Categorical.from_codes(places[labels.cat.codes], names), labels.index)
