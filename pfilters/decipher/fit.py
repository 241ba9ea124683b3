"""How much a deciphered text is like the known language, by its letters alone."""

import numpy as np

from pfilters.core.alphabet import GAP, Codes
from pfilters.decipher.annealing import sign_scores
from pfilters.models.letter_ngrams import Keys, LetterModel
from pfilters.stats.information import entropy

ORDER = 4


def usual_gain(model: LetterModel) -> float:
    """What context tells about a letter of the known language."""
    return max(model.usual_scores[-1] - model.usual_scores[0], 0.1)


def own_score(stream: Codes) -> float:
    """The log probability of a text under its own frequencies of signs, which needs no key."""
    readable = stream[stream != GAP]
    return -len(readable) * entropy(np.bincount(readable - GAP))


def gain_of(model: LetterModel, stream: Codes, key: Keys) -> float:
    """In nats a sign: how much likelier the text is under the key and the model than under its own frequencies."""
    score = model.score(model.spell(key, stream)).sum(dtype=float) + sign_scores(model, stream, key[None])[0]
    return float(score - own_score(stream)) / max(int(np.count_nonzero(stream >= 0)), 1)


def fit_of(model: LetterModel, stream: Codes, key: Keys) -> float:
    """How much better the model predicts the result than its own letter counts do. The known language has 1."""
    symbols = model.spell(key, stream)
    readable = symbols != model.blank
    if not readable.any():
        return 0.0
    gain = model.score(symbols)[readable].mean() + entropy(np.bincount(symbols[readable]))
    return float(gain / usual_gain(model))


def unicity_distance(model: LetterModel, signs: int) -> float:
    """Shannon's: in a shorter text the key has more freedom than the text has redundancy, so wrong keys fit too."""
    return signs * -model.usual_scores[0] / usual_gain(model)
