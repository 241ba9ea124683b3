"""The splits say when they do not know."""

import re
from random import Random

import pytest

import pfilters.api as pf
from pfilters.training import corpora, respelling
from tests.experiments.notations import notations

SPLITS = ["svd-split", "sukhotin", "moler-morrison", "hmm-split"]
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστυϝωχϗζ")


def table(words):
    return "text\n" + "\n".join(corpora.coded(words).rows()) + "\n"


@pytest.fixture(scope="module")
def words(sample):
    return [word for row in corpora.rows(pf.normalize(sample)) for word in row]


@pytest.mark.parametrize("command", SPLITS)
@pytest.mark.parametrize("length", [40, 200, 3000])
def test_confident_letters_are_right(run, sample, command, length):
    result = run(f"normalize --max-words {length} | {command}", sample)
    assert list(result.rows[0])[-2:] == ["stray", "confidence"]
    sure = [row for row in result.rows if float(row["confidence"] or 0) >= 0.95 and row["letter"] not in "yw"]
    assert len(sure) >= (5 if length > 40 else 0)
    assert all((row["class"] == "vowel") == (row["letter"] in "aeiou") for row in sure)
    wrong = [row for row in result.rows if row["class"] == "vowel" and row["letter"] in "rdkcm"]
    assert all(float(row["confidence"]) <= 0.5 for row in wrong)


@pytest.mark.parametrize("command", [*SPLITS, "vowels"])
@pytest.mark.parametrize("respell", [respelling.shuffled, respelling.open_syllables])
def test_signs_that_do_not_divide_get_no_confidence(run, words, command, respell):
    result = run(command, table(respell(words, Random(0))))
    assert set(result.column("confidence")) - {""} == {"0.5"}
    assert "no clear division" in result.stderr


@pytest.mark.parametrize("command", ["kl-abjad", "avocalic"])
def test_the_abjad_tests_do_not_judge_shuffled_letters(run, words, command):
    assert run(command, table(respelling.shuffled(words, Random(0)))).column("verdict") == ["undetermined"]


def test_vowels_that_are_marks_get_their_cure(run, sample):
    marked = re.sub("(?<=[b-df-hj-np-tv-z])[aeiou]", lambda vowel: chr(0x363 + "aeiou".index(vowel[0])), sample.lower())
    assert "--marks split" in run("normalize | svd-split", marked).stderr


def test_repeating_a_text_adds_no_confidence(run, sample):
    once, often = (
        run("normalize | svd-split", (sample[:300] + "\n") * times).column("confidence") for times in (1, 500)
    )
    assert once == often


@pytest.mark.parametrize("command", ["svd-split", "sukhotin", "vowels"])
def test_a_second_script_is_classed_on_its_own_words(run, sample, command):
    rows = run(f"normalize | {command}", sample.lower().translate(GREEK) + sample[:4000]).rows
    latin = {row["letter"]: (row["class"], float(row["confidence"]) > 0.9) for row in rows if row["stray"] == "yes"}
    assert (latin["a"], latin["n"]) == (("vowel", True), ("consonant", True))


@pytest.mark.parametrize(
    ("name", "reason"), [("lottery tickets", "sorted"), ("dates", "fixed slots"), ("melodies", "recur")]
)
def test_a_notation_is_no_script(name, reason):
    found = pf.script_type(corpora.coded(dict(notations(400))[name]))
    assert (found.verdict, reason in found.evidence) == ("undetermined", True)


def test_a_notation_has_no_reading_direction():
    assert pf.script_type(corpora.coded(dict(notations(400))["prices"])).direction == "undetermined"


@pytest.mark.parametrize("name", ["dates", "times", "chess moves", "addresses", "sums"])
def test_a_notation_is_no_script_without_its_spaces(name):
    assert pf.script_type(corpora.coded([sum(dict(notations(600))[name], ())])).verdict == "undetermined"


def test_a_long_text_with_names_and_misprints_still_has_vowels():
    split = pf.svd_split(pf.known_words("de", 100_000))
    confidence = dict(zip(split.letters, split.confidence, strict=True))
    assert min(confidence[letter] for letter in "aeiou") > 0.9
