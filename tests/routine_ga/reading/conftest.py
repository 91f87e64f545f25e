import textwrap

import pytest

from routine_ga import read_log
from routine_ga.reading.settings import ReadSettings


@pytest.fixture
def save(tmp_path):
    """Save indented text, or bytes, under a name."""

    def write(content, name="home.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode(encoding)
        path.write_bytes(content)
        return path

    return write


@pytest.fixture
def read(save):
    """Read text as a log, with settings as keywords."""
    return lambda content, **settings: read_log(save(content), ReadSettings(**settings))
