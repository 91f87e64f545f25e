"""Find a person's daily routines in logs of activities of daily living, or in Bluetooth RSSI."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from operators.errors import UserError
    from routine_ga.finder import RoutineFinder
    from routine_ga.reading.log import read_log
    from routine_ga.reading.settings import ReadSettings
    from routine_ga.search.driver import evolve
    from routine_ga.search.settings import SearchSettings
    from routine_ga.search.toolbox import make_toolbox
    from routine_ga.simulation.log import simulate

__all__ = [
    "ReadSettings",
    "RoutineFinder",
    "SearchSettings",
    "UserError",
    "evolve",
    "make_toolbox",
    "read_log",
    "simulate",
]

# Imported on first use: `--help` and search workers would otherwise wait for pandas.
_MODULES = {
    "ReadSettings": "routine_ga.reading.settings",
    "RoutineFinder": "routine_ga.finder",
    "SearchSettings": "routine_ga.search.settings",
    "UserError": "operators.errors",
    "evolve": "routine_ga.search.driver",
    "make_toolbox": "routine_ga.search.toolbox",
    "read_log": "routine_ga.reading.log",
    "simulate": "routine_ga.simulation.log",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'routine_ga' has no attribute '{name}'")
    return getattr(import_module(_MODULES[name]), name)
