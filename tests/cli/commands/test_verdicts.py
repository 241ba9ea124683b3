"""Texts that have no key must not be claimed, however they are spoiled, and the evidence must say why."""

import random
import string
from itertools import count

import numpy as np
import pytest

import pfilters.api as pf
from pfilters.decipher.problem import Problem, Relation, Solution
from pfilters.decipher.verdict import judge_by_words, trust_in
from tests.experiments import mapping_texts as texts

WORDS = " ".join(pf.normalize(pf.sample()).rows()).split()
KNOWN = pf.KnownLanguage(pf.text_of([" ".join(WORDS[:-500])]))
PLAIN = " ".join(WORDS[-90:])


def solve(text, relation="cipher", **options):
    return pf.map_letters(pf.text_of([text]), KNOWN, relation, **options)


def shifted(plain, *shifts):
    letters = (string.ascii_lowercase[(ord(x) + shifts[n % len(shifts)]) % 26] for n, x in enumerate(plain))
    return "".join(x if x == " " else letter for x, letter in zip(plain, letters, strict=True))


def test_a_true_key_leads_its_controls_and_is_found_twice():
    evidence = solve(PLAIN).evidence
    assert (evidence.verdict, evidence.looks_like) == ("reads", None)
    assert evidence.gain > evidence.control + 0.5
    assert evidence.agreement > 0.95


@pytest.mark.parametrize(
    ("text", "looks_like"),
    [
        (PLAIN[::-1], "backwards"),
        (texts.transposed(PLAIN, random.Random(0)), "transposed"),
        (shifted(PLAIN, 3, 11, 20), "period 3"),
        (shifted(PLAIN.replace(" ", ""), 1, 5, 9, 14, 22), "period 5"),
    ],
    ids=["backwards", "transposed", "periodic", "periodic unspaced"],
)
def test_other_ciphers_are_named_and_not_claimed(text, looks_like):
    result = solve(text)
    assert (result.verdict, result.evidence.looks_like) == ("unlike", looks_like)
    assert result.confidence.max() < 0.01


def test_two_alphabets_are_no_related_language():
    result = solve(shifted(" ".join(WORDS[-300:]), 3, 11), "language")
    assert result.cognates > 0.3
    assert (result.verdict, result.evidence.looks_like) == ("unlike", "period 2")


def test_repetition_is_no_evidence():
    once, often = (solve(" ".join(["qhzm vxkrb qt whdpmzs"] * times)) for times in (1, 50))
    assert (once.verdict, often.verdict) == ("undetermined", "undetermined")
    assert often.evidence.distinct == once.evidence.distinct == 18
    assert often.confidence.max() < 0.1


def test_a_false_key_is_no_better_for_being_given():
    text = texts.anagrammed(PLAIN[:60], random.Random(0))
    assert not solve(text, fixed=solve(text).key).evidence.claimed
    assert solve(PLAIN, fixed=solve(PLAIN).key).verdict == "reads"


def test_a_control_is_not_held_to_the_given_letters():
    alone = solve(PLAIN)
    assert solve(PLAIN, fixed=alone.key).evidence.control == alone.evidence.control


def test_a_short_word_that_recurs_counts_once():
    assert solve("qh zmv qh xkr qh btw qh").evidence.distinct == 11


def test_the_bar_rises_with_length_and_with_disagreement():
    assert trust_in(1.0, 60, 0) > 0.99 > 0.5 > trust_in(1.0, 15, 0)
    assert trust_in(0.2, 400, 0) > 0.99 > 0.01 > trust_in(0.2, 400, 0.9)


def test_a_ranking_claims_nothing_if_the_language_is_not_on_the_list(run, tmp_path):
    english = " ".join(WORDS[:600])
    jumbled = texts.anagrammed(english, random.Random(0))
    (tmp_path / "all").write_text(f"source\ttext\none\t{english[::-1]}\ntwo\t{jumbled}\n")
    result = run(f"letter-map --known {tmp_path}/all --rank --relation cipher", f"text\n{PLAIN}\n")
    assert not {"reads", "resembles"} & set(result.column("verdict"))
    assert "only comes first" in result.stderr
    shown = run(f"letter-map --known {tmp_path}/all --rank --relation cipher --format table", f"text\n{PLAIN}\n")
    assert ["verdict", result.column("verdict")[0]] in [line.split() for line in shown.stdout.splitlines()]


def test_a_dictionary_by_context_needs_the_order_of_words():
    text = pf.normalize(pf.sample())
    found = pf.map_by_context(pf.resample(text, "shuffle words"), text)
    assert not found.evidence.claimed
    assert max(found.to_table()["score"]) < 0.01


def test_the_best_of_many_languages_needs_more_evidence(sample):
    known, text = pf.KnownLanguage(pf.normalize(sample[:9000])), pf.normalize(sample[-90:])
    alone, chosen = (pf.map_letters(text, known, "cipher", chosen_from=n).evidence for n in (1, 200))
    assert chosen.gain == alone.gain
    assert chosen.trust < alone.trust
    ranking = pf.LanguageRanker({str(n): known for n in range(200)}).rank(text, "cipher", shortlist=1)
    assert ranking.first.evidence == chosen


def test_halves_that_disagree_are_no_relative_whatever_their_lead():
    problem, seeds = Problem(pf.text_of([" ".join(WORDS)]), KNOWN, True), count()

    def random_key(part):
        values = [(letter,) for letter in range(part.signs)]
        key = np.random.default_rng(next(seeds)).permutation(part.signs)
        is_forward = bool({"the", "and", "was", "that", "her"} & set(part.text.rows()))
        return Solution(values, key, np.zeros((part.signs, part.signs)), 9.0 * is_forward, 0.5)

    evidence = judge_by_words(Relation(random_key, "a guess", by_words=True), problem).evidence
    assert evidence.gain > evidence.control + 1
    assert not evidence.claimed
