"""Sukhotin's fourth algorithm (1988, Optimization algorithms of deciphering as the elements of a linguistic theory).

Letters that sound alike combine alike. A letter i is described by the vector of P(i | x) over the
letters x that it stands beside, and the best mapping M minimises

    Q(M) = sum over i of sqrt(sum over x of (P(i | x) - P(M(i) | M(x)))²)

The paper names no search. This one swaps letters while Q falls, from several starts.
"""

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Indices
from pfilters.core.errors import InputError
from pfilters.decipher import fit
from pfilters.decipher.problem import Problem, Solution
from pfilters.models.letter_ngrams import Keys, Scores
from pfilters.stats.pairs import bigrams
from pfilters.stats.sampling import running_codes

MOST_LETTERS = 120
STARTS = 10


def neighbour_probabilities(stream: Codes, size: int) -> Scores:
    """P(i | x) at [i, x]: the share that letter i has of the letters on either side of x."""
    pairs = bigrams(stream).either_order().matrix(size)
    return np.asarray(pairs / np.maximum(pairs.sum(0), 1))


def distance(unknown: Scores, known: Scores, keys: Keys) -> Scores:
    """Q for each key."""
    return np.asarray(np.sqrt(((unknown - known[keys[:, :, None], keys[:, None, :]]) ** 2).sum(2)).sum(1))


def solve_by_distance(problem: Problem) -> Solution:
    """One sign for each letter. Surplus signs get dummy letters, which stand beside nothing."""
    signs, letters = len(problem.pinned), len(problem.known.text.letters)
    size = max(signs, letters)
    if size > MOST_LETTERS:
        raise InputError(f"--method sukhotin takes up to {MOST_LETTERS} letters, not {size}; use the default method")
    unknown = neighbour_probabilities(problem.stream, signs)
    known = neighbour_probabilities(running_codes(problem.known.text, problem.spaced), size + signs)
    free = np.flatnonzero(problem.pinned > letters)
    choices = np.setdiff1d(np.arange(size + signs), problem.pinned[problem.pinned < letters])
    choices = choices[: max(np.count_nonzero(choices < letters), len(free))].astype(np.int32)

    def changed(key: Keys, sign: np.intp) -> Keys:
        """The keys that give the sign each choice of letter, and its own letter to the sign that had that one."""
        keys = np.where(key == choices[:, None], key[sign], key)
        keys[:, sign] = choices
        return keys

    def descend(ranks: Indices) -> Keys:
        key, settled = problem.pinned.copy(), False
        key[free] = choices[ranks[: len(free)]]
        while not settled:
            settled = True
            for sign in free:
                keys = changed(key, sign)
                distances = distance(unknown, known, keys)
                if distances.min() < distances[choices == key[sign]][0] - 1e-12:
                    key, settled = keys[distances.argmin()], False
        return key

    rng, ends = np.random.default_rng(problem.seed), []
    starts = max(int(problem.effort * (STARTS if size <= 60 else 1)), 1)
    for start in range(starts):  # the first start pairs letters by frequency, and the others nearly so
        ends.append(descend(np.argsort(np.arange(len(choices)) + rng.normal(0, start % STARTS, len(choices)))))
        problem.progress((start + 1) / starts)
    key, *others = np.array(ends)[np.argsort(distance(unknown, known, np.array(ends)), kind="stable")]
    support = np.full((signs, letters + 1), -np.inf)
    for sign in free:
        np.maximum.at(support[sign], choices.clip(max=letters), -distance(unknown, known, changed(key, sign)))
    key, model = key.clip(max=letters), problem.known.letter_model(fit.ORDER, problem.spaced)
    solution = problem.solution(key, support, fit.gain_of(model, problem.stream, key))
    return solution._replace(second=problem.values_of(others[0].clip(max=letters)) if others else None)
