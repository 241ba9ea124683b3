"""What a text shows about each string that it repeats. Nothing here depends on what a letter is.

A string is likely to end a unit if its branching entropy is high (Harris 1955), and more so if that entropy rises
with its last letter (Jin & Tanaka-Ishii 2006).
"""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Flags, Floats, Indices
from pfilters.core.words import WordList
from pfilters.morphemes.eigenvectors import letter_eigenvector
from pfilters.stats.copies import originals
from pfilters.stats.information import pmi
from pfilters.stats.repeats import repeated_strings

LONGEST_UNIT = 20  # a longer unit can be found, but its other occurrences do not speak for it


class StringStatistics:
    """`strings[length, start]` numbers the repeated strings, shortest first. Number 0 is any that occurs once."""

    def __init__(self, words: WordList) -> None:
        self.words = words
        self.places = np.arange(len(words.edges))
        self.strings = np.zeros((LONGEST_UNIT + 2, len(self.places)), np.int32)
        sizes, starts = [1], [np.zeros(1, np.intp)]
        found = islice(repeated_strings(words, np.ones(len(words.codes), np.int64)), LONGEST_UNIT + 1)
        totals: list[Floats] = [np.ones(1)]
        for length, (numbers, counts) in enumerate(found, 1):
            self.strings[length] = numbers + (numbers > 0) * np.int32(sum(sizes) - 1)
            somewhere = np.zeros(len(counts), np.intp)
            somewhere[numbers] = self.places
            sizes.append(len(counts) - 1)
            starts.append(somewhere[1:])
            totals.append(counts[1:])
        self.lengths, self._starts = np.repeat(np.arange(len(sizes)), sizes), np.concatenate(starts)
        self.originals = originals(words, LONGEST_UNIT)
        self.is_original: Flags = self.originals == self.places
        copies = self.total(self.strings[:, ~self.is_original])
        self.counts = np.maximum(np.concatenate(totals, dtype=np.float32) - copies, 1)
        self.log_counts = np.log(self.counts)
        self.size = max(int(np.count_nonzero(self.is_original[:-1] & (words.codes != GAP))), 1)
        self.letter_entropy = np.log(self.size) - self.log_counts[self.strings[1, :-1]].mean()
        self.vocalic = np.append(letter_eigenvector(words, alternating=True), np.float32(0))
        repeats = np.repeat(words.counts, words.lengths)  # how often the row or word occurs that a place is in
        self.log_repeats = np.log(np.append(repeats / np.median(repeats), 1), dtype=np.float32)
        self.entropy_after, self.rise_after = self._branching_entropy(after=True)
        self.entropy_before, self.rise_before = self._branching_entropy(after=False)
        self.at_start, self.at_end = (self._pmi_with_edges(after) for after in (False, True))

    def frame(self, before: int, after: int) -> Indices:
        """For each place, the string made of so many letters before it and after it."""
        return np.asarray(np.roll(self.strings[before + after], before), np.intp)

    def total(self, strings: NDArray[Any], values: NDArray[Any] | None = None) -> Floats:
        """For each string, the sum of the values at these occurrences."""
        totals = np.bincount(strings.ravel(), values, len(self.lengths)).astype(np.float32)
        totals[0] = 0
        return totals

    def _meeting(self, places: Indices, after: bool) -> Floats:
        """For each string, how often one of these places comes right after it, or right before it."""
        lengths = np.arange(len(self.strings))[:, None]
        return self.total(self.strings[lengths, (places - lengths).clip(-1)] if after else self.strings[:, places])

    def _pmi_with_edges(self, after: bool) -> Floats:
        """These cuts are certain. A suffix never starts a row, and a prefix never ends one, but a word may do both."""
        edges = np.flatnonzero(self.words.edges)
        expected = self.counts * np.float32(len(edges) / len(self.places))
        # Word order alone can keep a word from the edges, so absence counts only so far.
        return np.maximum(pmi(self._meeting(edges, after), expected), -1)

    def _branching_entropy(self, after: bool) -> tuple[Floats, Floats]:
        """For each string, the entropy of the next letter on one side, and how unusually that entropy has risen.

        Every edge counts as a different neighbour, and a gap as none.
        """
        shorter = self.strings[(self.lengths - 1).clip(0), self._starts + (not after)]
        gaps = np.flatnonzero(self.words.codes == GAP) + (not after)
        seen = np.maximum(self.counts - self._meeting(gaps, after), 1)
        entropy = np.maximum(np.log(seen) - self.total(shorter, self.counts * self.log_counts) / seen, 0)
        rise = entropy - np.where(self.lengths == 1, np.float32(self.letter_entropy), entropy[shorter])
        weights = self.counts * (self.counts > 1)
        usual = np.bincount(self.lengths, rise * weights) / np.maximum(np.bincount(self.lengths, weights), 1)
        return entropy, np.where(self.counts > 1, rise - usual[self.lengths], 0).astype(np.float32)
