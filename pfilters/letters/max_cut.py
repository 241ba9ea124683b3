"""The maximum cut of a graph of neighbours: the division of the letters across which the most pairs lie."""

from __future__ import annotations

import numpy as np

from pfilters.core.arrays import Flags, Floats

EXACT_LETTERS = 22  # up to this many, every division is tried
SEARCHES = 64  # beyond that, the best of so many climbs is taken
EIGENVECTORS = 3


def greedy_cut(adjacency: Floats) -> tuple[Flags, Floats]:
    """Make the letter with the greatest sum a vowel, and take twice its row from the rest, while a sum is positive."""
    sums = adjacency.sum(axis=1)
    is_vowel = np.zeros(len(sums), bool)
    while (candidates := np.where(is_vowel, 0, sums)).max() > 0:
        vowel = candidates.argmax()
        is_vowel[vowel] = True
        sums -= 2 * adjacency[vowel] * ~is_vowel
    return is_vowel, sums


def maximum_cut(adjacency: Floats) -> Flags:
    """One side of the best division. With sides as signs s, Q(D) is greatest where s·f·s is least."""
    signs = (
        _best_of_all(adjacency)
        if len(adjacency) <= EXACT_LETTERS
        else _best_of_climbs(adjacency, _random_starts(adjacency))
    )
    return signs > 0


def quick_cut(adjacency: Floats) -> Floats:
    """The signs of a nearly maximal cut, climbed to from the greedy one and from the lowest eigenvectors."""
    scale = 1 / np.sqrt(adjacency.sum(axis=1) + adjacency.mean())
    vectors = np.linalg.eigh(adjacency * np.outer(scale, scale))[1].T[:EIGENVECTORS]
    sides = np.vstack([greedy_cut(adjacency)[0], vectors.round(9) * np.copysign(1, vectors[:, :1]) > 0])
    return _best_of_climbs(adjacency, np.where(sides, 1.0, -1.0))


def _best_of_all(adjacency: Floats) -> Floats:
    # Each half of the alphabet has its own divisions, and one matrix product scores every pair of them.
    half = (len(adjacency) + 1) // 2
    first, second = _divisions(half)[::2], _divisions(len(adjacency) - half)
    within = _agreement(first, adjacency[:half, :half])[:, None] + _agreement(second, adjacency[half:, half:])
    i, j = divmod(int((within + 2 * first @ adjacency[:half, half:] @ second.T).argmin()), len(second))
    return np.concatenate((first[i], second[j]))


def _random_starts(adjacency: Floats) -> Floats:
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (SEARCHES, len(adjacency)))
    signs[0] = np.where(greedy_cut(adjacency)[0], 1, -1)
    return signs


def _best_of_climbs(adjacency: Floats, signs: Floats) -> Floats:
    pull = signs @ adjacency
    while len(climbing := np.flatnonzero((gains := signs * pull).max(axis=1) > 0)):
        letters = gains.argmax(axis=1)[climbing]
        signs[climbing, letters] *= -1
        pull[climbing] += 2 * signs[climbing, letters, None] * adjacency[letters]
    best: Floats = signs[gains.sum(axis=1).argmin()]
    return best


def _divisions(letters: int) -> Floats:
    return 1.0 - 2 * (np.arange(1 << letters)[:, None] >> np.arange(letters) & 1)


def _agreement(signs: Floats, adjacency: Floats) -> Floats:
    agreement: Floats = (signs @ adjacency * signs).sum(axis=1)
    return agreement
