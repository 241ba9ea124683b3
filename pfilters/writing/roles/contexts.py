"""What surrounds each sign in a list of words, as hashes, so that equal strings can be found by sorting."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import SHIFT, SPACE, Codes
from pfilters.core.arrays import Floats, Indices, places_in, starts_of
from pfilters.core.words import WordList

Hashes = NDArray[np.uint64]

BASE = np.uint64(0x9E3779B97F4A7C15)


def mixed(values: Hashes | Codes) -> Hashes:
    """Scramble the bits, so that sums of the results do not collide."""
    bits: Hashes = (values.astype(np.uint64) + np.uint64(SHIFT)) * BASE
    bits = (bits ^ bits >> np.uint64(32)) * BASE
    return bits ^ bits >> np.uint64(29)


def find(known: Hashes, wanted: Hashes) -> Indices:
    """The place of each wanted hash among the sorted known ones, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return np.where(known[places] == wanted, places, -1)


class Side:
    """For each sign in the words, what stands before it in its word or, with `after`, what follows it."""

    def __init__(self, words: WordList, after: bool) -> None:
        self._order = order = slice(None, None, -1 if after else 1)
        self._codes, self._lengths, self._counts = words.codes[order], words.lengths[order], words.counts[order]
        self._places = places_in(self._lengths)
        self.length = self._places[order]

    def sign(self, distance: int) -> Codes:
        """The sign so far away, or SPACE."""
        return np.where(self._places >= distance, np.roll(self._codes, distance), SPACE)[self._order]

    @cached_property
    def _hashes(self) -> tuple[Hashes, Hashes]:
        terms = mixed(mixed(self._codes) + self._places.astype(np.uint64))
        sums, starts = np.cumsum(terms) - terms, starts_of(self._lengths)
        return sums - np.repeat(sums[starts], self._lengths), np.add.reduceat(terms, starts)

    @property
    def string(self) -> Hashes:
        """All that stands on this side."""
        return self._hashes[0][self._order]

    def count_as_word(self) -> Floats:
        """How often that string is a word by itself."""
        order = np.argsort(self._hashes[1])
        return np.append(self._counts[order], 0.0)[find(self._hashes[1][order], self.string)]
