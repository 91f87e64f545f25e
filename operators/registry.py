"""Names for everything that a researcher can replace. Built-ins and plug-ins register alike."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, update_wrapper
from inspect import get_annotations
from typing import Any, TypeVar

from operators.errors import UserError, require

Entry = TypeVar("Entry", bound=Callable[..., Any])


class Registry:
    """The functions or classes of one kind, by name. Calling it gives the decorator that adds one."""

    def __init__(self, kind: str, arity: int = 0) -> None:
        self.kind = kind
        self.arity = arity
        """How many arguments DEAP calls an operator of this kind with."""
        self._entries: dict[str, Callable[..., Any]] = {}

    def __call__(self, name: str, *, compact: bool = False) -> Callable[[Entry], Entry]:
        """Register under `name`. A `compact` operator accepts a `bytearray` for a list, which is faster."""
        require(
            isinstance(name, str) and name.isascii() and name.replace("-", "_").isidentifier(),
            f'Name each {self.kind} with letters, digits and underscores, as in @registry.{self.kind}("my_name").',
        )
        module = sys._getframe(1).f_globals.get("__name__", "")

        def add(definition: Entry) -> Entry:
            entry = definition if isinstance(definition, type) else _own_function(definition, module)
            holder = _origin(self._entries.get(name, entry))
            require(holder == _origin(entry), f"The {self.kind} name '{name}' is taken by {holder}. Choose another.")
            if isinstance(entry, type):
                _make_dataclass(entry)
            entry.registered_name = name  # type: ignore[attr-defined]
            entry.compact = compact  # type: ignore[attr-defined]
            self._entries[name] = entry
            return definition

        return add

    def __getitem__(self, name: str) -> Callable[..., Any]:
        if name not in self._entries:
            raise UserError(f"There is no {self.kind} '{name}'. Choose from: {', '.join(self)}.")
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._entries))

    def forget(self, module: str) -> None:
        """Drop what `module` has registered."""
        self._entries = {name: entry for name, entry in self._entries.items() if entry.__module__ != module}


def _own_function(function: Callable[..., Any], module: str) -> Callable[..., Any]:
    """The function, or a stand-in to bear the name if it is another module's, as DEAP's are, or has a name already."""
    if function.__module__ == module and not hasattr(function, "registered_name"):
        return function
    stand_in = update_wrapper(partial(function), function)
    stand_in.__module__ = module
    return stand_in


def _origin(entry: Callable[..., Any]) -> str:
    """The same for a definition that runs again, as a notebook's cell does."""
    return f"{entry.__module__}.{getattr(entry, '__qualname__', type(entry).__name__)}"


def _make_dataclass(entry: type) -> None:
    """A class's attributes are its settings, with or without `@dataclass` and annotations."""
    if "__dataclass_fields__" in vars(entry):
        return
    # Left without an annotation, a new default for an inherited setting would be ignored.
    hints = {key: hint for base in reversed(entry.__mro__) for key, hint in get_annotations(base).items()}
    plain = {
        key: hints.get(key, Any)
        for key, value in vars(entry).items()
        if isinstance(value, int | float | str) and not key.startswith("_") and "__init__" not in vars(entry)
    }
    entry.__annotations__ = get_annotations(entry) | plain
    inherited = getattr(entry, "__dataclass_params__", None)
    dataclass(frozen=bool(inherited and inherited.frozen))(entry)


def name_of(entry: object) -> str:
    """The registered name of a function, class or instance, or else the name that Python has for it."""
    return str(getattr(entry, "registered_name", None) or getattr(entry, "__name__", type(entry).__name__))


crossover = Registry("crossover", arity=2)
mutation = Registry("mutation", arity=1)
selection = Registry("selection", arity=2)
selector = Registry("selector")
objective = Registry("objective")
algorithm = Registry("algorithm")
KINDS = (crossover, mutation, selection, selector, objective, algorithm)
