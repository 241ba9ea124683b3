"""The parser's model: a network that turns the features into a score for every arc.

It sees no word and no label, only the numbers of features.py, and which words are alike. Each running word has a
vector, which is revised in a few rounds. A round looks at the word's neighbours, at the mean vector of the words that
are like it, and at its likely head and dependents (Ji, Wu & Lan 2019). So what is clear in one sentence helps in the
others. pfilters/training/syntax.py trains it, and runs this same code on JAX arrays.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.models.model_file import Model, by_round
from pfilters.models.network import Network, relu, rms_normalized, softmax, sums_by
from pfilters.syntax.evidence import PAIR_FEATURES, Evidence, Inputs
from pfilters.syntax.sentences import Sentences

IMPOSSIBLE = -1e4  # the score of an arc to padding or, where a row holds several sentences, to another
SHARED_UNITS = 12, 8, 24, 16, 8  # with the whole text, the sentence, the class, the same word and the same ending
MESSAGES = 4  # from a head on either side, and from the dependents on either side


class Reading(NamedTuple):
    """What is believed about one batch."""

    vectors: Floats  # [word, unit]
    scores: Any  # [row, dependent, head], where the root is its own head; None before the first round with arcs
    messages: list[Floats]


def arc_scores(model: Model, sentences: Sentences) -> Iterator[tuple[Indices, Floats]]:
    """The places of the words in each batch of sentences, and the scores as [sentence, dependent, head]."""
    batches, words = list(sentences.batches()), model.networks["words"]
    (readings,) = deque(rounds(model.networks, Evidence.of(sentences, words).inputs(batches, words)), maxlen=1)
    return ((places, reading.scores) for places, reading in zip(batches, readings, strict=True))


def rounds(networks: Mapping[str, Network], inputs: Inputs) -> Iterator[list[Reading]]:
    """What is believed about each batch after each round."""
    xp: Any = inputs.words.__array_namespace__()
    ends = np.cumsum([pairs.shape[0] * pairs.shape[1] for pairs in inputs.pairs])[:-1]
    groups = [xp.minimum(inputs.groups[0], 1), *inputs.groups[:4]]  # the whole text is a group too
    counts = [sums_by(group, xp.ones((len(group), 1), np.float32)).clip(1) for group in groups]
    vectors = rms_normalized(networks["words"].outputs(inputs.words))
    readings = [Reading(part, None, []) for part in xp.split(vectors, ends)]
    for own in by_round(networks, "revise"):
        shared = xp.concat([relu(own["share"].outputs(reading.vectors)) for reading in readings])
        parts = xp.split(shared, np.cumsum(SHARED_UNITS)[:-1], axis=1)
        means = [sums_by(group, part) / count for group, part, count in zip(groups, parts, counts, strict=True)]
        batches = zip(readings, xp.split(xp.stack(groups), ends, axis=1), inputs.pairs, strict=True)
        readings = [_revised(own, reading, means, its_groups, pairs) for reading, its_groups, pairs in batches]
        yield readings


def _revised(
    networks: Mapping[str, Network], reading: Reading, means: Sequence[Floats], groups: Indices, pairs: Floats
) -> Reading:
    xp: Any = pairs.__array_namespace__()
    vectors, sentences = reading.vectors, groups[1]
    joined, none = (sentences[1:] == sentences[:-1])[:, None].astype(np.float32), xp.zeros_like(vectors[:1])
    beside = xp.concat([vectors[1:] * joined, none]), xp.concat([none, vectors[:-1] * joined])
    alike = [mean.take(group, axis=0) for mean, group in zip(means, groups, strict=True)]
    change = networks["revise"].outputs(xp.concat([vectors, *beside, *alike, *reading.messages], axis=1))
    vectors = rms_normalized(vectors + change)
    if "arcs" not in networks:
        return Reading(vectors, None, [])
    rows = vectors.reshape(*pairs.shape[:2], -1)
    scores = _arc_scores(networks["arcs"].outputs(rows), pairs, sentences.reshape(pairs.shape[:2]))
    return Reading(vectors, scores, _messages(networks["send"].outputs(rows), scores) if "send" in networks else [])


def _arc_scores(outputs: Floats, pairs: Floats, sentences: Indices) -> Floats:
    """Each word says what it looks for in a head on either side, what it offers as one, and what pairs it prefers."""
    xp: Any = outputs.__array_namespace__()
    root, as_dependent, as_head, rest = xp.split(outputs, [1, 1 + PAIR_FEATURES, 1 + 2 * PAIR_FEATURES], axis=-1)
    blocks, wants_left, offers_left, wants_right, offers_right = xp.split(rest, 5, axis=-1)
    # A word may halve each kind of match that passes over it, so that a noun can look for the nearest verb.
    passed = xp.exp2(xp.cumsum(0.5 + 0.5 * xp.tanh(blocks - 1), axis=1))
    left, right = (wants_left / passed) @ (offers_left * passed).mT, (wants_right * passed) @ (offers_right / passed).mT
    offsets = np.arange(outputs.shape[1]) - np.arange(outputs.shape[1])[:, None]
    scores = xp.where(offsets < 0, left, right) / 2
    scores += (pairs @ as_dependent[..., None])[..., 0] + (pairs.swapaxes(1, 2) @ as_head[..., None])[..., 0].mT
    together = sentences[:, :, None] == sentences[:, None, :]
    possible: Floats = xp.where(together, xp.where(offsets, scores, root), IMPOSSIBLE)
    return possible


def _messages(outputs: Floats, scores: Floats) -> list[Floats]:
    """What each word hears from its likely heads and dependents."""
    xp: Any = outputs.__array_namespace__()
    probabilities = softmax(scores)
    earlier = np.tri(scores.shape[1], k=-1, dtype=np.float32)
    left, right = probabilities * earlier, probabilities * earlier.T
    parts = zip((left, right, left.mT, right.mT), xp.split(outputs, MESSAGES, axis=-1), strict=True)
    return [(weights @ part).reshape(-1, part.shape[-1]) for weights, part in parts]
