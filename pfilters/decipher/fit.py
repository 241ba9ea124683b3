"""Whether a deciphered text reads like the known language at all."""

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.models.letter_ngrams import Keys, LetterModel

ORDER = 4
READS = 0.6
RESEMBLES = 0.2
RELATED_COGNATES = 0.19
RELATED_FIT = -0.7  # short words find chance cognates in a large lexicon, but fit worse than this


def _usual_gain(model: LetterModel) -> float:
    """What context tells about a letter of the known language."""
    return max(model.usual_scores[-1] - model.usual_scores[0], 0.1)


def fit_of(model: LetterModel, stream: Codes, key: Keys) -> float:
    """How much better the model predicts the text than its own letter counts do. The known language has 1."""
    symbols = model.spell(key, stream)
    readable = symbols != model.blank
    shares = np.bincount(symbols[readable]) / readable.sum()
    gain = model.score(symbols)[readable].mean() - np.log(shares[symbols[readable]]).mean()
    return float(gain / _usual_gain(model))


def judge(model: LetterModel, stream: Codes, free_signs: int, fit: float, cognates: float | None) -> tuple[str, float]:
    """The verdict, and a factor for every confidence: a search compares keys, and cannot tell that all are wrong.

    Under the right key another language still fits badly, so there the cognates speak for it.
    """
    if cognates is None:
        resembles, trust = fit >= RESEMBLES, _rise(fit, (RESEMBLES + READS) / 2, (READS - RESEMBLES) / 2)
    else:
        evidence = min(_rise(cognates, RELATED_COGNATES, 0.06), _rise(fit, RELATED_FIT, 0.2))
        resembles, trust = evidence >= 0.5, evidence
    # Below Shannon's unicity distance the key has more freedom than the text has redundancy, so wrong keys fit too.
    if len(stream) * _usual_gain(model) < free_signs * -model.usual_scores[0]:
        return "undetermined", trust / 2
    return "reads" if fit >= READS else "resembles" if resembles else "unlike", trust


def _rise(value: float, middle: float, reach: float) -> float:
    return float(np.interp(value, [middle - reach, middle + reach], [0, 1]))
