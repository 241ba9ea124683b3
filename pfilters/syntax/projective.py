"""The best projective dependency tree: one root, no crossing arcs, and the greatest sum of the arcs' scores.

Eisner (1996), "Three new probabilistic models for dependency parsing".
"""

from typing import Any

import numpy as np

from pfilters.core.arrays import Floats, Indices


def best_heads(scores: Floats, lengths: Indices) -> Indices:
    """For each word its head, counted from 0. `scores` is [sentence, dependent, head], and the root is its own head.

    Spans are built from narrow to wide. One is headed by its first word (`right`) or its last (`left`); it is an `arc`
    if its other end is that word's dependent. Tables are [width, first word, sentence] or, if named `_to`, [width,
    last word, sentence]. Words past the length of a sentence are ignored.
    """
    count, n, _ = scores.shape
    words, every = np.arange(n), slice(None)
    right, right_to, left, left_to, right_arc, left_arc_to = np.zeros((6, n, n, count), np.float32)

    # The score of each way to part a span of width w in two.
    def arc_splits(w: int, first: Any, last: Any, sentence: Any) -> Floats:
        return np.asarray(right[:w, first, sentence] + left_to[:w, last, sentence][::-1])

    def right_splits(w: int, first: Any, last: Any, sentence: Any) -> Floats:
        return np.asarray(right_arc[1 : w + 1, first, sentence] + right_to[:w, last, sentence][::-1])

    def left_splits(w: int, first: Any, last: Any, sentence: Any) -> Floats:
        return np.asarray(left[:w, first, sentence] + left_arc_to[1 : w + 1, last, sentence][::-1])

    for w in range(1, n):
        spans = w, slice(-w), slice(w, None), every
        inside = arc_splits(*spans).max(axis=0)
        right_arc[w, :-w], left_arc_to[w, w:] = (
            inside + scores.diagonal(-w, 1, 2).T,
            inside + scores.diagonal(w, 1, 2).T,
        )
        right[w, :-w] = right_to[w, w:] = right_splits(*spans).max(axis=0)
        left[w, :-w] = left_to[w, w:] = left_splits(*spans).max(axis=0)

    # Then the spans of the best trees are taken apart, from wide to narrow.
    sentences, after = np.arange(count), lengths - 1 - words[:, None]
    wholes = left[:, 0] + right_to[after, lengths - 1, sentences] + scores.diagonal(0, 1, 2).T
    roots = np.where(after >= 0, wholes, -np.inf).argmax(axis=0)
    heads = np.tile(words, (count, 1))
    has_right, has_left, has_arc = np.zeros((3, n, n, count), bool)
    has_left[roots, 0, sentences] = has_right[lengths - 1 - roots, roots, sentences] = True
    for w in range(n - 1, 0, -1):
        first, sentence = np.nonzero(has_right[w])
        reach = right_splits(w, first, first + w, sentence).argmax(axis=0) + 1
        heads[sentence, first + reach] = first
        has_arc[reach, first, sentence] = has_right[w - reach, first + reach, sentence] = True
        first, sentence = np.nonzero(has_left[w])
        cut = left_splits(w, first, first + w, sentence).argmax(axis=0)
        heads[sentence, first + cut] = first + w
        has_left[cut, first, sentence] = has_arc[w - cut, first + cut, sentence] = True
        first, sentence = np.nonzero(has_arc[w])
        cut = arc_splits(w, first, first + w, sentence).argmax(axis=0)
        has_right[cut, first, sentence] = has_left[w - 1 - cut, first + cut + 1, sentence] = True
    return heads
