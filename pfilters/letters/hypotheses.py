"""Hypotheses about which letters are vowels.

Letters that alternate fall on two sides, and either side may be the vowels. A third hypothesis starts with every
letter undecided, since the sides go astray where few vowels are written. Each is then revised: a network judges every
letter afresh from its features, given the others. pfilters/training/vowels.py trains it.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Floats, Groups
from pfilters.letters.features import LetterContexts
from pfilters.letters.max_cut import quick_cut
from pfilters.models.model_file import Model
from pfilters.models.network import Network, logit, sigmoid, softmax_with_default

REVISIONS = 3
UNDECIDED = 0.4  # about the share of vowels in a text
MOST_LETTERS_TO_CUT = 200  # the rarer ones start undecided
GLYPH_MISLEADS = 0.02  # the probability that a letter is not of its base glyph's class, as a syllabic ń is not of n's
LEAST_LIKELIHOOD = 0.05  # users fix the letters that we get wrong, so no such letter rules a hypothesis out


class Hypotheses(NamedTuple):
    p_vowel: Floats  # by hypothesis and letter: the probability of a vowel, if that hypothesis is right
    features: dict[str, Any]  # of each hypothesis as a whole
    log_odds: Floats  # of each, against there being no vowels

    def weights(self) -> Floats:
        """The probability of each. Their sum is that of the signs dividing into vowels and consonants at all."""
        return softmax_with_default(self.log_odds)

    def best_features(self) -> dict[str, float]:
        best = self.log_odds.argmax()
        features = {name: float(values[best] if np.ndim(values) else values) for name, values in self.features.items()}
        return features | {"hypothesis": float(np.arcsinh(self.log_odds[best]))}


def find_hypotheses(
    contexts: LetterContexts, model: Model, known: Floats | None = None, families: Codes | None = None
) -> Hypotheses:
    """`known` is 1 for a vowel, 0 for a consonant and NaN for the rest. `families` numbers the base glyphs."""
    known = np.full(contexts.size, np.nan, np.float32) if known is None else known.astype(np.float32)
    predicted = revised(contexts, model.networks["letter"], known, families)
    p_vowel = np.where(np.isnan(known), predicted, known)
    features = contexts.text_features(p_vowel)
    # A hypothesis gains by predicting the known letters better than a coin would.
    support = np.nansum(np.log(2 * np.maximum(1 - abs(predicted - known), LEAST_LIKELIHOOD)), axis=1)
    log_odds = model.networks["hypothesis"].log_odds(features)[:, 0].astype(float)
    return Hypotheses(p_vowel, features, log_odds + support - min(support.max(), 0))


def revised(contexts: LetterContexts, network: Network, known: Floats, families: Codes | None = None) -> Floats:
    """By hypothesis: the probability that each letter is a vowel, were that letter itself not known."""
    p_vowel, is_open = first_estimates(contexts), np.isnan(known)
    for _ in range(REVISIONS):
        features = contexts.letter_features(np.where(is_open, p_vowel, known))
        log_odds = network.log_odds(features)[..., 0] * (contexts.mass > 0)
        if families is not None:
            log_odds += _glyph_evidence(np.where(is_open, log_odds, 100 * (known - 0.5)), families)
        p_vowel = sigmoid(log_odds)
    return p_vowel


def first_estimates(contexts: LetterContexts) -> Floats:
    side = _alternating_side(contexts)
    return np.array([side, 1 - side, np.full(contexts.size, UNDECIDED)], np.float32)


def _alternating_side(contexts: LetterContexts) -> Floats:
    """Sukhotin's maximum cut, held the more firmly the more of a letter's neighbours lie across it."""
    size, pairs = contexts.size, contexts.by_side["left"]
    common = np.argsort(-contexts.mass, kind="stable")[: min(MOST_LETTERS_TO_CUT, np.count_nonzero(contexts.mass))]
    place = np.full(size + 1, len(common))  # the word edge and the rarer letters share a last row, which is dropped
    place[common] = np.arange(len(common))
    adjacency = np.zeros((len(common) + 1,) * 2)
    adjacency[place[pairs.context], place[pairs.letter]] = np.rint(100 * pairs.weight)  # whole, so that ties are exact
    adjacency = (adjacency + adjacency.T)[:-1, :-1]
    side = np.full(size, 0.5)
    if adjacency.any():
        side[common] = sigmoid(-4 * adjacency @ quick_cut(adjacency) / (adjacency.sum(axis=1) + 100))
    return side


def _glyph_evidence(log_odds: Floats, families: Codes) -> Floats:
    """What the other letters with the same base glyph add to each letter's log odds."""
    relatives = sigmoid(Groups(families, len(families)).sum(log_odds)[:, families] - log_odds)
    return logit(GLYPH_MISLEADS + (1 - 2 * GLYPH_MISLEADS) * relatives)
