"""The best few routines that clearly differ. A final population holds only one or two sequences."""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from routine_ga.search.similarity import accuracies


def best_distinct(scored: Mapping[bytes, float], count: int, likeness: float) -> list[bytes]:
    """Best first, up to `count` routines that are at most `likeness` alike. Only the first can be invalid."""
    routines, scores = list(scored), np.fromiter(scored.values(), float, len(scored))
    kept = [routines[scores.argmax()]]
    while len(kept) < count:
        left = (scores > 0) & (accuracies(kept[-1:], routines)[0] <= likeness + 1e-12)
        if not left.any():
            break
        routines, scores = list(compress(routines, left.tolist())), scores[left]
        kept.append(routines[scores.argmax()])
    return kept
