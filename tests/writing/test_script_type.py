import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfilters.core.text import Text
from pfilters.writing.script_type import FIRM, script_type


@pytest.fixture(scope="module")
def words(sample):
    return re.findall("[a-z]+", sample.lower())


def kind(words):
    return script_type(Text.from_rows([words]))


def devowelled(words):
    return [kept for word in words if (kept := re.sub("[aeiou]", "", word))]


def syllabic(words):
    return [re.findall("[^aeiou]?[aeiou]|.", word) for word in words]


def shuffled(words):
    letters = random.Random(0).sample("".join(words), len("".join(words)))
    return [[letters.pop() for _ in word] for word in words]


@pytest.mark.parametrize(
    ("respell", "verdict"),
    [(list, "alphabet"), (devowelled, "abjad"), (syllabic, "syllabary"), (shuffled, "undetermined")],
)
@pytest.mark.parametrize(
    "form",
    [list, lambda words: words[:200], lambda words: [[letter for word in words for letter in word]]],
    ids=["whole", "short", "unspaced"],
)
def test_verdicts(words, respell, verdict, form):
    assert kind(form(respell(words))).verdict == verdict


def test_a_tail_of_odd_signs_does_not_make_a_syllabary(words):
    odd = [[*word[:-1], f"@{number};"] for number, word in enumerate(words[:80])]
    assert kind(words + odd).verdict == "alphabet"


def test_a_short_text_is_undetermined_however_often_it_is_repeated(words):
    found = kind(words[:8] * 100)
    assert found.verdict == "undetermined"
    assert found.evidence.startswith("Too little text")


def test_a_code_of_few_signs_is_undetermined(words):
    found = kind(["".join(f"{ord(letter) - 96:05b}" for letter in word) for word in words])
    assert found.verdict == "undetermined"
    assert found.evidence.startswith("Too few signs")


def test_signs_parted_by_spaces_are_named_as_the_cause(words):
    assert "--no-spaces" in kind(list("".join(words))).evidence


def test_stray_words_change_nothing_but_are_mentioned(words):
    alone, mixed = kind(devowelled(words)), kind([*devowelled(words), "λόγος", "θεός"])
    assert mixed.probabilities == pytest.approx(alone.probabilities, abs=1e-4)
    assert mixed.evidence == alone.evidence.replace(" This", " Left out as foreign: 7 signs, 0.1% of the text. This")


def test_the_measures_are_what_they_say(words):
    distinct, found = set(words), kind(words)
    pairs = [(a in "aeiou") != (b in "aeiou") for word in distinct for a, b in zip(word, word[1:], strict=False)]
    assert (found.measures.signs, found.measures.vowels) == (26, 5)
    assert found.measures.letters == len("".join(distinct))
    assert found.measures.alternation == pytest.approx(sum(pairs) / len(pairs))
    assert found.measures.avocalic == pytest.approx(sum(not set(w) & set("aeiou") for w in distinct) / len(distinct))
    assert f"{found.measures.alternation:.0%} of neighbouring pairs" in found.evidence


@pytest.mark.filterwarnings("error")
@given(st.lists(st.lists(st.sampled_from([*"abcdefghij", None]), min_size=1, max_size=30), min_size=1, max_size=30))
def test_any_text_with_a_letter_gets_an_answer(words):
    found = kind([*words, [None, "a"]])
    assert 0 < sum(found.probabilities.values()) < 1
    assert (found.verdict == "undetermined") == (found.confidence < FIRM)
