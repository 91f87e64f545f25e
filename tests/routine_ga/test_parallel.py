import os
import socket
from time import sleep

import pytest

from routine_ga import UserError, parallel
from routine_ga.parallel import fan_out
from routine_ga.workers import cluster


def test_short_work_stays_in_this_process():
    assert list(fan_out(lambda task: (task, os.getpid()), range(5))) == [(task, os.getpid()) for task in range(5)]


@pytest.mark.parametrize("jobs", [2, parallel.ALL_CORES])
def test_two_long_tasks_run_side_by_side_and_come_back_in_order(tmp_path, jobs):
    def meet(task):
        (tmp_path / task).touch()
        for _ in range(1200):
            if (tmp_path / "second").exists():
                return task
            sleep(0.05)
        return "waited in vain"

    assert list(fan_out(meet, ["first", "second"], jobs)) == ["first", "second"]


def test_a_dead_worker_gets_a_short_message():
    with pytest.raises(UserError, match="worker process died"):
        list(fan_out(os._exit, [1, 1], jobs=2))


def test_an_absent_scheduler_gets_a_short_message(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match="No Dask scheduler answers"):
            list(fan_out(abs, [1], scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))
