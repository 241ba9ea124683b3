"""pfilters resample and pfilters tally."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pfilters.api as pf

rows = st.lists(
    st.lists(st.sampled_from(["a", "ab", "{ch}a", "b{?}", "bba"]), min_size=1, max_size=30).map(" ".join),
    min_size=1,
    max_size=6,
)


def words(text):
    return " ".join(text.rows()).split()


@given(rows, st.integers(0, 9))
def test_shuffles_keep_what_they_promise(rows, seed):
    text = pf.text_of(rows)
    letters, shuffled = (pf.resample(text, f"shuffle {unit}", seed=seed) for unit in ("letters", "words"))
    assert np.minimum(letters.codes, 0).tolist() == np.minimum(text.codes, 0).tolist()
    assert Counter(dict(zip(letters.letters, letters.letter_counts(), strict=True))) == dict(
        zip(text.letters, text.letter_counts(), strict=True)
    )
    assert sorted(words(shuffled)) == sorted(words(text))
    assert [row.count(" ") for row in shuffled.rows()] == [row.count(" ") for row in rows]


@given(rows, st.data())
def test_a_sample_has_so_many_of_the_texts_words_and_a_bootstrap_no_others(rows, data):
    text = pf.text_of(rows)
    size = data.draw(st.integers(1, len(words(text))))
    sample = Counter(words(pf.resample(text, "sample", words=size)))
    assert (sample.total(), sample <= Counter(words(text))) == (size, True)
    assert set(words(pf.resample(text))) <= set(words(text))


def test_one_long_row_is_drawn_in_pieces_without_false_edges(sample):
    text = pf.text_of(["".join(pf.normalize(sample, no_spaces=True).rows())])
    copy = pf.resample(text)
    assert copy.letter_counts().tolist() != text.letter_counts().tolist()
    assert sum(not row.startswith("{?}") for row in copy.rows()) < 5


def test_a_word_list_is_drawn_by_its_counts():
    copy = pf.resample(pf.text_of(["ab", "ba"], [10**9, 3 * 10**9]))
    assert copy.row_counts.sum() == 4 * 10**9
    assert copy.row_counts[0] == pytest.approx(10**9, rel=1e-3)
    assert copy.row_counts[0] != 10**9


def test_copies_nest_are_seeded_and_differ(run):
    table = "source\ttext\nA\tthe fat cat sat\nB#x\tthe fat cat sat\n"
    once, again, other = (run(f"pfilters resample --shuffle letters --copies 2 --seed {n}", table) for n in (1, 1, 2))
    assert once.column("source") == ["A#1", "A#2", "B#x#1", "B#x#2"]
    assert (once == again, once == other, len(set(once.column("text")))) == (True, False, 4)
    assert run("text-stats | pfilters tally", once.stdout).column("source") == ["A", "B#x"]


def test_a_tally_has_shares_means_and_intervals(run):
    lines = [f"{n}\t01\t{'vowel' if n < 75 else 'consonant'}\t{n}\t7\n" for n in range(101)]
    table = "source\tletter\tclass\ty\tmaps_to\n" + "".join(lines) + "0\t1\tvowel\t\t8\n"
    common, rare = run("pfilters tally", table).rows
    assert list(common.values()) == ["01", "vowel", "0.7426", "50", "2.5", "97.5", "7", "1", "101"]
    assert (rare["letter"], rare["y"], rare["copies"]) == ("1", "", "1")
    assert run("pfilters tally --long --columns class", table).column("answer") == ["vowel", "consonant", "vowel"]
    assert "50.00 (2.50 to 97.50)" in run("pfilters tally --format table", table).stdout


@pytest.mark.parametrize(
    ("pipeline", "cause"),
    [
        ("vowels | pfilters tally", "pfilters resample"),
        ("pfilters resample --sample 99", "only 7 words"),
        ("pfilters resample --copies 2 | word-classes | pfilters tally --by sentence", "--by"),
        ("pfilters resample --copies 2 | text-stats | pfilters tally --columns h9", "h9"),
    ],
)
def test_refusals(run, pipeline, cause):
    result = run(pipeline, "text\nthe cat sat on the big mat\n")
    assert (result.status, cause in result.stderr) == (1, True)
