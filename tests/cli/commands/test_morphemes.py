import re
from random import Random

import pytest

from pfilters.api import normalize, spell_rows
from pfilters.morphemes.segment import segment


@pytest.fixture(scope="module")
def unspaced(sample):
    return sample.replace(" ", "")


@pytest.mark.parametrize("level", ["word", "morph"])
def test_agrees_with_the_python_api(run, unspaced, level):
    result = run(f"normalize | morphemes --level {level}", unspaced)
    assert result.column("text") == spell_rows(segment(normalize(unspaced), level).text)
    assert not result.stderr


def test_feeds_the_vowel_finder(run, unspaced):
    rows = run("normalize | morphemes | pframes | svd-split", unspaced).rows
    assert set("aeiou") <= {row["letter"] for row in rows if row["class"] == "vowel"} <= set("aeiouy")


def test_a_word_list_keeps_its_counts_and_letters_of_several_characters(run, sample):
    words = dict.fromkeys(re.findall("[a-z]+", sample))
    listed = "word\tcount\n" + "".join(f"{word}\t{count}\n" for count, word in enumerate(words, 1))
    before = run("normalize --from wordlist --letters th,ng", listed)
    after = run("morphemes --level morph", before.stdout)
    assert after.column("count") == before.column("count")
    assert [row.replace(" ", "") for row in after.column("text")] == before.column("text")
    assert sum(row.endswith(" i{ng}") for row in after.column("text")) > 20


def test_the_word_level_points_to_the_morph_level_when_it_finds_nothing(run, sample):
    result = run("normalize | morphemes", sample)
    assert result.status == 0
    assert result.stderr == "morphemes: found few new word edges or none; to cut inside words, use --level morph\n"


@pytest.mark.parametrize("options", ["--level word", "--level morph", "--method sukhotin"])
def test_brackets_nest_and_add_nothing_else(run, unspaced, options):
    rows = run(f"normalize | morphemes {options} --brackets", unspaced[:4000]).column("brackets")
    plain = run(f"normalize | morphemes {options}", unspaced[:4000]).column("text")
    assert [re.sub("[()]", "", row) for row in rows] == plain
    assert any("((" in row for row in rows)


def test_a_bracket_that_is_a_letter_stands_in_braces(run, unspaced):
    rows = run("normalize --verbatim | morphemes --brackets", unspaced[:500].replace("e", "(")).column("brackets")
    assert "".join(rows).count("{(}") == unspaced[:500].count("e")


@pytest.mark.parametrize("options", ["", "--paper"])
def test_the_lexicon_has_the_commonest_word_with_a_good_score(run, unspaced, options):
    the = next(row for row in run(f"normalize | morphemes --lexicon {options}", unspaced).rows if row["unit"] == "the")
    assert int(the["count"]) > 20
    assert float(the["score"]) > 0.5


def test_a_short_source_is_named_and_the_others_are_answered(run, unspaced):
    long = re.sub("[^a-z]", "", unspaced)[:2000]
    result = run("morphemes", f"source\ttext\nseal\tabcab\nbook\t{long}\n")
    assert result.status == 1
    assert result.column("source") == ["book"]
    assert result.stderr == (
        "morphemes: seal: the text is too short to segment: 5 letters, leaving out repeated rows and words; "
        "give at least 100, and thousands for good cuts\n"
    )


@pytest.mark.parametrize(("options", "ending"), [("", "no cuts were made"), ("--paper", "these cuts mean nothing")])
def test_shuffled_letters_get_a_note(run, unspaced, options, ending):
    result = run(f"normalize | morphemes {options}", "".join(Random(0).sample(re.findall("[a-z]", unspaced), 2000)))
    assert result.status == 0
    assert result.stderr.endswith(f"so it shows no units; {ending}\n")


def test_brackets_and_lexicon_exclude_each_other(run):
    assert run("morphemes --brackets --lexicon").status == 2
