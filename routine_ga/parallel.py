"""Spread independent tasks over processes with joblib."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import TypeVar

from operators.errors import require

Task = TypeVar("Task")
Result = TypeVar("Result")

ALL_CORES = -1
WORKER_START_SECONDS = 1.0
"""Work shorter than this ends before new processes would have paid for themselves."""


def fan_out(function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int = ALL_CORES) -> Iterator[Result]:
    """`function` of each task, in order. With all cores allowed, workers start only if the work is long enough."""
    require(jobs == ALL_CORES or jobs >= 1, f"jobs must be 1 or more, or -1 for all cores, not {jobs}.")
    done, spent = 0, 0.0
    while done < len(tasks) and (jobs == 1 or (jobs == ALL_CORES and _is_short(spent, done, len(tasks) - done))):
        began = perf_counter()
        result = function(tasks[done])
        done, spent = done + 1, spent + perf_counter() - began
        yield result
    if done < len(tasks):
        from joblib import Parallel, delayed

        yield from Parallel(jobs, return_as="generator")(delayed(function)(task) for task in tasks[done:])


def _is_short(spent: float, done: int, left: int) -> bool:
    return done == 0 or left == 1 or spent / done * left < WORKER_START_SECONDS
