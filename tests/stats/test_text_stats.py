"""text-stats, against plain definitions."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.stats.ngrams import distinct_ngrams

rows = st.lists(
    st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=5).map(" ".join), min_size=1, max_size=4
)


def bits(items):
    counts = Counter(items)
    return -sum(n / counts.total() * math.log2(n / counts.total()) for n in counts.values())


@given(rows)
def test_the_figures_follow_their_definitions(rows):
    rows = [*rows, "a abcab", "bb bb c"]
    found, running, words = pf.text_stats(pf.text_of(rows), order=4), f" {' '.join(rows)} ", " ".join(rows).split()
    assert found.h1 == pytest.approx(bits(running[1:]))
    for n in 2, 3, 4:
        ngrams = [running[start : start + n] for start in range(len(running) - n + 1)]
        assert found.figures[f"h{n}"] == pytest.approx(bits(ngrams) - bits(ngram[:-1] for ngram in ngrams), abs=1e-9)
    letters, pairs = "".join(words), [pair for row in rows for pair in pairwise(row.split())]
    assert found.coincidence == pytest.approx(
        sum(letters.count(x) - 1 for x in letters) / len(letters) / (len(letters) - 1)
    )
    assert found.repeats == pytest.approx(sum(a == b for a, b in pairs) / len(pairs))
    assert (found.words, found.hapaxes, found.h0) == (len(words), sum(words.count(word) == 1 for word in words), 2)
    assert found.word_length == pytest.approx(len(letters) / len(words))


def test_long_ngrams_of_a_large_alphabet_do_not_overflow():
    codes = np.tile(np.arange(5000), 2)
    assert distinct_ngrams(codes, 8).counts.tolist().count(2) == 5000 - 7


def test_a_word_list_gives_what_its_text_gives():
    listed, running = pf.text_stats(pf.text_of(["ab", "bca"], [3, 2])), pf.text_stats(pf.text_of(["ab bca ab bca ab"]))
    for name in "letters", "words", "h1", "h2", "coincidence", "word_length":
        assert listed.figures[name] == pytest.approx(running.figures[name])
    assert math.isnan(listed.h3)


def test_zipfs_slope_and_the_shuffled_control(sample):
    words = [f"{'a' * n}b" for n in range(1, 13)]
    assert pf.text_stats(pf.text_of(words, [27720 // n for n in range(1, 13)])).zipf_slope == pytest.approx(-1)
    found = pf.text_stats(pf.normalize(sample))
    assert found.h2 + 0.5 < found.h2_shuffled < found.h1


def test_places_and_gaps(run):
    found = {row["letter"]: row for row in run("text-stats --by letter", "text\naba b {?}a\na\n").rows}
    assert list(found["a"].values())[2:] == ["4", "0.666667", "1", "0", "1", "1", "1", "1", "0", "1"]
    assert run("text-stats --by word", "text\nab a{?} ab b\n").column("word") == ["ab", "b"]
    assert run("text-stats --by ngram", "text\n_{ch}{?}a a\n").column("ngram")[:1] == ["a_"]
    assert "{_}{ch}" in run("text-stats --by ngram", "text\n_{ch}{?}a a\n").column("ngram")


def test_a_contrast_finds_the_difference_and_nothing_in_like_texts(run):
    table = "source\ttext\n" + "A\tthe cat sat\nB\tthe dog sat\n" * 30
    assert [(row["source"], row["word"]) for row in run("text-stats --contrast", table).rows] == [
        ("A", "cat"),
        ("B", "dog"),
    ]
    assert float(run("text-stats --contrast", table).rows[0]["keyness"]) == pytest.approx(47.63, abs=0.01)
    assert run("text-stats --contrast", table.replace("dog", "cat")).rows == []
