"""DEAP's individual and fitness, as module-level classes: those of `deap.creator` do not survive joblib."""

from collections.abc import Iterable

from deap import base


class Fitness(base.Fitness):  # type: ignore[misc]
    """One score, to be maximised."""

    weights = (1.0,)

    def __init__(self, values: tuple[float, ...] = ()) -> None:
        self.wvalues = values  # DEAP's own checks the weights each time, which is most of an individual's cost


class Individual(list[int]):
    """A routine as a list of activity codes (equation 1)."""

    def __init__(self, genes: Iterable[int] = (), values: tuple[float, ...] = ()) -> None:
        self.extend(genes)
        self.fitness = Fitness(values)


def clone(individual: Individual) -> Individual:
    """What `copy.deepcopy` gives, without visiting each gene."""
    return Individual(individual, individual.fitness.wvalues)


def freeze(genes: Iterable[int]) -> bytes:
    """Any sequence of genes as `bytes`. Without the `list`, an array or a number would pass as raw memory."""
    return bytes(list(genes))
