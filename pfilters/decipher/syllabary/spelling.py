"""The ways in which a syllabary might spell the words of an alphabet.

Each letter either gets a sign or does not. A vowel's sign stands for it together with the letter before it. A
consonant has a sign of its own only if the script so chooses, as in ko-no-so for Knossos. The end of a word is a
place too, and may get a sign for an ending that the known word lacks.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pfilters.core.alphabet import SPACE, Word
from pfilters.core.arrays import Flags, Floats, Indices, starts_of
from pfilters.core.words import WordList

# The kinds of place, with the probability of a sign there before anything is learned.
KINDS = {
    "vowel": 0.99,
    "last vowel": 0.97,
    "vowel after a vowel": 0.7,
    "vowel between vowels": 0.4,
    "consonant before a vowel": 0.01,
    "consonant before a consonant": 0.4,
    "last consonant": 0.3,
    "end": 0.01,
}
PSEUDOCOUNT = 3


class Spellings(NamedTuple):
    """Spellings of one length, in the order of their words."""

    words: Indices
    places: Indices  # signs by spellings: which places get the signs
    probabilities: Floats  # given the word


class Places:
    """Every letter of some words, and the end of each."""

    def __init__(self, words: WordList, is_vowel: Flags) -> None:
        edge = len(is_vowel)
        codes = np.where(words.joined() == SPACE, edge, words.joined())
        self.words = np.repeat(np.arange(len(words)), words.lengths + 1)
        self.lengths = words.lengths + 1
        before, after = np.roll(codes, 1), np.roll(codes, -1)
        vowel, vowel_before, vowel_after = (np.append(is_vowel, False)[x] for x in (codes, before, after))
        stops = np.flatnonzero(vowel | (codes == edge))
        next_vowel = codes[stops[np.searchsorted(stops, np.arange(len(codes)))]]
        is_last = np.roll(next_vowel, -1) == edge

        kinds = [
            vowel & ~vowel_before & ~is_last,
            vowel & ~vowel_before,
            vowel & ~vowel_after,
            vowel,
            (codes != edge) & vowel_after,
            (codes != edge) & ~is_last,
            codes != edge,
        ]
        kind = np.select(kinds, range(len(kinds)), len(kinds))
        # If the known script has no vowels, every consonant is likely to have its sign.
        self._first_estimate = np.array(list(KINDS.values()))[
            kind if is_vowel.any() else np.where(codes == edge, -1, 0)
        ]
        letter = kind * (edge + 1) + codes
        neighbour = np.unique(letter * (edge + 1) + np.where(vowel, before, after), return_inverse=True)[1]
        self._contexts = kind, letter, neighbour

        # A syllable is what a sign would stand for: an onset, a vowel, and whether that vowel is only borrowed.
        parts = np.array([np.where(vowel, before, codes), next_vowel, ~vowel])
        shape = edge + 1, edge + 1, 2
        distinct, self.syllables = np.unique(np.ravel_multi_index(tuple(parts), shape), return_inverse=True)
        self.parts = np.array(np.unravel_index(distinct, shape))
        consonants = set(np.flatnonzero(~is_vowel).tolist())
        self.values: list[Word] = [
            (onset,) * (onset in consonants) + (own,) * (not borrowed) for onset, own, borrowed in self.parts.T.tolist()
        ]

    def sign_probabilities(self, signed: ArrayLike = 0, seen: ArrayLike = 0) -> Floats:
        """For each place, the probability that it gets a sign, from how often it was `seen` in a cognate and `signed`.

        A letter's estimate leans on that of its kind of place, and one beside a certain letter on the letter's.
        """
        estimate = self._first_estimate
        for context in self._contexts:
            hits, trials = (np.bincount(context, np.broadcast_to(x, context.shape))[context] for x in (signed, seen))
            estimate = (hits + PSEUDOCOUNT * estimate) / (trials + PSEUDOCOUNT)
        return np.asarray(estimate.clip(1e-3, 1 - 1e-3))

    def spellings(self, signed: Floats, first: int, most: int, least: float) -> dict[int, Spellings]:
        """By length, the likeliest spellings of the `first` words: at `most` so many, and `least` times the best."""
        padded = np.zeros((first, self.lengths[:first].max()))
        padded[np.arange(padded.shape[1]) < self.lengths[:first, None]] = signed[self.words < first]
        # A beam search. Bit t of a spelling says whether place t gets a sign.
        bits, weights = np.zeros((len(padded), 1), np.int64), np.ones((len(padded), 1))
        for place, p in enumerate(padded.T[..., None]):
            bits, weights = np.hstack([bits, bits | 1 << place]), np.hstack([weights * (1 - p), weights * p])
            best = np.argsort(-weights, axis=1, kind="stable")[:, :most]
            bits, weights = np.take_along_axis(bits, best, 1), np.take_along_axis(weights, best, 1)
        words, ranks = np.nonzero((weights > least * weights[:, :1]) & (bits > 0))
        bits, weights, starts = bits[words, ranks], weights[words, ranks], starts_of(self.lengths)
        lengths, found = np.bitwise_count(bits), {}
        for length in np.unique(lengths).tolist():
            chosen = lengths == length
            places = np.nonzero(bits[chosen, None] >> np.arange(padded.shape[1]) & 1)[1].reshape(-1, length)
            found[length] = Spellings(words[chosen], starts[words[chosen]] + places.T, weights[chosen])
        return found
