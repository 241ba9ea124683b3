"""How the known language's letters turn into the unknown one's: a stochastic edit distance.

After Ristad & Yianilos (1998), Learning string-edit distance. Many pairs of words go through
the forward-backward algorithm at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.core.words import WordList

PAIRS_AT_ONCE = 2048


class Edits(NamedTuple):
    """A count or a probability for each edit."""

    replace: Floats  # signs by letters
    insert: Floats  # a sign that stands for no letter
    delete: Floats  # a letter that leaves no sign

    def probabilities(self) -> Edits:
        """From counts: before each letter a sign may be inserted, and then the letter is replaced or deleted."""
        by_letter = self.replace.sum(0) + self.delete
        steps = by_letter.sum() + self.insert.sum()
        share = by_letter.sum() / steps / by_letter
        return Edits(self.replace * share, self.insert / steps, self.delete * share)


def _batches(unknown: WordList, known: WordList, pairs: Indices) -> Iterator[tuple[Indices, WordList, WordList]]:
    """Pairs of like length go together, to save padding."""
    order = np.argsort(np.maximum(unknown.lengths[pairs[0]], known.lengths[pairs[1]]), kind="stable")
    for start in range(0, len(order), PAIRS_AT_ONCE):
        batch = order[start : start + PAIRS_AT_ONCE]
        yield batch, unknown.take(pairs[0, batch]), known.take(pairs[1, batch])


def _along(edits: Edits, unknown: WordList, known: WordList) -> Edits:
    """The probability of each edit at each place in each pair."""
    return Edits(
        edits.replace[unknown.padded()[:, None], known.padded()],
        edits.insert[unknown.padded()],
        edits.delete[known.padded()],
    )


def _sum_paths(steps: Edits, start: tuple[Indices | int, Indices | int]) -> Floats:
    """For each pair and each two prefixes, the total probability of the ways to reach them from `start`."""
    signs, letters, pairs = steps.replace.shape
    paths = np.zeros((signs + 1, letters + 1, pairs))
    paths[(*start, np.arange(pairs))] = 1
    for i in range(signs + 1):
        if i:
            paths[i] += paths[i - 1] * steps.insert[i - 1]
            paths[i, 1:] += paths[i - 1, :-1] * steps.replace[i - 1]
        for j in range(letters):
            paths[i, j + 1] += paths[i, j] * steps.delete[j]
    return paths


def likelihoods(edits: Edits, unknown: WordList, known: WordList, pairs: Indices) -> Floats:
    """P(unknown word | known word) for each column of `pairs`."""
    result = np.empty(pairs.shape[1])
    for batch, words, partners in _batches(unknown, known, pairs):
        forward = _sum_paths(_along(edits, words, partners), (0, 0))
        result[batch] = forward[words.lengths, partners.lengths, np.arange(len(batch))]
    return result


def expected_counts(edits: Edits, unknown: WordList, known: WordList, pairs: Indices, weights: Floats) -> Edits:
    """How often each edit is used, when each pair counts for its weight."""
    counts = Edits(*map(np.zeros_like, edits))
    for batch, words, partners in _batches(unknown, known, pairs):
        steps = _along(edits, words, partners)
        forward = _sum_paths(steps, (0, 0))
        reverse = Edits(steps.replace[::-1, ::-1], steps.insert[::-1], steps.delete[::-1])
        ends = len(words.padded()) - words.lengths, len(partners.padded()) - partners.lengths
        backward = _sum_paths(reverse, ends)[::-1, ::-1]
        backward *= weights[batch] / backward[0, 0]
        cells = words.padded()[:, None] * len(edits.delete) + partners.padded()
        used = forward[:-1, :-1] * steps.replace * backward[1:, 1:]
        np.add.at(counts.replace.ravel(), cells.ravel(), used.ravel())
        np.add.at(counts.insert, words.padded(), (forward[:-1] * backward[1:]).sum(1) * steps.insert)
        np.add.at(counts.delete, partners.padded(), (forward[:, :-1] * backward[:, 1:]).sum(0) * steps.delete)
    return counts
