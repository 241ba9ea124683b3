from random import Random

import pytest

from pfilters.training.corpora import Token
from pfilters.training.invented_grammars import relative, reordered, word_order

SENTENCE = [
    Token("and", "CCONJ", 4, "cc", "and"),
    Token("the", "DET", 3, "det", "the"),
    Token("cats", "NOUN", 4, "nsubj", "cat"),
    Token("chased", "VERB", 0, "root", "chase"),
    Token("mice", "NOUN", 4, "obj", "mouse"),
    Token("in", "ADP", 7, "case", "in"),
    Token("barns", "NOUN", 4, "obl", "barn"),
]
VERB_LAST = [
    Token("s", "NOUN", 5, "nsubj", "s"),
    Token("x", "NOUN", 5, "obl", "x"),
    Token("p", "ADP", 2, "case", "p"),
    Token("o", "NOUN", 5, "obj", "o"),
    Token("v", "VERB", 0, "root", "v"),
]


def test_a_language_can_borrow_the_order_of_another():
    sentence, *_ = reordered([SENTENCE] * 20, word_order([VERB_LAST] * 20), Random(0))
    assert " ".join(token.word for token in sentence) == "and the cats barns in mice chased"
    assert [token.head for token in sentence] == [7, 3, 7, 7, 4, 7, 0]


@pytest.mark.parametrize("seed", range(20))
def test_every_invented_sentence_is_a_tree(seed):
    for sentence in relative([SENTENCE] * 20, [word_order([VERB_LAST] * 20)], Random(seed)):
        heads = [0, *(token.head for token in sentence)]
        tops = heads
        for _ in heads:
            tops = [heads[word] for word in tops]
        assert (heads.count(0), set(tops)) == (2, {0})
