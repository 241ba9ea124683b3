from itertools import combinations, product

import numpy as np
import pytest

from pfilters.syntax.projective import best_heads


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


@pytest.mark.parametrize(("n", "count"), [(1, 1), (2, 2), (3, 7), (4, 30), (5, 143)])
@pytest.mark.parametrize("padding", [0, 2])
def test_agrees_with_trying_every_tree(n, count, padding):
    trees = np.array(list(all_trees(n)))
    assert len(trees) == count
    scores = np.random.default_rng(n).normal(0, 2, (30, n + padding, n + padding)).astype(np.float32)
    best = trees[scores[:, np.arange(n), trees].sum(axis=2).argmax(axis=1)]
    assert best_heads(scores, np.full(30, n))[:, :n].tolist() == best.tolist()


def test_equal_scores_still_give_one_tree():
    (heads,) = best_heads(np.zeros((1, 5, 5), np.float32), np.array([5]))
    assert tuple(heads) in set(all_trees(5))
