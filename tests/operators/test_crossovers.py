import random
from collections import Counter
from itertools import pairwise

import pytest

from operators.crossovers import maximal_preservation, one_point, shared_gene, two_point


def outcomes(crossover, first, second):
    return {tuple(map(tuple, crossover(list(first), list(second)))) for _ in range(500)}


def test_one_point_cuts_inside_the_shorter_parent():
    # The shorter parent has three genes, so the cut falls after one or two.
    assert outcomes(one_point, [1, 2, 3], [5, 6, 7, 8]) == {((1, 6, 7, 8), (5, 2, 3)), ((1, 2, 7, 8), (5, 6, 3))}


def test_two_point_swaps_a_middle():
    # Two different points from 1, 2 and 3 swap [1:2], [2:3] or [1:3].
    assert outcomes(two_point, [1, 2, 3, 4], [5, 6, 7, 8, 9]) == {
        ((1, 6, 3, 4), (5, 2, 7, 8, 9)),
        ((1, 2, 7, 4), (5, 6, 3, 8, 9)),
        ((1, 6, 7, 4), (5, 2, 3, 8, 9)),
    }


def test_maximal_preservation_removes_one_copy_for_each_gene_of_the_head():
    # Head 1: the receiver less its first 1 is 3 2 1 4. Head 1 2: 3 1 4. Head 1 2 5: 5 is not there to remove.
    children = {first for first, _ in outcomes(maximal_preservation, [1, 2, 5], [3, 1, 2, 1, 4])}
    assert children == {(1, 3, 2, 1, 4), (1, 2, 3, 1, 4), (1, 2, 5, 3, 1, 4)}


def test_shared_gene_cuts_at_activities_that_both_parents_have():
    # From 1 to 3 swaps the middles, from 1 on the whole, and from 3 on the last genes. 2 and 4 are no place to cut.
    assert outcomes(shared_gene, [1, 2, 3, 4], [1, 5, 6, 3, 7]) == {
        ((1, 5, 6, 3, 4), (1, 2, 3, 7)),
        ((1, 5, 6, 3, 7), (1, 2, 3, 4)),
        ((1, 2, 3, 7), (1, 5, 6, 3, 4)),
        ((1, 2, 3, 4), (1, 5, 6, 3, 7)),
    }


def test_shared_gene_makes_no_new_transition():
    for _ in range(300):
        parents = [random.choices(range(6), k=random.randint(1, 12)) for _ in range(2)]
        before = Counter(move for parent in parents for move in pairwise(["start", *parent, "end"]))
        assert Counter(move for child in shared_gene(*parents) for move in pairwise(["start", *child, "end"])) == before


@pytest.mark.parametrize("container", [list, bytearray])
@pytest.mark.parametrize("crossover", [one_point, two_point, maximal_preservation, shared_gene])
def test_any_lengths_give_two_children_in_place(crossover, container):
    for _ in range(300):
        parents = [container(random.choices(range(5), k=random.randint(1, 6))) for _ in range(2)]
        before = [Counter(parent) for parent in parents]
        children = crossover(*parents)
        assert all(child is parent and child for child, parent in zip(children, parents, strict=True))
        if crossover is maximal_preservation:
            assert Counter(children[0]) >= before[1]
            assert Counter(children[1]) >= before[0]
        else:
            assert Counter(children[0]) + Counter(children[1]) == before[0] + before[1]
