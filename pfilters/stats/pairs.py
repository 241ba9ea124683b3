"""Counts of pairs: letter bigrams, word bigrams, and letters in their contexts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Counts, Flags, Floats, Indices, Integers, run_starts, sum_by_key
from pfilters.core.frames import Frames


class PairCounts(NamedTuple):
    """An entry for each distinct pair of numbers from 0, sorted."""

    first: Indices
    second: Indices
    counts: Counts

    @classmethod
    def of(cls, first: Integers, second: Integers, weights: Integers | None = None) -> PairCounts:
        size = int(second.max(initial=0)) + 1
        keys = first.astype(np.intp) * size + second
        if weights is None:
            keys.sort()
            starts = run_starts(keys)
            return cls(*np.divmod(keys[starts], size), np.diff(starts, append=len(keys)))
        distinct, counts = sum_by_key(keys, weights)
        return cls(*np.divmod(distinct, size), counts)

    def where(self, kept: Flags) -> PairCounts:
        return PairCounts(self.first[kept], self.second[kept], self.counts[kept])

    def either_order(self) -> PairCounts:
        first, second, counts = self
        return PairCounts.of(np.append(first, second), np.append(second, first), np.append(counts, counts))

    def matrix(self, size: int) -> Floats:
        """First by second. Pairs may be repeated, as they are once their members are replaced by classes."""
        cells = np.bincount(self.first * size + self.second, self.counts, size * size)
        return cells.reshape(size, size).astype(np.float64, copy=False)


def bigrams(codes: Codes, weights: Integers | None = None, distance: int = 1) -> PairCounts:
    """Each code with the one so far after it, leaving out negative codes. `weights` are those of the first."""
    first, second = codes[:-distance], codes[distance:]
    both = (first >= 0) & (second >= 0)
    return PairCounts.of(first[both], second[both], None if weights is None else weights[: len(both)][both])


def letter_bigrams(frames: Frames) -> PairCounts:
    """Neighbours within words."""
    inner = frames.left >= 0
    return PairCounts.of(frames.left[inner], frames.letter[inner], frames.counts[inner])


class ContextCounts:
    """The distinct pairs of a context and a letter. The root of a pair's count is its weight."""

    def __init__(self, contexts: Codes, letters: Codes) -> None:
        self.context, self.letter, counts = PairCounts.of(contexts, letters)
        self.weight = np.sqrt(counts)
        self._group = np.unique(self.context, return_inverse=True)[1]

    def of_others(self, values: Floats) -> Floats:
        """For each pair, the sum of `values` over the other letters in its context."""
        return np.asarray(np.bincount(self._group, values)[self._group] - values)
