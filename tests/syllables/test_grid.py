"""Kober's grid, on an invented syllabary whose signs are named for their sounds."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.models.model_file import load_model
from pfilters.syllables.clustering import cluster
from pfilters.training import respelling
from pfilters.training.corpora import coded, rows, words
from pfilters.training.syllabaries import invent_syllabary, transcribed


def true_cell(sign):
    return sign[:-1] or "-", sign[-1]


@pytest.fixture(scope="module")
def text(syllabic):
    return pf.text_of(syllabic.splitlines()[1:])


@pytest.fixture(scope="module")
def grid(text):
    return pf.syllable_grid(text)


def test_rows_columns_and_pure_vowels_are_found(grid):
    score = pf.score_grid(grid, {sign: true_cell(sign) for sign in grid.letters})
    assert min(score.row_rand_index, score.column_rand_index) > 80
    assert {sign for sign, row in zip(grid.letters, grid.rows, strict=True) if row == "-"} == set("aeio")
    assert np.nanmin([grid.row_confidence, grid.column_confidence]) >= 0.5


def test_the_names_of_the_signs_make_no_difference(text, grid):
    renamed = pf.Text.from_codes([chr(0x4E00 + 7 * n % 101) for n in range(len(text.letters))], text.codes)
    other = pf.syllable_grid(renamed)
    assert (other.rows, other.columns) == (grid.rows, grid.columns)


@pytest.mark.parametrize("kind", ["alphabet", "shuffled", "repeated", "one word", "one sign"])
def test_there_is_no_grid_in(kind, text, inflected):
    words = [word for (word,) in rows(text)]
    other = {
        "alphabet": list(map(tuple, inflected)),
        "shuffled": respelling.shuffled(words, Random(0)),
        "repeated": Random(0).sample(words, 12) * 200,
        "one word": words[:1],
        "one sign": [("a",)],
    }[kind]
    found = pf.syllable_grid(coded(other))
    assert not any([*found.rows, *found.columns])
    assert found.doubt
    assert pf.sign_pairs(found).pairs == []


def test_pairs_come_with_words_that_show_them(grid, inflected):
    pairs = pf.sign_pairs(grid).pairs[:60]
    assert {pair.shares for pair in pf.sign_pairs(grid).pairs} == {"consonant", "vowel"}
    for pair in pairs:
        side = pair.shares == "vowel"
        assert true_cell(pair.first)[side] == true_cell(pair.second)[side]
        for one, other in (example.split("/") for example in pair.examples.split(", ") if example):
            assert pair.first in one.split("-")
            assert pair.second in other.split("-")
            assert {one.replace("-", ""), other.replace("-", "")} <= set(inflected)


def test_pins_hold_and_name_their_rows(run, syllabic):
    found = {row["letter"]: row for row in run("syllable-grid --fix ka=k:a,to=C1:,ro=:x,re=:x", syllabic).rows}
    assert [found[sign]["row"] for sign in ("ka", "ko", "to", "ta")] == ["k", "k", "C1", "C1"]
    assert [found[sign]["column"] for sign in ("ta", "ro", "re")] == ["a", "x", "x"]
    assert found["ka"]["row_confidence"] == "1"
    assert found["na"]["row"] not in ("k", "C1")


def test_an_edited_table_respells_the_text(run, syllabic, text, inflected, tmp_path):
    edited = "letter\trow\tcolumn\n" + "".join(f"{x}\t{x[:-1] or '-'}\t{x[-1]}\n" for x in text.letters)
    (tmp_path / "grid.tsv").write_text(edited)
    assert run(f"syllable-grid --grid {tmp_path}/grid.tsv --apply", syllabic).column("text") == inflected
    scored = run(f"syllable-grid | pfilters score --gold {tmp_path}/grid.tsv", syllabic).rows[0]
    assert float(scored["row_precision"]) > 80


def test_the_respelled_text_is_an_alphabet(run, syllabic):
    found = run("syllable-grid --apply | vowels", syllabic).rows
    assert {(row["letter"][0], row["class"]) for row in found} == {("C", "consonant"), ("V", "vowel")}


def test_an_unplaced_part_becomes_a_gap():
    text = pf.text_of(["xyz zx"])
    assert pf.syllable_grid(text, {"x": ("k", None), "y": ("-", "a")}).apply(text).rows() == ["k{?}a{?} {?}k{?}"]


def test_the_drawing_keeps_markup_as_text(run, syllabic):
    drawn = run("syllable-grid --format table", syllabic.replace("{ka}", "{[b]}")).stdout
    assert "pure vowels" in drawn
    assert any("[b]" in line and "ko" in line for line in drawn.splitlines())


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("", 0, "no grid"),
        ("--apply", 1, "no grid"),
        ("--fix a=k", 2, "ROW:COLUMN"),
        ("--fix q=k:o", 1, "no sign 'q'"),
        ("--fix a=1:1", 1, "both a row and a column"),
        ("--fix a=-:-", 1, "neither"),
    ],
)
def test_one_line_says_what_is_wrong(run, options, status, message):
    result = run(f"normalize | syllable-grid {options}", "a short text in an alphabet")
    assert (result.status, message in result.stderr, result.stderr.count("\n")) == (status, True, 1)


@settings(max_examples=30)
@given(st.integers(0, 999), st.lists(st.integers(-3, 2), min_size=2, max_size=12))
def test_clustering_obeys_any_pins(seed, pins):
    shared, pins = np.random.default_rng(seed).random((len(pins),) * 2), np.array(pins)
    groups = cluster((shared + shared.T) / 2, pins)[pins >= 0]
    assert (np.equal.outer(groups, groups) == np.equal.outer(pins[pins >= 0], pins[pins >= 0])).all()


@given(st.integers(0, 9999))
def test_an_invented_sign_has_a_consonant_and_a_vowel(seed):
    words = [transcribed(tuple(word)) for word in ["knossos", "strength", "aiaia", "молоко", "quay"]]
    for sign in set(invent_syllabary(words, Random(seed))) - {" "}:
        assert sign[0] not in "aeiou"
        assert sign[1] in "aeiou-"


def test_the_rand_index_is_the_published_one():
    # The contingency table has 2 pairs in common, of 6 and 3 among 15: (2 - 1.2) / (4.5 - 1.2).
    gold = {sign: (row, None) for sign, row in zip("abcdef", "111222", strict=True)}
    found = {sign: (row, None) for sign, row in zip("abcdef", "xxyyzz", strict=True)}
    assert pf.score_grid(found, gold).row_rand_index == pytest.approx(100 * 0.8 / 3.3)


def test_the_model_has_seen_no_language_that_it_is_scored_on():
    assert not {"ell", "gmy", "chr", "amh", "ike"} & set(load_model("grid").languages)


def test_a_few_words_in_an_alphabet_with_many_accents_have_no_grid(corpora):
    for name in "udhr_ces", "udhr_bel":
        assert pf.syllable_grid(coded(words(name)[300:330])).has_grid < 0.5


def test_a_sign_is_placed_only_if_that_is_likelier_right_than_wrong(text):
    short = pf.syllable_grid(pf.text_of(Random(0).sample(text.rows(), 200)))
    assert None in short.rows
    assert np.nanmin([short.row_confidence, short.column_confidence]) >= 0.5
