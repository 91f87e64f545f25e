import os
import random
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _seed():
    random.seed(0)


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets, which the project may not pass on."""
    folder = os.environ.get("ROUTINE_GA_DATA")
    if not folder:
        pytest.skip("set ROUTINE_GA_DATA to run the checks on real homes")
    return Path(folder)


@pytest.fixture
def program(tmp_path):
    """Run `python -m experiments.<name>` in a scratch folder. Its output goes to `out` there."""

    def run(name, *settings, out="out", env=None):
        return subprocess.run(
            [sys.executable, "-m", f"experiments.{name}", *settings, f"hydra.run.dir={out}", f"hydra.sweep.dir={out}"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            env=os.environ | (env or {}),
        )

    return run


@pytest.fixture
def write_days(tmp_path):
    """Write a tidy log from 6 January 2025. A day is a list of (start, end, activity), in hours after its midnight."""
    import pandas as pd

    def write(days, name="home.csv"):
        first = pd.Timestamp("2025-01-06")
        rows = [
            (*(first + pd.Timedelta(days=number, minutes=round(hours * 60)) for hours in (start, end)), activity)
            for number, day in enumerate(days)
            for start, end, activity in day
        ]
        pd.DataFrame(rows, columns=["start", "end", "activity"]).to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return write


@pytest.fixture
def cli(tmp_path):
    """Run `routine-ga` in a scratch folder."""

    def run(*arguments):
        command = [sys.executable, "-m", "routine_ga", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, encoding="utf-8")

    return run
