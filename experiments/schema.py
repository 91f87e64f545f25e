"""Hydra's view of the library's settings. The defaults stay in the library's dataclasses."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from hydra.core.config_store import ConfigStore
from omegaconf import MISSING, DictConfig, OmegaConf

from experiments.data import SOURCES
from operators import registry
from operators.binding import parameters_of
from operators.credit import Credit
from operators.errors import require
from routine_ga.days.settings import DaySettings
from routine_ga.parallel import ALL_CORES
from routine_ga.search.catalogue import register_builtins
from routine_ga.search.seeding import check_seed
from routine_ga.search.settings import SearchLimits, SearchSettings


def _operator_parameters() -> dict[str, dict[str, Any]]:
    kinds = (registry.selection, registry.crossover, registry.mutation)
    return {name: found for kind in kinds for name in kind if (found := parameters_of(kind[name]))}


@dataclass
class SearchConfig(SearchLimits):
    """What every program takes. The fields that are `MISSING` are config groups."""

    data: Any = MISSING
    day_start: str = DaySettings.day_start
    algorithm: Any = MISSING
    objective: Any = MISSING
    selector: Any = MISSING
    credit: Credit = field(default_factory=Credit)
    selection: str = str(SearchSettings.selection)
    crossovers: list[str] = field(default_factory=list)
    mutations: list[str] = field(default_factory=list)
    parameters: dict[str, dict[str, Any]] = field(default_factory=_operator_parameters)
    runs: int = 1
    seed: int = 0
    """Of the first run; the others count up from it."""
    jobs: int = ALL_CORES

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.runs >= 1, f"runs must be 1 or more, not {self.runs}.")
        check_seed(self.seed)

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.runs)

    def search_settings(self) -> SearchSettings:
        return SearchSettings(**{each.name: getattr(self, each.name) for each in fields(SearchSettings)})


def store_schemas(program: str, schema: type) -> None:
    """Give Hydra the program's schema, and an option for every registered algorithm, objective and selector."""
    register_builtins()
    store = ConfigStore.instance()
    store.store(f"{program}_schema", _node(schema))
    for name, source in SOURCES.items():
        store.store(f"{name}_schema", _node(source))
    for kind in (registry.algorithm, registry.objective, registry.selector):
        for name in kind:
            store.store(name, _node(kind[name]), group=kind.kind)


def _node(settings: Any) -> DictConfig:
    """A typed node that overrides may change. OmegaConf would lock that of a frozen dataclass."""
    node: DictConfig = OmegaConf.structured(settings if is_dataclass(settings) else dataclass(settings))
    pending = [node]
    while pending:
        each = pending.pop()
        OmegaConf.set_readonly(each, None)
        pending += [each[key] for key in each if not OmegaConf.is_missing(each, key) and OmegaConf.is_dict(each[key])]
    return node
