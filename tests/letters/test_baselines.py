from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from pfilters.api import normalize
from pfilters.core.words import WordList
from pfilters.letters import hmm
from pfilters.letters.hmm import hmm_split
from pfilters.letters.moler_morrison import moler_morrison

COMMANDS = ["moler-morrison", "hmm-split"]


def members(result, name):
    return {row["letter"] for row in result.rows if row["class"] == name}


def syllables(words):
    """Words of consonant-vowel syllables in which a consonant is the commonest letter."""
    random = np.random.default_rng(1)

    def syllable():
        return random.choice(list("tttttttkmnsplr")) + random.choice(list("aiu"))

    return " ".join("".join(syllable() for _ in range(random.integers(1, 4))) for _ in range(words))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("options", ["", "--no-spaces"])
def test_english(run, sample, command, options):
    result = run(f"normalize {options} | {command}", sample)
    assert members(result, "vowel") >= set("aeio")
    assert members(result, "consonant") >= set("rslmbv")


def test_the_commonest_letter_need_not_be_a_vowel(run):
    assert members(run("normalize | hmm-split", syllables(300)), "vowel") == set("aiu")
    # Moler & Morrison's second vectors need some clusters: with strict syllables every letter is neuter.
    text = syllables(300) + " stak aia prins" * 5
    assert members(run("normalize | moler-morrison", text), "vowel") == set("au")
    assert "t" in members(run("normalize | moler-morrison --paper", text), "vowel")


@pytest.mark.parametrize("command", COMMANDS)
def test_enciphering_changes_only_the_labels(run, sample, command):
    key = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ωψχφυτσρποξνμλκιθηζεδγβαжш")
    plain, secret = (run(f"normalize | {command}", text).rows for text in (sample, sample.lower().translate(key)))
    assert secret == [row | {"letter": row["letter"].translate(key)} for row in plain]


@pytest.mark.parametrize("command", COMMANDS)
def test_foreign_words_are_set_aside(run, sample, command):
    result = run(f"normalize | {command}", sample + " мама" * 600)
    assert {row["letter"] for row in result.rows if row["stray"] == "yes"} == set("ма")
    assert members(result, "vowel") >= set("aeio")


def test_the_api_agrees_with_the_commands(run, sample):
    text = normalize(sample)
    digrams, states = moler_morrison(text), hmm_split(text)
    rows = run("normalize | pframes | moler-morrison", sample).rows
    assert {row["letter"]: row["class"] for row in rows} == dict(zip(digrams.letters, digrams.classes, strict=True))
    shares = {row["letter"]: float(row["vowel_share"]) for row in run("normalize | hmm-split", sample).rows}
    assert shares == pytest.approx(dict(zip(states.letters, states.vowel_share, strict=True)), abs=1e-5)


def test_classes_are_quadrants(run, sample):
    quadrants = {(True, False): "vowel", (False, True): "consonant"}
    result = run("normalize | moler-morrison --paper", sample)
    assert members(result, "neuter") >= set("hn")
    for row in result.rows:
        assert row["class"] == quadrants.get((float(row["x"]) > 0, float(row["y"]) > 0), "neuter")


def test_forward_backward_agrees_with_a_sum_over_all_paths():
    random = np.random.default_rng(0)
    model = hmm.Parameters(*(random.random((1, *shape)) for shape in ((1, 2), (2, 2), (2, 3)))).normalized()
    words = {(0, 1, 2, 1): 2, (2, 0): 3, (1,): 1}
    likelihood, transitions, emissions = 0, np.zeros((2, 2)), np.zeros((2, 3))
    for word, count in words.items():
        paths = np.array(list(product((0, 1), repeat=len(word))))
        probabilities = model.first[0, 0, paths[:, 0]] * model.emissions[0, paths, word].prod(axis=1)
        probabilities *= model.transitions[0, paths[:, :-1], paths[:, 1:]].prod(axis=1)
        likelihood += count * np.log(probabilities.sum())
        weights = count * probabilities[:, None] / probabilities.sum()
        np.add.at(transitions, (paths[:, :-1], paths[:, 1:]), weights)
        np.add.at(emissions, (paths, word), weights)
    expected, likelihoods = hmm._expect(model, replace(WordList.of(list(words)), counts=np.array(list(words.values()))))
    assert likelihoods[0] == pytest.approx(likelihood)
    assert expected.transitions[0] == pytest.approx(transitions)
    assert expected.emissions[0] == pytest.approx(emissions)


def test_a_long_text_is_sampled_and_still_every_letter_is_classed(monkeypatch):
    monkeypatch.setattr(hmm, "FITTED_LETTERS", 500)
    split = hmm_split(normalize(syllables(1000) + " taza"))
    assert {letter for letter, is_vowel in zip(split.letters, split.is_vowel, strict=True) if is_vowel} == set("aiu")
    assert split.vowel_share[split.letters.index("z")] < 0.1


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("text", ["a b c", "aaaa"])
def test_too_little_text_is_refused(run, command, text):
    result = run(f"normalize --verbatim | {command}", text)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (1, "", 1)
