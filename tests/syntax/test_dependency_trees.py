from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.core import cores
from pfilters.core.errors import InputError
from pfilters.formats.text_table import text_of
from pfilters.scoring.metrics import score_trees
from pfilters.syntax import trees as trees_module
from pfilters.syntax.trees import LONGEST_SENTENCE, METHODS, dependency_trees

tagged_words = st.tuples(st.sampled_from(["a", "of", "cat", "sees", "{ch}at", "{?}"]), st.integers(0, 3))
tagged_texts = st.lists(st.lists(tagged_words, min_size=1, max_size=9), min_size=1, max_size=5)


def parse(sentences, method="grammar"):
    text = text_of([" ".join(word for word, _ in sentence) for sentence in sentences])
    trees = dependency_trees(text, [label for sentence in sentences for _, label in sentence], method)
    assert ((trees.confidence >= 0) & (trees.confidence <= 1)).all()
    return [trees.heads[a:b].tolist() for a, b in pairwise(accumulate(map(len, sentences), initial=0))]


def assert_projective_tree(heads):
    assert heads.count(0) == 1
    heads = np.array([0, *heads])
    tops = heads
    for _ in heads:
        tops = heads[tops]
    assert not tops.any()
    low, high = np.sort([heads, np.arange(len(heads))], axis=0)
    assert not ((low[:, None] < low) & (low < high[:, None]) & (high[:, None] < high)).any()


@settings(max_examples=30)
@given(tagged_texts, st.sampled_from(METHODS))
def test_every_sentence_gets_a_tree_whatever_its_signs_and_labels(sentences, method):
    found = parse(sentences, method)
    for heads in found:
        assert_projective_tree(heads)
    key = str.maketrans("aofcste", "zyxwvu9")
    assert parse([[(word.translate(key), f"#{9 - label}") for word, label in s] for s in sentences], method) == found


@pytest.mark.parametrize("method", METHODS)
def test_long_rows_and_long_texts_are_parsed_in_pieces(method, monkeypatch):
    monkeypatch.setattr(trees_module, "LONGEST_SENTENCE", 6)
    monkeypatch.setattr(trees_module, "LONGEST_STRETCH", 20)
    lengths = 3, 31, 1, 6, 7
    found = parse([[("w" * (1 + n % 4), n % 3) for n in range(length)] for length in lengths], method)
    for heads in found:
        assert_projective_tree(heads)
    if method == "chain":
        assert found == [[*range(2, length + 1), 0] for length in lengths]


def test_sukhotin_links_the_classes_that_keep_company():
    # P(N | A) = 11/12 and P(V | N) = 11/22 beat every other tree of "A N V".
    sentences = [[("a", "A"), ("n", "N")]] * 10 + [[("n", "N"), ("v", "V")]] * 10 + [[("v", "V"), ("x", "X")]] * 30
    assert parse([*sentences, [("a", "A"), ("n", "N"), ("v", "V")]], "sukhotin")[-1] == [2, 3, 0]


def test_a_sentence_of_the_greatest_length_does_not_overflow():
    with np.errstate(over="raise", invalid="raise"):
        assert_projective_tree(*parse([[("w" * (1 + n % 7), n % 5) for n in range(LONGEST_SENTENCE)]]))


def test_stretches_give_the_same_trees_on_many_cores(sample, monkeypatch):
    monkeypatch.setattr(trees_module, "LONGEST_STRETCH", 100)
    text = pf.normalize(sample, rows="sentence", max_words=300)
    classes = text.vocabulary.tokens % 5
    alone = dependency_trees(text, classes)
    monkeypatch.setattr(cores, "_cores", 2)
    together = dependency_trees(text, classes)
    assert (together.heads.tolist(), together.confidence.tolist()) == (alone.heads.tolist(), alone.confidence.tolist())


def test_refuses_what_it_cannot_answer():
    with pytest.raises(InputError, match="1 classes for 2 words"):
        dependency_trees(text_of(["a b"]), ["x"])
    with pytest.raises(InputError, match="1,001 classes are past the limit"):
        dependency_trees(text_of(["a"] * 1001), range(1001))


def test_beats_the_chain_on_a_treebank(run, corpora):
    path = corpora / "UniversalDependencies/UD_Finnish-PUD/fi_pud-ud-test.conllu"
    blocks = path.read_text("utf-8").split("\n\n")[:150]
    gold = [[int(f[6]) for f in (line.split("\t") for line in b.split("\n")) if f[0].isdigit()] for b in blocks]
    heads = map(int, run("deptree --from conllu", "\n\n".join(blocks)).column("head"))
    score = score_trees([[next(heads) for _ in sentence] for sentence in gold], gold)
    assert score.directed > score.chain_directed + 15
