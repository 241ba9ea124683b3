import random
from itertools import compress
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfilters.api import normalize
from pfilters.core.alphabet import GAP, SPACE
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.letters import excerpt
from pfilters.letters.excerpt import distinct_words
from pfilters.letters.features import WordContexts
from pfilters.letters.hypotheses import find_hypotheses
from pfilters.letters.vowels import find_vowels
from pfilters.models.model_file import load_model

GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωϝχυζ")
BIRCH_BARK_292 = "юмолануоли ї нимижи ноули сѣ хан оли омо боу юмола соудьни иохови"


@pytest.fixture(scope="module")
def words(sample):
    text = normalize(sample)
    vocabulary = text.vocabulary
    return ["".join(text.letters[code] for code in vocabulary.words[token]) for token in vocabulary.tokens]


def judged(words, *args, **options):
    """Each letter's chance of being a vowel."""
    found = find_vowels(Text.from_rows([words]), *args, **options)
    return dict(zip(found.letters, np.where(found.is_vowel, found.confidence, 1 - found.confidence), strict=True))


def vowels_in(probabilities):
    return {letter for letter, chance in probabilities.items() if chance > 0.5}


@pytest.mark.parametrize(
    "respell",
    [
        lambda words: words,
        lambda words: words[:150],
        lambda words: ["".join(words)],
        lambda words: [word[::-1] for word in words],
        lambda words: sorted(set(words)),
        lambda words: [[None if (n + len(word)) % 9 == 0 else x for n, x in enumerate(word)] for word in words],
    ],
    ids=["whole", "short", "unspaced", "mirrored", "dictionary", "damaged"],
)
def test_finds_the_english_vowels(words, respell):
    respelled = respell(words)
    probabilities = judged(respelled)
    if respelled == words[:150]:  # so little text shows q only in qu, where either letter might be the vowel
        assert probabilities.pop("q") < 0.8
    assert vowels_in(probabilities) - {"y"} == set("aeiou")


def test_the_semivowel_is_less_sure_than_the_plain_letters(words):
    sureness = {letter: abs(chance - 0.5) for letter, chance in judged(words).items()}
    assert sureness["y"] < min(sureness[letter] for letter in "aeiotnrdm")


def test_birch_bark_letter_292():
    probabilities = judged(BIRCH_BARK_292.split())
    assert set("аои") <= vowels_in(probabilities) <= set("аоиѣїуюь")


def test_enciphering_changes_only_the_labels(words):
    assert list(judged([word.translate(GREEK) for word in words]).values()) == list(judged(words).values())


def test_a_repeated_formula_counts_once(words):
    assert judged(words[:200] + words[:3] * 500) == pytest.approx(judged(words[:200]), abs=1e-6)


@pytest.mark.parametrize("foreign", [3, 300])
def test_stray_words_change_nothing_and_a_few_are_not_classed(words, foreign):
    greek = [word.translate(GREEK) for word in words]
    alone, mixed = judged(greek), judged(greek + words[:foreign])
    assert {letter: mixed[letter] for letter in alone} == pytest.approx(alone, abs=1e-6)
    assert ({mixed[letter] for letter in mixed.keys() - alone.keys()} == {0.5}) == (foreign == 3)


def test_shuffled_letters_have_no_vowels(words):
    letters = random.Random(0).sample("".join(words), len("".join(words)))
    found = find_vowels(Text.from_rows([[[letters.pop() for _ in word] for word in words]]))
    assert found.has_vowels < 0.2
    assert not found.is_vowel.any()
    assert found.confidence.max() == 0.5


@pytest.mark.parametrize("accented", ["é", "ø", "e\u0323\u0301"])
def test_a_rare_letter_follows_its_base_glyph(words, accented):
    rare = [*words, ["a", accented, "a"]]
    assert judged(rare)[accented] > judged(rare, glyphs=False)[accented]


def test_plain_evidence_outweighs_a_glyph(words):
    assert judged([word.replace("t", "á") for word in words])["á"] < 0.5


def test_fixed_letters_are_kept_and_spoil_nothing(words):
    probabilities = judged(words, {"y": True, "w": True, "h": True, "t": False})
    assert (probabilities["w"], probabilities["t"]) == (1, 0)
    assert vowels_in(probabilities) == set("aeiouywh")


def test_fixed_letters_settle_which_side_is_the_vowels():
    rng = Random(0)
    sides = [rng.sample(["acegi", "bdfhj"], 2) for _ in range(200)]  # the two are used just alike
    text = normalize(" ".join("".join(rng.choice(side[n % 2]) for n in range(rng.randint(2, 6))) for side in sides))
    contexts = WordContexts(distinct_words(text, np.zeros(10, bool)), text.letters)
    for vowel, consonant, expected in ("a", "b", "acegi"), ("b", "a", "bdfhj"):
        known = np.array([{vowel: 1, consonant: 0}.get(letter, np.nan) for letter in text.letters])
        hypotheses = find_hypotheses(contexts, load_model("vowels"), known)
        assert set(compress(text.letters, hypotheses.p_vowel[hypotheses.log_odds.argmax()] > 0.5)) == set(expected)


def test_refuses_to_fix_a_letter_that_is_not_there(words):
    with pytest.raises(InputError, match="no letter ж"):
        judged(words, {"ж": True})


def test_a_long_text_is_cut_down_but_keeps_its_rare_letters():
    words = np.array([0, 1, 2, SPACE] * excerpt.EXCERPT + [0, 3, 0, SPACE])
    assert len(excerpt.excerpt(words)) < excerpt.EXCERPT + 5
    kept = excerpt.excerpt_with_rare_letters(words)
    assert len(kept) < excerpt.EXCERPT + 20
    assert kept[excerpt.EXCERPT] == GAP
    assert kept[-5:].tolist() == [SPACE, 0, 3, 0, SPACE]


@pytest.mark.filterwarnings("error")
@given(st.lists(st.lists(st.sampled_from([*"abcdá", None]), min_size=1, max_size=14), min_size=1, max_size=12))
def test_any_text_with_a_letter_gets_an_answer(words):
    found = find_vowels(Text.from_rows([[*words, [None, "a"]]]))
    assert ((found.confidence >= 0.5) & (found.confidence <= 1)).all()
