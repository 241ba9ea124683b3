"""The probability of each sign, given a syllable of the known language."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices

PSEUDOCOUNT = 8  # the weight of what a syllable's consonant and vowel predict
SLIPS = 0.01  # how often any sign may stand for any syllable
GRID_WEIGHT = 0.4


class Emissions(NamedTuple):
    """Estimates from counts, which are signs by syllables and may have further axes in front."""

    shares: Floats  # of the signs, as a column
    parts: list[Floats]  # for the onset, the vowel and its being borrowed: which syllables have each value
    sharing: list[Floats]  # for each of those, signs by signs: how much a sign learns from the counts of another

    @classmethod
    def of(cls, counts: Indices, parts: Indices, grid: Floats) -> Emissions:
        """`grid` has the probability that each two signs share a consonant, and that they share a vowel."""
        shares, same = (counts + 0.5) / (counts + 0.5).sum(), np.eye(len(counts))
        mates = [*(GRID_WEIGHT * grid**2 * (1 - same) + same), same]
        return cls(
            shares[:, None].astype(np.float32),
            [np.equal.outer(part, np.unique(part)).astype(np.float32) for part in parts],
            [(weights * (shares / (weights @ shares))[:, None]).astype(np.float32) for weights in mates],
        )

    def only(self, syllables: Indices) -> Emissions:
        return self._replace(parts=[part[syllables] for part in self.parts])

    def backoff(self, counts: Floats) -> Floats:
        """Pseudocounts by naive Bayes: a sign that serves for ka and for to is a fair guess for ko."""
        expected = self.shares
        for part, sharing in zip(self.parts, self.sharing, strict=True):
            pooled = sharing @ (counts @ part)
            expected = expected * ((pooled / self.shares + 1) / (pooled.sum(axis=-2, keepdims=True) + 1) @ part.T)
        return np.asarray(PSEUDOCOUNT * normalised(expected) + SLIPS * self.shares)

    def log_probabilities(self, counts: Floats) -> Floats:
        probabilities = (1 - SLIPS) * normalised(counts + self.backoff(counts)) + SLIPS * self.shares
        return np.log(probabilities, dtype=np.float32)


def normalised(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-2, keepdims=True))
