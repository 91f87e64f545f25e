"""The command line as people type it, put into Hydra's grammar."""

import os
import re
from dataclasses import fields
from typing import Any, get_origin


def named_plugins(arguments: list[str]) -> list[str]:
    """They are needed before Hydra starts, since they add to its groups."""
    pairs = (argument.partition("=") for argument in arguments)
    return [name for key, _, value in pairs if key.lstrip("+") == "plugins" for name in _items(value)]


def for_hydra(arguments: list[str], schema: Any) -> list[str]:
    """Quote the names of files, and let a list go without its brackets."""
    lists = {each.name for each in fields(schema) if get_origin(each.type) is list}
    sweeping = bool({"-m", "--multirun"} & set(arguments))
    rewritten = []
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if equals and key.lstrip("+") == "plugins":
            key, value = "plugins", f"[{','.join(map(_quoted, named_plugins(arguments)))}]"
        elif equals and key in lists and not re.search(r"[\[(]", value):
            value = f"[{value.replace(',', '],[') if sweeping else value}]"
        elif not re.fullmatch(r"[\w./-]*", value, re.ASCII) and os.path.exists(value):  # noqa: PTH110
            value = _quoted(value)
        rewritten.append(key + equals + value)
    return rewritten


def _items(value: str) -> list[str]:
    if os.path.exists(value):  # noqa: PTH110
        return [value]
    return [item.strip(" []'\"") for item in re.findall(r"""'[^']*'|"[^"]*"|[^,\[\]]+""", value) if item.strip()]


def _quoted(path: str) -> str:
    """Hydra's grammar trips on commas, brackets and accents."""
    escaped = path.replace("'", "\\'").replace("${", "\\${")
    return f"'{escaped}'"
