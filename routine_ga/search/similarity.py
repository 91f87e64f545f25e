"""How alike two sequences of activities are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist


def accuracies(routines: Sequence[bytes], days: Sequence[bytes]) -> NDArray[np.float64]:
    """For each routine (row) and day: 2 x longest common subsequence / (routine length + day length)."""
    return np.asarray(cdist(routines, days, scorer=Indel.normalized_similarity, dtype=np.float64))
