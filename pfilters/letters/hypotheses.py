"""Hypotheses about which letters are vowels.

Sukhotin's maximum cut parts the letters in two, and either side may be the vowels. A third hypothesis starts with
every letter undecided, since the cut goes astray where few vowels are written. Each is then revised: a network
judges every letter afresh from its features, given the others. pfilters/training/vowels.py trains it.
"""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Floats
from pfilters.letters.features import LetterContexts
from pfilters.letters.sukhotin import maximum_cut
from pfilters.models.network import Network, logit, sigmoid

REVISIONS = 3
UNDECIDED = 0.4  # about the share of vowels in a text
MOST_LETTERS_TO_CUT = 200  # the rarer ones start undecided
GLYPH_MISLEADS = 0.02  # the probability that a letter is not of its base glyph's class, as a syllabic ń is not of n's


class Hypothesis(NamedTuple):
    p_vowel: Floats  # for each letter, the probability that it is a vowel if this hypothesis is right
    predicted: Floats  # the same, had the letter itself not been known


def find_hypotheses(
    contexts: LetterContexts, network: Network, known: Floats | None = None, families: Codes | None = None
) -> list[Hypothesis]:
    """`known` is 1 for a vowel, 0 for a consonant and NaN for the rest. `families` numbers the base glyphs."""
    known = np.full(contexts.size, np.nan) if known is None else known
    is_open = np.isnan(known)
    hypotheses = []
    for p_vowel in first_estimates(contexts):
        for _ in range(REVISIONS):
            features = contexts.letter_features(np.where(is_open, p_vowel, known))
            log_odds = network.log_odds(features)[:, 0].astype(float) * (contexts.mass > 0)
            if families is not None:
                log_odds += _glyph_evidence(np.where(is_open, log_odds, 100 * (known - 0.5)), families)
            p_vowel = sigmoid(log_odds)
        hypotheses.append(Hypothesis(np.where(is_open, p_vowel, known), p_vowel))
    return hypotheses


def first_estimates(contexts: LetterContexts) -> list[Floats]:
    cut = _softened_cut(contexts)
    return [cut, 1 - cut, np.full(contexts.size, UNDECIDED)]


def _softened_cut(contexts: LetterContexts) -> Floats:
    """The maximum cut, held the more firmly the more of a letter's neighbours lie across it."""
    size, pairs = contexts.size, contexts.by_side["left"]
    common = np.argsort(-contexts.mass, kind="stable")[: min(MOST_LETTERS_TO_CUT, np.count_nonzero(contexts.mass))]
    place = np.full(size + 1, len(common))  # the word edge and the rarer letters share a last row, which is dropped
    place[common] = np.arange(len(common))
    adjacency = np.zeros((len(common) + 1,) * 2)
    adjacency[place[pairs.context], place[pairs.letter]] = np.rint(100 * pairs.weight)  # whole, so that ties are exact
    adjacency = (adjacency + adjacency.T)[:-1, :-1]
    p_vowel = np.full(size, 0.5)
    if adjacency.any():
        across = adjacency @ np.where(maximum_cut(adjacency), -1, 1)
        p_vowel[common] = sigmoid(4 * across / (adjacency.sum(axis=1) + 100))
    return p_vowel


def _glyph_evidence(log_odds: Floats, families: Codes) -> Floats:
    """What the other letters with the same base glyph add to each letter's log odds."""
    relatives = sigmoid(np.bincount(families, log_odds)[families] - log_odds)
    return logit(GLYPH_MISLEADS + (1 - 2 * GLYPH_MISLEADS) * relatives)
