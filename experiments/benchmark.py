"""Time the search beside textbook DEAP: `python -m experiments.benchmark data=log data.path=FILE`."""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from io import StringIO
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

import pandas as pd

from experiments.cases import load_cases
from experiments.peers.textbook import textbook_run
from experiments.program import launch
from experiments.run import RunConfig, run
from routine_ga.output.files import write_csv
from routine_ga.output.terminal import say, say_table, with_progress
from routine_ga.search.objectives.markov import Markov


@dataclass
class BenchmarkConfig(RunConfig):
    runs: int = 30


def benchmark(config: BenchmarkConfig, folder: Path) -> None:
    cases, _ = load_cases(config)
    began = perf_counter()
    tasks = [(case, seed) for case in cases for seed in config.seeds]
    results = [
        textbook_run(case.training, config.population, config.generations, seed)
        for case, seed in with_progress(tasks, len(tasks), "Textbook DEAP")
    ]
    rows = [("textbook DEAP", (perf_counter() - began) / len(tasks), *map(mean, zip(*results, strict=True)))]
    for typical in (False, True):
        ours = replace(config, objective=Markov(typical_counts=typical), jobs=1, picture=False)
        _time(replace(ours, runs=1))  # imports and caches
        (few, _), (many, runs) = _time(replace(ours, runs=1)), _time(replace(ours, runs=config.runs + 1))
        rows.append(
            (f"typical_counts={typical}", (many - few) / len(tasks), runs["fitness"].mean(), runs["evaluations"].mean())
        )
    table = pd.DataFrame(rows, columns=["search", "seconds", "fitness", "evaluations"])
    table["speed_up"] = table["seconds"][0] / table["seconds"]
    write_csv(table, folder / "benchmark.csv")
    say_table(list(table.columns), table.round(4).to_numpy())
    say(f"\nSeconds are those of one more run, scoring and saving included. Saved in {folder}")


def _time(config: RunConfig) -> tuple[float, pd.DataFrame]:
    with TemporaryDirectory() as scratch, redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        began = perf_counter()
        run(config, Path(scratch))
        return perf_counter() - began, pd.read_csv(Path(scratch) / "runs.csv")


if __name__ == "__main__":
    launch("benchmark", BenchmarkConfig, benchmark)
