"""The network that revises the beliefs about all the letters together.

Each letter starts with a state made from its own habits. In every round it then learns
- which kinds of letter it stands beside more than chance would have it (PMI with learned, soft groups of letters);
- the states of the other letters, weighted by how each pair of letters is related;
- which sounds the other letters have claimed.
Training runs this same code on JAX arrays, with a batch of texts along the first axis.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.models.network import Network, rms_normalized, softmax

ROUNDS = 3
DIRECTED = 6  # the first relations of features.py, which are also taken the other way round
PSEUDOCOUNT = 1.5


class Letters(NamedTuple):
    """The arrays are by text, then by relation if there is one, and then by letter."""

    habits: Floats  # scaled features
    pairs: Floats
    p_vowel: Floats
    shares: Floats  # of the letters in distinct words; 0 pads a small alphabet
    fixed: Floats  # 1 for the sound of a letter that is known


def log_odds_by_round(
    parts: Mapping[str, Network], letters: Letters, dropout: Callable[[Floats, int], Floats] = lambda x, _: x
) -> list[Floats]:
    xp = letters.pairs.__array_namespace__()
    texts, size = letters.shares.shape
    observed, expected = _observed_and_expected(letters, xp)
    is_other = (1 - np.eye(size, dtype=np.float32)) * (letters.shares > 0)[:, None]
    theirs, own = letters.shares[:, None, :], letters.shares[:, :, None]
    weights = parts["pair"].outputs(_pair_features(letters, observed, expected, xp)).transpose(0, 3, 1, 2)
    weights = weights * (is_other * xp.sqrt(theirs) / 2)[:, None]
    counts = xp.concat((observed, expected), axis=1).transpose(0, 2, 1, 3).reshape(texts, -1, size)
    is_commoner = (theirs / (theirs + own + 1e-6)) ** 2

    state = parts["start"].outputs(letters.habits) + parts["fixed"].outputs(letters.fixed)
    log_odds = [parts["answer"].outputs(rms_normalized(state))]
    for number in range(ROUNDS):
        current = rms_normalized(state)
        beliefs = letters.fixed + (1 - letters.fixed.sum(axis=-1, keepdims=True)) * softmax(log_odds[-1])
        by_group = (counts @ softmax(2 * parts["groups"].outputs(current))).reshape(texts, size, 2, -1) + PSEUDOCOUNT
        messages = parts["message"].outputs(current).reshape(texts, size, weights.shape[1], -1).transpose(0, 2, 1, 3)
        inputs = (
            current,
            2 * beliefs,
            0.7 * is_other @ beliefs,
            2 * (is_other * is_commoner) @ beliefs,
            4 * xp.sqrt((is_other * theirs) @ beliefs + 1e-4),
            1.5 * xp.log(by_group[:, :, 0] / by_group[:, :, 1]),
            (weights @ messages).transpose(0, 2, 1, 3).reshape(texts, size, -1),
        )  # the factors give the inputs a like spread
        state = state + parts["revision"].outputs(dropout(xp.concat(inputs, axis=-1), number))
        log_odds.append(parts["answer"].outputs(rms_normalized(state)))
    return log_odds


def _observed_and_expected(letters: Letters, xp: Any) -> tuple[Floats, Floats]:
    """For different letters. What is expected is that a letter cares only whether the other is a vowel."""
    observed = xp.concat((letters.pairs, letters.pairs[:, :DIRECTED].mT), axis=1)
    classes = xp.stack((letters.p_vowel, 1 - letters.p_vowel), axis=-1)[:, None]
    rows, columns = observed @ classes, observed.mT @ classes
    totals = classes.mT @ rows + 0.01
    expected = sum(
        (rows[..., b] * classes[..., a] / totals[..., a, b, None])[..., None]
        * (columns[..., a] * classes[..., b])[..., None, :]
        for a in (0, 1)
        for b in (0, 1)
    )
    is_other = 1 - np.eye(observed.shape[-1], dtype=np.float32)
    return observed * is_other, expected * is_other


def _pair_features(letters: Letters, observed: Floats, expected: Floats, xp: Any) -> Floats:
    theirs, own, p_vowel = letters.shares[:, None, :] + 1e-4, letters.shares[:, :, None] + 1e-4, letters.p_vowel
    ratio = xp.log(theirs / own) / 2
    is_alike = p_vowel[:, None, :] * p_vowel[:, :, None] + (1 - p_vowel[:, None, :]) * (1 - p_vowel[:, :, None])
    features = (
        1.5 * xp.log((observed + 1) / (expected + 1)),
        4 * xp.sqrt(observed / (observed.sum(axis=-1, keepdims=True) + 2)),
        xp.stack((ratio, xp.broadcast_to(5 * xp.sqrt(theirs), ratio.shape), is_alike), axis=1),
    )
    table: Floats = xp.concat(features, axis=1).transpose(0, 2, 3, 1)
    return table
