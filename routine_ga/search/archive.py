"""The best few routines that clearly differ. A final population holds only one or two sequences."""

from collections.abc import Mapping
from itertools import compress

from routine_ga.search.similarity import accuracies


def best_distinct(scores: Mapping[bytes, float], count: int, likeness: float) -> list[bytes]:
    """Best first, up to `count` routines that are at most `likeness` alike. Only the first can be invalid."""
    kept = [max(scores, key=scores.__getitem__)]
    candidates = [routine for routine, score in scores.items() if score > 0] if count > 1 else []
    while len(kept) < count and candidates:
        different = accuracies(kept[-1:], candidates)[0] <= likeness + 1e-12
        candidates = list(compress(candidates, different.tolist()))
        if candidates:
            kept.append(max(candidates, key=scores.__getitem__))
    return kept
