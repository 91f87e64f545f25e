"""The people that a program searches on."""

from experiments.arguments import as_data_settings
from experiments.schema import SearchConfig
from operators.errors import UserError
from routine_ga.bench.trials import Case, make_cases
from routine_ga.days.day import Diary
from routine_ga.days.diaries import make_diaries
from routine_ga.days.settings import DaySettings
from routine_ga.output.terminal import note


def load_cases(config: SearchConfig) -> tuple[list[Case], dict[str, Diary]]:
    """A case for each person with enough days, and everybody's diary by name."""
    try:
        episodes = config.data.episodes()
    except UserError as error:
        raise UserError(as_data_settings(str(error))) from error
    diaries = make_diaries(episodes, DaySettings(config.day_start))
    cases, notes = make_cases(diaries)
    for line in notes:
        note(f"Left out: {line}")
    return cases, {diary.person: diary for diary in diaries}
