import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from operators import Context
from operators.mutations import replace_at_random, replace_weighted

# Days open with 0 (3 of 4) or 1. After 0 come 1 (2 of 3) and 2. Nothing follows 2.
CONTEXT = Context.from_days([[0, 1], [0, 1, 2], [0, 2], [1, 2]])


def fits(mutation, parent, shares):
    seen = Counter(tuple(mutation(CONTEXT, list(parent))[0]) for _ in range(6000))
    assert set(seen) == set(shares)
    return chisquare([seen[child] for child in shares], [6000 * share for share in shares.values()]).pvalue > 0.001


def test_weighted_mutation_follows_start_and_transition_probabilities():
    # Each place has chance 1/2. Place 0: 0 at 3/4, 1 at 1/4. Place 1: 1 at 2/3, 2 at 1/3.
    assert fits(replace_weighted, [0, 0], {(0, 0): 3 / 8, (1, 0): 1 / 8, (0, 1): 1 / 3, (0, 2): 1 / 6})


def test_weighted_mutation_draws_from_the_pool_after_a_dead_end():
    shares = {(0, 2): 3 / 8, (1, 2): 1 / 8, (2, 0): 1 / 6, (2, 1): 1 / 6, (2, 2): 1 / 6}
    assert fits(replace_weighted, [2, 2], shares)


def test_random_mutation_is_uniform_over_places_and_the_pool():
    shares = {(0, 0): 2 / 6, (1, 0): 1 / 6, (2, 0): 1 / 6, (0, 1): 1 / 6, (0, 2): 1 / 6}
    assert fits(replace_at_random, [0, 0], shares)


@pytest.mark.parametrize("mutation", [replace_at_random, replace_weighted])
def test_at_most_one_gene_changes(mutation):
    for _ in range(300):
        parent = random.choices(CONTEXT.pool, k=random.randint(1, 6))
        (child,) = mutation(CONTEXT, list(parent))
        assert sum(old != new for old, new in zip(parent, child, strict=True)) <= 1
