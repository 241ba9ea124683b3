"""Telling whether two spans of a text are the same, however long they are."""

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Indices, Integers
from pfilters.core.words import WordList

HASH_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse


class Spellings:
    """A rolling hash (Karp & Rabin 1987) of every span. Each gap differs from every other."""

    def __init__(self, codes: Integers) -> None:
        powers, self._inverses = (
            np.full(len(codes), base, np.uint64).cumprod() for base in (HASH_BASE, pow(HASH_BASE, -1, 2**64))
        )
        symbols = np.where(codes == GAP, 2**32 + np.arange(len(codes)), codes + 1).astype(np.uint64)
        self._so_far = np.append(np.uint64(0), np.cumsum(symbols * powers))

    def numbers(self, starts: Indices, ends: Indices) -> Indices:
        """From 0, and the same for spans that are."""
        hashes = (self._so_far[ends] - self._so_far[starts]) * self._inverses[starts]
        return np.unique(hashes, return_inverse=True)[1]


def originals(words: WordList, reach: int) -> Indices:
    """For each place, the first that has the same letters so far on both sides. Copies are no new evidence."""
    places, starts = np.arange(len(words.edges)), np.flatnonzero(words.room() >= 2 * reach)
    passages = Spellings(words.codes).numbers(starts, starts + 2 * reach)
    first = np.full(len(starts), len(places))
    np.minimum.at(first, passages, starts)
    places[starts + reach] = first[passages] + reach
    return places
