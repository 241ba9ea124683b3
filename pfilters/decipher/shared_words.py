"""A reward for keys that turn unknown words into words of the known language, letter for letter."""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.words import WordList
from pfilters.models.letter_ngrams import Keys

REWARD = 2.0  # in log probability, for each letter after the second: shorter words match by chance
SPARE_BITS = 8  # of a hash, beyond those that number the known words: under one miss in 256 passes for a hit


class SharedWords:
    """A word's hash is linear in its letters, so one sign's letter can change without respelling the word."""

    def __init__(self, words: WordList, partners: WordList, signs: int) -> None:
        self.multipliers = np.zeros((signs, len(words)), np.uint32)
        np.add.at(self.multipliers, (words.padded(), np.arange(len(words))), _multipliers(words))
        self.rewards = (REWARD * np.maximum(words.lengths - 2, 0)).astype(np.float32)
        bits = len(partners).bit_length() + SPARE_BITS
        self.is_known, self.shift = np.zeros(1 << bits, bool), np.uint32(32 - bits)
        hashes = ((partners.padded() + 1) * _multipliers(partners)).sum(0).astype(np.uint32)
        self.is_known[hashes >> self.shift] = True
        holding = [np.flatnonzero((row != 0) & (self.rewards > 0)) for row in self.multipliers]
        self._by_sign = [(self.multipliers[:, words].astype(float), self.rewards[words]) for words in holding]

    def total(self, keys: Keys) -> NDArray[np.float32]:
        return self._reward((keys + 1).astype(np.uint32) @ self.multipliers, self.rewards)

    def scores(self, keys: Keys, sign: int, letters: int) -> NDArray[np.float32]:
        """Keys by letters: the reward for the sign's words, if the key gave it that letter."""
        multipliers, rewards = self._by_sign[sign]
        values = keys + 1.0  # floats multiply quickest, and these sums are too small to be rounded
        values[:, sign] = 0
        own = np.arange(1, letters + 1, dtype=np.uint32)[:, None] * multipliers[sign].astype(np.uint32)
        return self._reward((values @ multipliers).astype(np.uint64).astype(np.uint32)[:, None] + own, rewards)

    def _reward(self, hashes: NDArray[np.uint32], rewards: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.is_known.take(hashes >> self.shift).astype(np.float32) @ rewards


def _multipliers(words: WordList) -> NDArray[np.uint32]:
    places = np.arange(len(words.padded()))[:, None]
    return np.random.default_rng(0).integers(1 << 32, size=places.shape, dtype=np.uint32) * (places < words.lengths)
