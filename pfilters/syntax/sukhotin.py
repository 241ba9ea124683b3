"""Sukhotin's third algorithm (1988, "Optimization algorithms of deciphering").

An arc weighs the conditional probability that one class occurs near the other, and the best tree has the greatest
sum. The paper leaves the rest open. Here "near" is within three words, the weight is P(head's class | dependent's
class) over the arc's length, and arcs do not cross.
"""

import numpy as np

from pfilters.core.arrays import Indices
from pfilters.stats.pairs import PairCounts
from pfilters.syntax.projective import best_heads
from pfilters.syntax.sentences import PADDING, Sentences

WINDOW = 3


def sukhotin_heads(sentences: Sentences) -> Indices:
    """For each word, its head's position in the sentence from 0. The root is its own head."""
    classes, (earlier, later) = sentences.classes, sentences.pairs(WINDOW)
    near = PairCounts.of(classes[earlier], classes[later]).either_order().matrix(classes.max() + 1)
    head_given_dependent = near / np.maximum(near.sum(axis=0), 1)

    heads = np.zeros(len(classes), np.intp)
    for places in sentences.batches():
        positions, is_word = np.arange(places.shape[1]), places != PADDING
        lengths = np.abs(positions - positions[:, None])
        weights = head_given_dependent[classes[places][:, None, :], classes[places][:, :, None]]
        scores = np.where(lengths, weights / np.maximum(lengths, 1), 0).astype(np.float32)
        heads[places[is_word]] = best_heads(scores, is_word.sum(axis=1))[is_word]
    return heads
