"""A two-state hidden Markov model of words, fitted by the Baum-Welch algorithm.

Reddy & Knight (2011), "What we know about the Voynich manuscript", fit such a model to find the vowels.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, hidden
from pfilters.core.arrays import Flags, Floats, places_in
from pfilters.core.classes import LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.letters.confidence import trusted_split
from pfilters.letters.sides import NO_NEIGHBOURS, vowel_side

LONGEST_RUN = 32  # longer words are cut, so that text without spaces is also handled a column at a time
FITTED_LETTERS = 50_000
STARTS = 4
TRIAL_STEPS = 20
MAX_STEPS = 200
TOLERANCE = 1e-6  # of the log likelihood
PSEUDOCOUNT = 1e-3


class Parameters(NamedTuple):
    """A model's probabilities, or the expected counts behind them. The first axis holds rival models."""

    first: Floats  # [model, 1, state]
    transitions: Floats  # [model, state, next state]
    emissions: Floats  # [model, state, letter]

    def normalized(self) -> Parameters:
        return Parameters(*((table + PSEUDOCOUNT) / (table + PSEUDOCOUNT).sum(axis=2, keepdims=True) for table in self))


def hmm_split(text: Text) -> LetterClasses:
    """Give each letter of a `Text` the class of the hidden state that writes most of its occurrences.

    Returns `LetterClasses` with `confidence` and `vowel_share`, the share of each letter that the vowel state writes.

    >>> pf.hmm_split(pf.normalize(pf.sample())).by_letter()["e"]
    'vowel'
    """
    return trusted_split(text.frames, partial(_split, text))


def _split(text: Text, is_stray: Flags) -> LetterClasses:
    written = fit_states(_runs(text.vocabulary, is_stray), len(text.letters))
    first_side = written[0] > written[1]
    vowel_state = 0 if (vowel_side(text.frames.without(is_stray), first_side) == first_side).all() else 1
    share = np.round(written[vowel_state] / np.maximum(written.sum(axis=0), 1e-9), 6)
    classes = vowel_or_consonant(share > 0.5)
    return LetterClasses(text.letters, text.letter_counts(), classes, is_stray, share, {"vowel_share": share})


def fit_states(runs: WordList, letters: int) -> Floats:
    """How often each of the two states is expected to write each letter."""
    random = np.random.default_rng(0)
    lengths, counts = runs.lengths, runs.counts
    if letters < 2 or lengths.max(initial=0) < 2:
        raise InputError(NO_NEIGHBOURS)
    # Two states need few data, so a long text is fitted on a sample of its tokens.
    sampled = (
        counts if lengths.sum() <= FITTED_LETTERS else random.binomial(counts, FITTED_LETTERS / (counts @ lengths))
    )
    sample = WordList(runs.codes, lengths, sampled).take(sampled > 0)
    shapes = ((1, 2), (2, 2), (2, letters))
    models = Parameters(*(random.uniform(0.5, 1.5, (STARTS, *shape)) for shape in shapes))
    models.transitions[::2] *= [[1, 9], [9, 1]]  # half of the starts favour alternation
    models, likelihoods = _train(models.normalized(), sample, TRIAL_STEPS)
    best, _ = _train(Parameters(*(table[[np.argmax(likelihoods)]] for table in models)), sample, MAX_STEPS)
    return np.asarray(_expect(best, runs)[0].emissions[0])


def _train(models: Parameters, runs: WordList, steps: int) -> tuple[Parameters, Floats]:
    likelihoods = np.full(len(models.first), -np.inf)
    for _ in range(steps):
        previous = likelihoods
        expected, likelihoods = _expect(models, runs)
        models = expected.normalized()
        if np.all(likelihoods - previous <= TOLERANCE * np.abs(likelihoods)):
            break
    return models, likelihoods


def _expect(models: Parameters, runs: WordList) -> tuple[Parameters, Floats]:
    """The scaled forward-backward algorithm: expected counts, and each model's log likelihood."""
    likelihoods = np.zeros(len(models.first))
    forwards, evidences = [], []
    predicted = models.first.swapaxes(1, 2)
    for column in runs.columns:
        emitted = models.emissions.take(column, axis=2)
        joint = predicted[:, :, : len(column)] * emitted
        scale = joint.sum(axis=1, keepdims=True)
        likelihoods += np.log(scale[:, 0]) @ runs.counts[: len(column)]
        forwards.append(joint / scale)
        evidences.append(emitted / scale)
        predicted = models.transitions.swapaxes(1, 2) @ forwards[-1]

    transitions, emissions = np.zeros_like(models.transitions), np.zeros_like(models.emissions)
    ahead = np.zeros((len(models.first), 2, 0))
    for column, forward, evidence in zip(runs.columns[::-1], forwards[::-1], evidences[::-1], strict=True):
        going_on = ahead.shape[2]
        transitions += models.transitions * (forward[:, :, :going_on] @ ahead.swapaxes(1, 2))
        backward = np.empty_like(forward)
        backward[:, :, :going_on] = models.transitions @ ahead
        backward[:, :, going_on:] = runs.counts[going_on : len(column)]
        posterior = forward * backward
        for state in np.ndindex(posterior.shape[:2]):
            emissions[state] += np.bincount(column, posterior[state], emissions.shape[2])
        ahead = backward * evidence
    return Parameters(posterior.sum(axis=2)[:, None], transitions, emissions), likelihoods


def _runs(words: WordList, is_stray: Flags) -> WordList:
    """The words, cut at gaps and strays and after every LONGEST_RUN letters; the longest run first."""
    codes = hidden(words.codes, is_stray)
    starts = np.flatnonzero((places_in(words.lengths) % LONGEST_RUN == 0) | (codes == GAP) | np.roll(codes == GAP, 1))
    runs = WordList(codes, np.diff(starts, append=len(codes)), np.repeat(words.counts, words.lengths)[starts])
    runs = runs.take(~runs.has_gap())
    return runs.take(np.argsort(-runs.lengths, kind="stable"))
