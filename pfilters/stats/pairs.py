"""Counts of pairs: letter bigrams, word bigrams, and letters in their contexts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Counts, Flags, Floats, Groups, Indices, Integers, distinct, run_starts, sum_by_key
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
    """The distinct pairs of a letter and a context. The root of a pair's count is its weight.

    The methods take a value for each pair along the last axis, and may have other axes before it.
    """

    def __init__(self, letters: Codes, contexts: Codes, counts: Counts, size: int) -> None:
        self.letter, self.context, counts = PairCounts.of(letters, contexts, counts)
        self.weight = np.sqrt(counts, dtype=np.float32)
        self.by_letter = Groups(self.letter, size).sum
        known = distinct(self.context)
        self._group = known.searchsorted(self.context)
        self._by_context = Groups(self._group, len(known)).sum

    def of_others(self, values: Floats) -> Floats:
        """For each pair, the sum of `values` over the other letters in its context."""
        return np.asarray(self._by_context(values).take(self._group, axis=-1) - values)
