"""The default classifier: extra trees, most of which are asked only when the first few disagree."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier

FIRST_TREES, MORE_TREES = 12, 48
AGREED = 0.75
LEAF, MOST_TRIED = 3, 8
"""The fewest examples in a leaf, and the most features that a split chooses from."""
SHARE = 0.25
"""Of the examples, for each tree. They hold many near copies, and smaller trees are quicker."""


class Forest:
    def fit(self, examples: NDArray[Any], rooms: NDArray[Any]) -> Self:
        tried = min(examples.shape[1] // 2, MOST_TRIED)
        growth = {"min_samples_leaf": LEAF, "max_features": tried, "bootstrap": True, "max_samples": SHARE}
        self._first, self._more = (
            ExtraTreesClassifier(trees, random_state=seed, **growth).fit(examples, rooms)
            for seed, trees in enumerate((FIRST_TREES, MORE_TREES))
        )
        self.classes_ = self._first.classes_
        return self

    def predict_proba(self, examples: NDArray[Any]) -> NDArray[np.float64]:
        probabilities = np.asarray(self._first.predict_proba(examples))
        if (unsure := probabilities.max(axis=1) < AGREED).any():
            votes = FIRST_TREES * probabilities[unsure] + MORE_TREES * self._more.predict_proba(examples[unsure])
            probabilities[unsure] = votes / (FIRST_TREES + MORE_TREES)
        return probabilities
