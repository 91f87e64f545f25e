import pandas as pd
import pytest

from routine_ga import RoutineFinder, simulate
from routine_ga.simulation.settings import SimulationSettings

AWKWARD_LABELS = {
    "Breakfast": "<script>alert(1)</script>",
    "Lunch": '"><img src=missing.png> & {{ 7 * 7 }}',
    "Dinner": "</title></svg></style>晚饭",
    "Snack": "a_label_that_goes_on_and_on_" * 4,
}
AWKWARD_NAME = 'Zoë <b onclick="x">O\'Neil</b>'


@pytest.fixture(scope="session")
def simulated():
    """Ten weeks of one person, with unusual days and a day on which dinner stops."""
    return simulate(SimulationSettings(people=1, days=70, unusual=0.08, change="no_dinner")).episodes


@pytest.fixture(scope="session")
def finder(simulated):
    return RoutineFinder(jobs=1).fit(simulated)


@pytest.fixture(scope="session")
def awkward(simulated):
    """That person under labels that look like markup, and another of whom there is only one episode."""
    episodes = simulated.astype({"activity": str}).replace({"activity": AWKWARD_LABELS}).assign(person=AWKWARD_NAME)
    return RoutineFinder(jobs=1).fit(pd.concat([episodes, episodes.tail(1).assign(person="New")], ignore_index=True))
