from itertools import combinations, product

import numpy as np
import pytest

from pfilters.syntax.projective import Parts, best_heads, marginals


def all_trees(n):
    for heads in product(range(n), repeat=n):
        roots = [word for word in range(n) if heads[word] == word]
        tops = range(n)
        for _ in range(n):
            tops = [heads[word] for word in tops]
        spans = sorted(sorted((word, -1 if head == word else head)) for word, head in enumerate(heads))
        crossing = any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))
        if len(roots) == 1 and set(tops) == set(roots) and not crossing:
            yield heads


def parts_of(heads):
    arcs = np.array(heads) == np.arange(len(heads))[:, None]
    return arcs, np.stack([np.tril(arcs, -1).any(axis=1), np.triu(arcs, 1).any(axis=1)], axis=1)


@pytest.mark.parametrize(("n", "count"), [(1, 1), (2, 2), (3, 7), (4, 30), (5, 143)])
def test_agrees_with_trying_every_tree(n, count):
    trees = list(all_trees(n))
    assert len(trees) == count
    arcs, sides = map(np.array, zip(*map(parts_of, trees), strict=True))
    random = np.random.default_rng(n)
    scores = Parts(*(random.normal(0, 2, (6, n, width)).astype(np.float32) for width in (n, 2)))

    arc_sums = np.einsum("shd,thd->st", scores.arcs, arcs)
    assert best_heads(scores.arcs).tolist() == [list(trees[best]) for best in arc_sums.argmax(axis=1)]
    weights = np.exp(arc_sums + np.einsum("swk,twk->st", scores.sides, sides))
    weights /= weights.sum(axis=1, keepdims=True)
    for found, parts in zip(marginals(scores), (arcs, sides), strict=True):
        assert found == pytest.approx(np.tensordot(weights, parts, 1), abs=1e-5)


def test_long_sentences_and_extreme_scores_do_not_overflow():
    arcs = np.random.default_rng(0).normal(0, 50, (1, 100, 100)).astype(np.float32)
    probabilities = marginals(Parts(arcs, np.zeros((1, 100, 2), np.float32)))
    assert probabilities.arcs.sum(axis=1) == pytest.approx(1, abs=1e-3)
