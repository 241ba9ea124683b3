"""A reward for keys that turn unknown words into words of the known language, letter for letter."""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.words import WordList
from pfilters.models.letter_ngrams import Keys

REWARD = 2.0  # in log probability, for each letter after the second: shorter words match by chance
HASH_BITS = 22  # with 20,000 known words, one miss in 200 passes for a hit


class SharedWords:
    """A word's hash is linear in its letters, so one sign's letter can change without respelling the word."""

    def __init__(self, words: WordList, partners: WordList, signs: int) -> None:
        self.multipliers = np.zeros((signs, len(words)), np.uint32)
        np.add.at(self.multipliers, (words.padded(), np.arange(len(words))), _multipliers(words))
        self.rewards = (REWARD * np.maximum(words.lengths - 2, 0)).astype(np.float32)
        self.is_known = np.zeros(1 << HASH_BITS, bool)
        hashes = ((partners.padded() + 1) * _multipliers(partners)).sum(0).astype(np.uint32)
        self.is_known[hashes >> (32 - HASH_BITS)] = True

    def total(self, keys: Keys) -> NDArray[np.float32]:
        return self._reward((keys + 1).astype(np.uint32) @ self.multipliers, self.rewards)

    def scores(self, keys: Keys, sign: int, letters: int) -> NDArray[np.float32]:
        """Keys by letters: the reward for the sign's words, if the key gave it that letter."""
        words = np.flatnonzero(self.multipliers[sign])
        multipliers = self.multipliers[:, words]
        values = (keys + 1).astype(np.uint32)
        values[:, sign] = 0
        own = np.arange(1, letters + 1, dtype=np.uint32)[:, None] * multipliers[sign]
        return self._reward((values @ multipliers)[:, None] + own, self.rewards[words])

    def _reward(self, hashes: NDArray[np.uint32], rewards: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.is_known.take(hashes >> (32 - HASH_BITS)) @ rewards


def _multipliers(words: WordList) -> NDArray[np.uint32]:
    places = np.arange(len(words.padded()))[:, None]
    return np.random.default_rng(0).integers(1 << 32, size=places.shape, dtype=np.uint32) * (places < words.lengths)
