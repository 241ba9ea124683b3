"""Text whose words have no order gets no confident trees, and a note."""

from random import Random

import numpy as np
import pytest

import pfilters.api as pf
from pfilters.syntax.order import word_order


@pytest.fixture(scope="module")
def rows(sample):
    return pf.normalize(sample, rows="sentence").rows()


def shuffled(rows, seed=0):
    random = Random(seed)
    return [" ".join(random.sample(row.split(), len(row.split()))) for row in rows]


def order_of(rows):
    words = pf.text_of(rows).vocabulary
    return word_order(words.tokens, words.rows)


def test_a_language_keeps_its_order(rows):
    assert (order_of(rows).trust, order_of(rows).doubt) == (1, "")


def test_shuffles_agree_by_chance_and_within_the_stated_error(rows):
    orders = [order_of(shuffled(rows, seed)) for seed in range(30)]
    deviations = np.array([(order.agreement - 0.5) / order.error for order in orders])
    assert abs(deviations.mean()) < 1
    assert 0.5 < deviations.std() < 1.5
    assert not any(order.trust for order in orders)


@pytest.mark.parametrize("layout", ["rows", "one row", "wrapped"])
def test_repeating_a_shuffle_does_not_make_it_a_language(rows, layout):
    words = " ".join(shuffled(rows[:30])).split() * 20
    width = {"rows": len(words) // 20, "one row": len(words), "wrapped": 11}[layout]
    assert order_of([" ".join(words[n : n + width]) for n in range(0, len(words), width)]).trust == 0


def test_shuffled_words_get_a_note_and_no_more_confidence_than_a_guess(run, rows):
    classes = run("word-classes --number 8", "text\n" + "\n".join(shuffled(rows[:100])) + "\n")
    trees = run("deptree", classes.stdout)
    assert (classes.status, trees.status) == (0, 0)
    assert all("shuffled" in result.stderr for result in (classes, trees))
    sentences, confidence = np.array(trees.column("sentence"), int), np.array(trees.column("confidence"), float)
    assert (confidence <= 1 / np.bincount(sentences)[sentences] + 0.001).all()
