"""Names for everything that a researcher can replace. Built-ins and plug-ins register alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from operators.errors import UserError, require

Entry = TypeVar("Entry", bound=Callable[..., Any])


class Registry:
    """The functions or classes of one kind, by name. Calling it gives the decorator that adds one."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._entries: dict[str, Callable[..., Any]] = {}

    def __call__(self, name: str, *, compact: bool = False) -> Callable[[Entry], Entry]:
        """Register under `name`. A `compact` operator accepts a `bytearray` for a list, which is faster."""
        require(
            isinstance(name, str) and name.isascii() and name.replace("-", "_").isidentifier(),
            f'Name each {self.kind} with letters, digits and underscores, as in @registry.{self.kind}("my_name").',
        )

        def add(entry: Entry) -> Entry:
            holder = _origin(self._entries.get(name, entry))
            require(holder == _origin(entry), f"The {self.kind} name '{name}' is taken by {holder}. Choose another.")
            if isinstance(entry, type):
                _make_dataclass(entry)
            entry.registered_name = name  # type: ignore[attr-defined]
            entry.compact = compact  # type: ignore[attr-defined]
            self._entries[name] = entry
            return entry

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


def _origin(entry: Callable[..., Any]) -> str:
    """The same for a definition that runs again, as a notebook's cell does."""
    return f"{entry.__module__}.{getattr(entry, '__qualname__', type(entry).__name__)}"


def _make_dataclass(entry: type) -> None:
    """A class's annotated attributes are its settings, with or without `@dataclass`."""
    if "__dataclass_fields__" not in vars(entry):
        inherited = getattr(entry, "__dataclass_params__", None)
        dataclass(frozen=bool(inherited and inherited.frozen))(entry)


def name_of(entry: object) -> str:
    """The registered name of a function, class or instance, or else the name that Python has for it."""
    return str(getattr(entry, "registered_name", None) or getattr(entry, "__name__", type(entry).__name__))


crossover = Registry("crossover")
mutation = Registry("mutation")
selection = Registry("selection")
selector = Registry("selector")
objective = Registry("objective")
algorithm = Registry("algorithm")
KINDS = (crossover, mutation, selection, selector, objective, algorithm)
