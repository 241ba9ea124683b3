"""Views of a text by its distinct words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Alphabet, Word
from pfilters.core.arrays import Counts, Flags, Indices, places_in, starts_of


@dataclass(frozen=True, eq=False)
class WordList:
    """Words with their counts. A word may hold GAP.

    The letters lie end to end. Place i is the point just before letter i, so n letters have n + 1 places.
    """

    codes: NDArray[np.int32]
    lengths: Indices
    counts: Counts

    @staticmethod
    def of(words: Sequence[Word]) -> WordList:
        lengths = np.array([len(word) for word in words], np.intp)
        return WordList(np.fromiter(chain.from_iterable(words), np.int32), lengths, np.ones(len(words), np.int64))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Indices:
        return starts_of(self.lengths)

    @cached_property
    def words(self) -> list[Word]:
        codes = iter(self.codes.tolist())
        return [tuple(islice(codes, length)) for length in self.lengths.tolist()]

    @cached_property
    def edges(self) -> Flags:
        """For each place, whether a word starts or ends there."""
        edges = np.zeros(len(self.codes) + 1, bool)
        edges[self.starts] = edges[-1] = True
        return edges

    def places_of(self, words: Indices) -> Indices:
        """Where the letters of these words lie in `codes`."""
        return np.repeat(self.starts[words], self.lengths[words]) + places_in(self.lengths[words])

    def take(self, which: Indices | Flags | slice) -> WordList:
        words = np.arange(len(self))[which]
        return WordList(self.codes[self.places_of(words)], self.lengths[words], self.counts[words])

    def part(self, start: int, end: int) -> WordList:
        """What lies between two places, which may be inside words."""
        lengths = np.diff(np.append(self.starts, len(self.codes)).clip(start, end))
        return WordList(self.codes[start:end], lengths[lengths > 0], self.counts[lengths > 0])

    def holding(self, wanted: Flags) -> Flags:
        """Which words hold any of these letters. `wanted` has a flag for each of `codes`."""
        return np.logical_or.reduceat(wanted, self.starts) if len(self) else wanted

    def has_gap(self) -> Flags:
        return self.holding(self.codes == GAP)

    def padded(self, filler: int = 0) -> Indices:
        """A column for each word, so that row t has letter t of them all."""
        rows = np.full((len(self), self.lengths.max(initial=0)), filler, np.intp)
        rows[np.arange(rows.shape[1]) < self.lengths[:, None]] = self.codes
        return rows.T

    @cached_property
    def columns(self) -> list[Indices]:
        """For words that are sorted longest first: letter t of each word that has one."""
        return [row[row != SPACE] for row in self.padded(SPACE)]

    def joined(self, separator: int = SPACE) -> NDArray[np.int32]:
        """The words, each followed by the separator."""
        return np.insert(self.codes, self.starts + self.lengths, separator)

    def spelled(self, letters: Alphabet) -> list[str]:
        return letters.spell(self.joined(ROW_END)).split("\n")[:-1]

    def beside_gap(self) -> Flags:
        """For each place, whether a gap is on either side."""
        gaps = self.codes == GAP
        return np.asarray(np.append(gaps, False) | np.append(False, gaps))

    def room(self) -> Indices:
        """For each place, how many letters follow before an edge or a gap."""
        places = np.arange(len(self.codes))
        ends = np.where(self.codes == GAP, places, np.where(self.edges[1:], places + 1, len(places)))
        return np.append(np.minimum.accumulate(ends[::-1])[::-1] - places, 0)


@dataclass(frozen=True, eq=False)
class Vocabulary(WordList):
    """A text's distinct words, by falling count and then by first appearance."""

    tokens: Indices  # for each running word, which of the distinct ones it is
    rows: Indices  # for each running word, its row
