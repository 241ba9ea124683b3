"""Annealed Gibbs sampling for keys that may give several signs one letter."""

from __future__ import annotations

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Integers
from pfilters.core.result import Progress, no_progress
from pfilters.decipher.shared_words import SharedWords
from pfilters.decipher.sign_ngrams import SignGrams, windows_of
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores
from pfilters.stats.sampling import sign_counts


def letter_totals(keys: Keys, counts: Integers, letters: int) -> Scores:
    """Keys by letters: how often each letter occurs in the deciphered text."""
    cells = keys + letters * np.arange(len(keys))[:, None]
    totals = np.bincount(cells.ravel(), np.tile(counts, len(keys)), len(keys) * letters)
    return totals.reshape(-1, letters).astype(float)


def channel_cost(totals: Scores) -> Scores:
    """Each letter's part in -log P(signs | letters), up to a constant. Without it, every sign would be `e`."""
    return totals * np.log(np.maximum(totals, 1))


def sign_scores(model: LetterModel, stream: Codes, keys: Keys) -> Scores:
    """For each key, log P(signs | letters). It is 0 for a one-to-one key."""
    counts = sign_counts(stream, keys.shape[1])
    return np.asarray(
        channel_cost(counts.astype(float)).sum() - channel_cost(letter_totals(keys, counts, model.size)).sum(1)
    )


def random_keys(model: LetterModel, pinned: Keys, chains: int, rng: np.random.Generator) -> Keys:
    usual = np.exp(model.letter_scores[: model.other], dtype=float)
    drawn = rng.choice(model.other, (chains, len(pinned)), p=usual / usual.sum()).astype(np.int32)
    return np.where(pinned == model.blank, drawn, pinned)


def anneal(
    model: LetterModel,
    stream: Codes,
    pinned: Keys,
    keys: Keys,
    temperatures: Scores,
    rng: np.random.Generator,
    prior: Scores,
    shared: SharedWords | None = None,
    progress: Progress = no_progress,
) -> Keys:
    """What becomes of each key after a sweep over the blanks of `pinned` at each temperature."""
    counts = sign_counts(stream, len(pinned))
    windows = windows_of(stream, model.order)
    grams = [SignGrams(model, windows, sign) for sign in np.flatnonzero(pinned == model.blank).tolist()]
    letters = np.arange(model.other + 1, dtype=np.int32)[None]
    keys = keys.copy()
    totals, chain = letter_totals(keys, counts, model.other + 1), np.arange(len(keys))
    for done, temperature in enumerate(temperatures, 1):
        for sign_grams in grams:
            sign = sign_grams.sign
            totals[chain, keys[:, sign]] -= counts[sign]
            scores = sign_grams.scores(keys, letters) - channel_cost(totals + counts[sign]) + channel_cost(totals)
            scores += prior[sign, : letters.shape[1]]
            if shared:
                scores += shared.scores(keys, sign, letters.shape[1])
            keys[:, sign] = np.argmax(scores + temperature * rng.gumbel(size=scores.shape), axis=1)  # a softmax draw
            totals[chain, keys[:, sign]] += counts[sign]
        progress(done / len(temperatures))
    return keys
