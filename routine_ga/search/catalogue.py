"""Fill the registry with the algorithms and objectives that ship."""

from importlib import import_module
from pkgutil import iter_modules

from routine_ga.search import algorithms, objectives


def register_builtins() -> None:
    for package in (algorithms, objectives):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
