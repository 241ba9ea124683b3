"""A syllabary against an alphabet. The invented script leaves out the n and s that close a syllable."""

import re
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.decipher.relations import relation_by_words
from pfilters.decipher.syllabary.spelling import Places

WORDS = 400


@pytest.fixture(scope="module")
def pairs(inflected, syllabic):
    rng = Random(1)
    closed = [re.sub("(?<=[aeiou])(?=[tkp]|$)", lambda _: rng.choice(["", "", "n", "s"]), word) for word in inflected]
    return dict(rng.sample(list(zip(syllabic.splitlines()[1:], closed, strict=True)), WORDS))


@pytest.fixture(scope="module")
def text(pairs):
    return pf.text_of(list(pairs))


@pytest.fixture(scope="module")
def known(pairs):
    return pf.KnownLanguage(pf.text_of(sorted(pairs.values())))


@pytest.fixture(scope="module")
def key(text, known):
    return pf.map_letters(text, known, "syllabary")


def test_each_sign_gets_its_syllable(key):
    common = [sign for sign, count in zip(key.letters, key.counts, strict=True) if count >= 5]
    assert [key.key.get(sign) for sign in common] == common
    assert key.evidence.claimed


def test_cognates_are_found_across_unwritten_letters(text, known, key, pairs):
    table = pf.map_by_spelling(text, known, key, top=2).to_table()
    best = dict(zip(table["word"][::2], table["maps_to"][::2], strict=True))
    assert pf.score_key(best, pairs).type_accuracy > 97
    assert np.median(table["score"][::2]) > 0.9 > table["score"][1::2].max()


def test_an_unrelated_language_is_not_claimed_even_under_its_own_key(text, sample):
    english = pf.KnownLanguage(pf.normalize(sample, max_words=600))
    found = pf.map_letters(text, english, "syllabary")
    assert (found.evidence.claimed, found.confidence.max() < 0.5) == (False, True)
    assert not pf.map_letters(text, english, "syllabary", fixed=found.key).evidence.claimed


def test_it_is_chosen_only_for_a_syllabary_against_an_alphabet(text, known):
    assert relation_by_words(text, known) == "syllabary"
    assert relation_by_words(known.text, known) == "language"
    assert relation_by_words(text, pf.KnownLanguage(text)) == "language"


def test_pins_and_nulls_hold_when_the_key_is_applied(run, pairs, tmp_path):
    (tmp_path / "known.tsv").write_text("\n".join(["text", *sorted(pairs.values())]) + "\n")
    marked = "".join(f"x{word}\n" for word in pairs)
    command = f"letter-map --known {tmp_path}/known.tsv --relation syllabary --fix x=NULL,ka=kwa --apply"
    said = run(command, "text\n" + marked).column("text")
    wanted = [re.sub("[{}]", "", word.replace("{ka}", "kwa")) for word in pairs]
    assert np.mean(np.equal(said, wanted)) > 0.97


def test_a_text_without_spaces_is_refused(text, known):
    with pytest.raises(pf.InputError, match="need spaces"):
        pf.map_letters(text, known, "syllabary", spaces=False)


@settings(max_examples=25)
@given(st.lists(st.text("aotks", min_size=1, max_size=4), min_size=1, max_size=4))
def test_the_spellings_of_a_word_have_all_its_probability(words):
    text = pf.text_of(words)
    places = Places(text.vocabulary, np.isin(text.letters, ["a", "o"]))
    signed = places.sign_probabilities()
    totals = np.exp(np.bincount(places.words, np.log1p(-signed)))  # of having no sign at all
    for length, found in places.spellings(signed, len(totals), 32, 0).items():
        assert (places.words[found.places] == np.tile(found.words, (length, 1))).all()
        totals += np.bincount(found.words, found.probabilities, len(totals))
    assert totals == pytest.approx(1)
