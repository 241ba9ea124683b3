"""pfilters concord."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.core.alphabet import GAP
from pfilters.stats.repeats import longest_repeats

TEXT = pf.text_of(["{ch}at cat c{?}t", "aaa ?* {ko}{no}"])


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("_?at_", ["{ch}at", "cat"]),
        ("c", ["c", "c"]),
        ("ch", ["{ch}"]),
        ("c?t", ["cat"]),
        ("c*t", ["cat"]),
        ("*t_", ["{ch}at", "cat", "t"]),
        ("c{?}t", ["c{?}t"]),
        ("_t", []),
        ("aa", ["aa", "aa"]),
        ("t c", ["t c", "t c"]),
        ("t_a", []),
        ("[cch]a", ["{ch}a", "ca"]),
        (r"\?\*", ["?*"]),
        ("ko-no_", ["{ko}{no}"]),
    ],
)
def test_patterns(pattern, matches):
    assert pf.concord(TEXT, pattern).to_table()["match"] == matches


def test_the_context_stays_in_its_row(run):
    result = run("pfilters concord --width 3 x", "text\nab\nabcd xe\nfg\n")
    assert result.rows == [{"line": "2", "left": "cd ", "match": "x", "right": "e"}]


@pytest.mark.parametrize("pattern", ["_", "[a", "[]", "a****", "z"])
def test_a_bad_pattern_gets_one_line(run, pattern):
    result = run(f"pfilters concord '{pattern}'", "text\nab\n")
    assert (result.status > 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)


@given(st.lists(st.sampled_from([0, 1, 2, GAP]), min_size=1, max_size=25))
def test_repeats_are_true_and_the_longest_is_found(units):
    found = list(longest_repeats(np.array(units)))
    for length, starts in found:
        assert len({tuple(units[start : start + length]) for start in starts}) == 1
        assert GAP not in units[starts[0] : starts[0] + length]
        assert min(np.diff(starts)) >= length
    spans = [(a, b, n) for b in range(len(units)) for a in range(b) for n in range(2, len(units) - b + 1)]
    repeats = [(n, b - a) for a, b, n in spans if units[a : a + n] == units[b : b + n] and GAP not in units[a : a + n]]
    if repeats and all(n <= distance for n, distance in repeats):
        assert found[0][0] == max(repeats)[0]


def test_a_formula_is_found_over_line_ends(run):
    result = run("pfilters concord --repeats", "text\nthus says the\nking of old thus says the king again\n")
    assert [(row["line"], row["match"], row["length"]) for row in result.rows] == [
        ("1", "thus says the king", "4"),
        ("2", "thus says the king", "4"),
    ]
