"""Entropy and mutual information, in nats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Floats
from pfilters.stats.pairs import PairCounts


def entropy(counts: NDArray[Any]) -> float:
    return float(entropies(counts.astype(float)))


def coincidence(counts: NDArray[Any]) -> float:
    """The probability that two different occurrences are of the same thing. NaN if there are not two."""
    total = float(counts.sum())
    return float(counts @ (counts - 1.0)) / (total * (total - 1)) if total > 1 else np.nan


def mutual_information(pairs: PairCounts) -> float:
    first, second = (np.bincount(side, pairs.counts) for side in (pairs.first, pairs.second))
    return entropy(first) + entropy(second) - entropy(pairs.counts)


def expected_by_chance(table: NDArray[Any]) -> Floats:
    """The counts that a table with these totals would have if its rows and columns were independent."""
    return np.asarray(np.outer(table.sum(axis=1), table.sum(axis=0)) / max(1, table.sum()))


def pmi(observed: NDArray[Any], expected: NDArray[Any], pseudocount: float = 1) -> Floats:
    """Pointwise mutual information. The pseudocount pulls that of rare events toward 0."""
    return np.asarray(np.log((observed + pseudocount) / (expected + pseudocount)))


def common_signs(counts: NDArray[Any]) -> int:
    """How many signs make up 95% of the letters. Unlike the number of signs, it ignores slips and oddities."""
    return int(np.searchsorted(np.sort(counts)[::-1].cumsum(), 0.95 * counts.sum())) + 1


def entropies(weights: Floats) -> Floats:
    """The entropy of each row."""
    shares = weights / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-30)
    return np.asarray(-(shares * np.log(np.maximum(shares, 1e-30))).sum(axis=-1))
