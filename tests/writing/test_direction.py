from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.writing.direction import find_direction


def test_a_reversed_text_is_noticed_and_normalize_turns_it_round(run, sample):
    assert run("normalize | script-type", sample).column("direction") == ["forward"]
    assert run("normalize | script-type", sample[::-1]).column("direction") == ["reversed"]
    assert run("normalize --reverse | script-type", sample[::-1]).column("direction") == ["forward"]


def test_shuffled_and_short_texts_have_no_direction(sample):
    signs = list(sample)
    Random(0).shuffle(signs)
    for raw in "".join(signs), sample[:60], "the keeper of the salt " * 500:
        assert pf.script_type(pf.normalize(raw, prose=True)).direction == "undetermined"


def test_an_abjad_gets_no_direction(sample):
    assert find_direction(pf.normalize(sample), p_abjad=0.9).verdict == "undetermined"


@settings(max_examples=20)
@given(st.lists(st.text("abcdei?", min_size=1, max_size=12), min_size=25, max_size=40, unique=True))
def test_neither_direction_is_favoured(words):
    rows = [[[None if sign == "?" else sign for sign in word] for word in ["abcdei", *words]]]
    text = pf.Text.from_rows(rows)
    codes = text.codes.copy()
    codes[:-1] = codes[-2::-1]
    one, other = (find_direction(pf.Text(text.letters, c, text.row_counts), 0) for c in (text.codes, codes))
    assert one.confidence == pytest.approx(other.confidence, abs=1e-4)
    assert {one.verdict, other.verdict} in ({"undetermined"}, {"forward", "reversed"})
