"""Names for everything that a researcher can replace. Built-ins and plug-ins register alike."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from operators.errors import UserError

Entry = TypeVar("Entry", bound=Callable[..., Any])


class Registry:
    """The functions or classes of one kind, by name. Calling it gives the decorator that adds one."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._entries: dict[str, Callable[..., Any]] = {}

    def __call__(self, name: str, *, compact: bool = False) -> Callable[[Entry], Entry]:
        """Register under `name`. A `compact` operator accepts a `bytearray` for a list, which is faster."""

        def add(entry: Entry) -> Entry:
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


def name_of(entry: object) -> str:
    """The registered name of a function, class or instance, or else the name that Python has for it."""
    return str(getattr(entry, "registered_name", None) or getattr(entry, "__name__", type(entry).__name__))


crossover = Registry("crossover")
mutation = Registry("mutation")
selection = Registry("selection")
selector = Registry("selector")
objective = Registry("objective")
algorithm = Registry("algorithm")
