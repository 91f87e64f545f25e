"""What ships in the registry, and what each kind of entry must be."""

from dataclasses import fields
from importlib import import_module
from inspect import isabstract, signature
from pkgutil import iter_modules

from operators import registry
from operators.errors import UserError, require
from operators.selectors import Selector
from routine_ga.search import algorithms, objectives
from routine_ga.search.algorithms.base import Algorithm
from routine_ga.search.objectives.base import Objective

BASES = {registry.algorithm: Algorithm, registry.objective: Objective, registry.selector: Selector}
"""The kinds that are classes. The others are functions."""


def register_builtins() -> None:
    for package in (algorithms, objectives):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def check_kinds() -> None:
    """Refuse an entry that cannot be what it is registered as."""
    for kind, base in BASES.items():
        for name in kind:
            entry = kind[name]
            require(
                isinstance(entry, type) and issubclass(entry, base) and not isabstract(entry),
                f"The {kind.kind} '{name}' must be a subclass of {base.__module__}.{base.__name__} "
                f"that defines {', '.join(sorted(base.__abstractmethods__))}.",
            )
            try:
                signature(entry).bind(**{each.name: None for each in fields(entry) if each.init})  # type: ignore[arg-type]
            except TypeError as error:
                raise UserError(
                    f"The {kind.kind} '{name}' has an __init__ that does not fit its settings. "
                    "Write them as class attributes, such as `rate = 0.1`, and leave __init__ out."
                ) from error


def is_builtin(entry: object) -> bool:
    return entry.__module__.partition(".")[0] in ("operators", "routine_ga")
