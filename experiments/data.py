"""The `data` group: where a program's episodes come from."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from operators.errors import UserError
from routine_ga.output.terminal import note
from routine_ga.simulation.settings import SimulationSettings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class SimulatedData(SimulationSettings):
    def episodes(self) -> "pd.DataFrame":
        from routine_ga.simulation.log import simulate

        note(f"Data: {self.people} simulated people over {self.days} days. For your own, add data=log data.path=FILE.")
        return simulate(self).episodes


@dataclass(frozen=True)
class LogData:
    path: str | None = None

    def episodes(self) -> "pd.DataFrame":
        from routine_ga.reading.log import read_log

        if self.path is None:
            raise UserError("data=log needs a file. Add data.path=FILE.")
        log = read_log(self.path)
        for line in log.notes:
            note(line)
        return log.episodes


SOURCES = {"simulated": SimulatedData, "log": LogData}
