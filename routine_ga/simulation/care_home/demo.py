"""Ready files for `analyze` and `locate`, and the truth about them."""

from pathlib import Path

import pandas as pd

from routine_ga.days.settings import format_clock
from routine_ga.output.files import write_csv, write_text
from routine_ga.simulation.care_home.home import simulate_care_home
from routine_ga.simulation.care_home.settings import CareHomeSettings
from routine_ga.simulation.log import Simulation, simulate
from routine_ga.simulation.settings import SimulationSettings


def write_demo(log_settings: SimulationSettings, home_settings: CareHomeSettings, folder: Path) -> None:
    log, home = simulate(log_settings), simulate_care_home(home_settings)
    write_csv(log.episodes[["person", "start", "end", "activity"]], folder / "log.csv")
    write_csv(log.days, folder / "truth_days.csv")
    write_csv(_planted_routines(log), folder / "truth_routines.csv")
    write_csv(home.readings, folder / "readings.csv")
    write_csv(home.radio_map, folder / "radio_map.csv")
    write_text(home.site_text, folder / "site.yaml")
    write_csv(home.truth, folder / "truth_stays.csv")


def _planted_routines(log: Simulation) -> pd.DataFrame:
    steps = [
        (person, day_type, format_clock(step.start), step.activity)
        for person, routines in log.routines.items()
        for day_type, routine in enumerate(routines)
        for step in routine.steps
    ]
    return pd.DataFrame(steps, columns=["person", "day_type", "start", "activity"])
