"""The array routines under the readers, against plain Python."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfilters.api import count_frames, spell_word
from pfilters.core import text as coded
from pfilters.core.arrays import code_points, string_of, without
from pfilters.formats.signs.spacing import tidy
from pfilters.formats.text_table import text_of


@given(st.lists(st.text("ab \n", max_size=12), max_size=6), st.booleans())
def test_tidying_is_splitting_and_joining(parts, keep_empty_rows):
    rows = [" ".join(line.split()) for line in "".join(parts).split("\n")]
    tidied = tidy(map(code_points, [*parts, "\n"]), keep_empty_rows)
    assert "".join(map(string_of, tidied)) == "".join(f"{row}\n" for row in rows if row or keep_empty_rows)


@pytest.mark.parametrize("share", [0, 0.0002, 0.01, 0.5, 1])
def test_without_is_a_mask(share):
    values, unwanted = np.arange(50_000), np.random.default_rng(0).random(50_000) < share
    unwanted[[0, -1]] = share > 0
    assert np.array_equal(without(values, unwanted), values[~unwanted])


def test_counts_do_not_depend_on_where_the_parts_of_a_text_end(monkeypatch):
    rng = random.Random(0)
    rows = [" ".join("".join(rng.choices(["a", "b", "{ch}", "{?}"], k=2)) for _ in range(3)) for _ in range(50)] + ["z"]
    counts = [rng.randint(1, 9) for _ in rows]
    whole = count_frames(text_of(rows, counts))
    monkeypatch.setattr(coded, "_AT_ONCE", 7)
    text = text_of(rows, counts)
    assert all(map(np.array_equal, vars(count_frames(text)).values(), vars(whole).values()))
    assert dict(zip(text.letters, text.letter_counts(), strict=True)) == dict(
        zip(whole.letters, whole.letter_counts(), strict=True)
    )
    words, found = text.vocabulary.words, text.vocabulary.counts
    expected = Counter(word for row, count in zip(rows, counts, strict=True) for word in row.split() * count)
    assert {spell_word(text.letters, word): n for word, n in zip(words, found, strict=True)} == expected
