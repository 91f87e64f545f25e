"""Cutting two sequences where they correspond."""

from collections.abc import Sequence
from math import floor
from random import random

from rapidfuzz.distance import LCSseq


def aligned_cuts(first: Sequence[int], second: Sequence[int]) -> tuple[slice, slice]:
    """A random stretch of each, from and to the same places in their longest common subsequence or their ends.

    One stretch can be empty, but neither sequence is empty once they are swapped.
    """
    blocks = LCSseq.editops(bytes(first), bytes(second)).as_matching_blocks()  # the last marks both ends
    stop = floor(random() * len(blocks))
    start = floor(random() * (stop + 1)) - 1
    (first_start, second_start, _), (first_stop, second_stop, _) = (
        blocks[start] if start >= 0 else (0, 0, 0),
        blocks[stop],
    )
    return slice(first_start, first_stop), slice(second_start, second_stop)
