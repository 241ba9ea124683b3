"""Projective dependency trees: the best one, and each arc's probability over all of them.

Eisner (1996), "Three new probabilistic models for dependency parsing". A tree has one root and no crossing
arcs, and its score is the sum of the scores of its parts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices


class Parts(NamedTuple):
    """A score, or a probability, for everything that the trees of some sentences of one length are made of."""

    arcs: Floats  # [sentence, head, dependent]; the root is its own head
    sides: Floats  # [sentence, word, 0 or 1]: that the word has any dependent on its left, or on its right


def best_heads(arcs: Floats) -> Indices:
    """For each word its head in the best tree, counted from 0."""
    tree = _inside_outside(Parts(arcs, np.zeros((*arcs.shape[:2], 2), np.float32)), _take_best)
    return np.asarray(tree.arcs.argmax(axis=1))


def marginals(scores: Parts) -> Parts:
    """The probability of each part, if a tree's probability is proportional to the exponential of its score."""
    return _inside_outside(scores, _take_all)


def _take_best(ways: Floats) -> tuple[Floats, Floats]:
    chosen = np.arange(len(ways))[:, None, None] == ways.argmax(axis=0)
    return ways.max(axis=0), chosen.astype(np.float32)


def _take_all(ways: Floats) -> tuple[Floats, Floats]:
    best = ways.max(axis=0)
    shares = np.exp(np.maximum(ways - best, -30))  # denormal numbers are slow
    total = shares.sum(axis=0)
    return best + np.log(total), shares / total


def _inside_outside(scores: Parts, take: Callable[[Floats], tuple[Floats, Floats]]) -> Parts:
    """The inside-outside algorithm. Build spans from narrow to wide, then hand each one's share down to its pieces.

    `take` turns the ways to build a span into the span's score and each way's share. A span is headed
    by its first word (`right`) or its last (`left`); it is an `arc` if its other end is that word's
    dependent. Tables are [width, first word, sentence] or, if named `_to`, [width, last word, sentence].
    """
    sentences, n, _ = scores.arcs.shape
    words = np.arange(n)
    arcs, sides = scores.arcs.transpose(1, 2, 0), scores.sides.T
    tables = np.zeros((6, n, n, sentences), np.float32)
    right, right_to, left, left_to, right_arc, left_arc_to = tables

    splits = []
    for w in range(1, n):
        rightward = right[:w, :-w] + left_to[:w, w:][::-1]
        leftward = rightward.copy()
        rightward[0] += sides[1, :-w]  # the head's first dependent on that side
        leftward[-1] += sides[0, w:]
        right_arc[w, :-w], right_arc_split = take(rightward)
        left_arc_to[w, w:], left_arc_split = take(leftward)
        right_arc[w, :-w] += arcs[words[:-w], words[w:]]
        left_arc_to[w, w:] += arcs[words[w:], words[:-w]]
        right[w, :-w], right_split = take(right_arc[1 : w + 1, :-w] + right_to[:w, w:][::-1])
        left[w, :-w], left_split = take(left[:w, :-w] + left_arc_to[1 : w + 1, w:][::-1])
        right_to[w, w:], left_to[w, w:] = right[w, :-w], left[w, :-w]
        splits.append((w, right_arc_split, left_arc_split, right_split, left_split))
    roots = take((left[:, 0] + right_to[::-1, -1] + arcs[words, words])[:, None])[1][:, 0]

    # From here on, everything holds shares.
    tables[:] = 0
    arcs, sides = np.zeros(arcs.shape, np.float32), np.zeros(sides.shape, np.float32)
    arcs[words, words] = left[:, 0] = right_to[::-1, -1] = roots
    for w, right_arc_split, left_arc_split, right_split, left_split in reversed(splits):
        pieces = right_split * (right[w, :-w] + right_to[w, w:])
        right_arc[1 : w + 1, :-w] += pieces
        right_to[:w, w:] += pieces[::-1]
        pieces = left_split * (left[w, :-w] + left_to[w, w:])
        left[:w, :-w] += pieces
        left_arc_to[1 : w + 1, w:] += pieces[::-1]
        arcs[words[:-w], words[w:]], arcs[words[w:], words[:-w]] = right_arc[w, :-w], left_arc_to[w, w:]
        rightward, leftward = right_arc_split * right_arc[w, :-w], left_arc_split * left_arc_to[w, w:]
        sides[1, :-w] += rightward[0]
        sides[0, w:] += leftward[-1]
        pieces = rightward + leftward
        right[:w, :-w] += pieces
        left_to[:w, w:] += pieces[::-1]
    return Parts(arcs.transpose(2, 0, 1), sides.T)
