from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfilters.core.text import Text
from pfilters.scoring.metrics import score_classes, score_cuts, score_trees


def table(*rows):
    return "".join(row.replace("|", "\t") + "\n" for row in rows)


GOLD = table("letter|class", "a|vowel", "e|vowel", "t|consonant", "h|Consonant", "y|ambiguous", "q|consonant")
FOUND = table("letter|class|count", "a|vowel|50", "e|neuter|20", "t|vowel|20", "h|consonant|10", "y|vowel|99")


@pytest.fixture
def score(run, tmp_path):
    def run_score(found, gold, options=""):
        (tmp_path / "gold.tsv").write_text(gold, "utf-8")
        return run(f"pfilters score --gold {tmp_path}/gold.tsv {options}", found)

    return run_score


def test_letters(score):
    assert score(FOUND, GOLD).stdout == table(
        "letters|neuter|type_accuracy|token_accuracy|precision|recall|missing", "4|1|50|60|50|50|1"
    )
    assert list(score(FOUND, GOLD, "--paper").rows[0].values()) == ["4", "1", "66.67", "75", "50", "100", "1"]


def test_the_api_agrees_with_the_command(score):
    found = {"a": "vowel", "e": "neuter", "t": "vowel", "h": "consonant"}
    gold = {"a": "vowel", "e": "vowel", "t": "consonant", "h": "consonant", "z": "consonant"}
    direct = score_classes(found, gold, {"a": 50, "e": 20, "t": 20, "h": 10})
    assert direct.__dict__ == {name: float(value) for name, value in score(FOUND, GOLD).rows[0].items()}


def test_sources_weigh_alike_and_an_undefined_rate_is_left_out(score):
    found = table("source|letter|class", "A|a|consonant", "B|a|vowel", "B|e|vowel", "B|t|consonant")
    result = score(found, GOLD)
    assert result.column("source") == ["A", "B", "(mean)"]
    assert result.column("type_accuracy") == ["0", "100", "50"]
    assert result.column("precision") == ["", "100", "100"]
    assert score(found, GOLD, "--mean").rows[0].items() >= {"sources": "2", "type_accuracy": "50"}.items()


def test_each_source_has_its_own_gold(score):
    found = table("source|letter|class", "A|a|vowel", "B|a|vowel", "C|a|vowel")
    result = score(found, table("source|letter|class", "B|a|consonant", "A|a|vowel"))
    assert result.column("type_accuracy") == ["100", "0", "50"]
    assert result.status == 1
    assert result.stderr.startswith("pfilters score: C: the gold table has other sources")


def test_decomposed_gold_letters_match(score):
    assert score(table("letter|class", "é|vowel"), table("letter|class", "e\u0301|vowel")).column("recall") == ["100"]


def test_keys(score):
    found = table("letter|maps_to|count", "1|a|3", "2|b|1", "3||4", "4|d|9")
    gold = table("letter|maps_to", "1|a", "2|x", "3|c")
    assert score(found, gold).stdout == table("entries|right|type_accuracy|token_accuracy|missing", "3|1|33.33|37.5|0")


def test_only_the_first_candidate_counts_and_any_gold_word_will_do(score):
    found = table("word|maps_to", "un|a", "un|the", "le|of", "le|the")
    assert score(found, table("word|maps_to", "un|one", "un|a", "le|the")).column("right") == ["1"]


def test_cuts(score):
    result = score(table("text", "the {ch}atsat", "o n"), table("text", "the {ch}at sat", "on"))
    assert list(result.rows[0].values()) == ["50", "50", "50", "25", "36.36", "0"]


@given(st.lists(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=8), min_size=1, max_size=4))
def test_token_f1_is_that_of_sets_of_spans(rows):
    found, gold = ([("a" + "".join(" " * cuts[side] + "a" for cuts in row)).split() for row in rows] for side in (0, 1))
    ours, theirs = (
        {(n, span) for n, row in enumerate(text) for span in pairwise(accumulate(map(len, row), initial=0))}
        for text in (found, gold)
    )
    expected = 200 * len(ours & theirs) / (len(ours) + len(theirs))
    assert score_cuts(Text.from_rows(found), Text.from_rows(gold)).token_f1 == pytest.approx(expected)


def test_trees(score):
    gold = table("sentence|word|head", "1|the|2", "1|cat|3", "1|sat|0", "2|go|0", "2|home|1")
    found = table("sentence|word|head", "1|the|0", "1|cat|1", "1|sat|1", "2|go|0", "2|home|1")
    assert score(found, gold).stdout == table(
        "words|undirected|directed|chain_undirected|chain_directed", "5|66.67|40|100|60"
    )
    reversed_link = score_trees([[2, 0]], [[0, 1]])
    assert (reversed_link.undirected, reversed_link.directed) == (100, 0)


@pytest.mark.parametrize(
    ("found", "gold", "message"),
    [
        ("", GOLD, "stdin is empty"),
        (FOUND, "a,vowel\n", "is no gold table"),
        (FOUND, table("letter|class"), "the gold table has no rows"),
        (FOUND, table("letter|class", "a|V"), "the class is 'V'; write vowel, consonant or ambiguous"),
        (FOUND, GOLD + "a\tconsonant\n", "'a' has two classes"),
        (FOUND, table("letter|class", "A|vowel"), "gives a class to none of these letters"),
        (FOUND, table("text", "a b"), "no 'text' column"),
        (table("text", "ab", "cd"), table("text", "a b", "c e"), "row 2 has other letters"),
        (table("text", "ab"), table("text", "a b", "c"), "row 2 has other letters"),
        (table("sentence|head", "1|0"), table("sentence|head", "1|0", "1|1"), "sentence 1 has 1 words, but 2"),
        (table("sentence|head", "1|0"), table("sentence|head", "1|7"), "sentence 1 has a head outside it"),
    ],
)
def test_bad_input_gets_one_line(score, found, gold, message):
    result = score(found, gold)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
