"""Algorithm 1 and Sukhotin's first algorithm."""

import itertools
import random

import numpy as np
import pytest

from pfilters.api import normalize
from pfilters.letters import spectral
from pfilters.letters.max_cut import greedy_cut, maximum_cut
from pfilters.letters.spectral import svd_split
from pfilters.letters.sukhotin import sukhotin_split

GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωϝχυζ")


def vowels(result):
    return {row["letter"] for row in result.rows if row["class"] == "vowel"}


def test_the_main_job_finds_the_vowels_of_english(run, sample):
    result = run("normalize | pframes | svd-split", sample)
    assert vowels(result) == set("aeiou")
    assert result == run("normalize | svd-split", sample)


@pytest.mark.parametrize("context", ["bigram", "trigram"])
def test_other_contexts_give_other_places(run, sample, context):
    result = run(f"normalize | pframes --context {context} | svd-split", sample)
    assert set("aeo") <= vowels(result)
    assert result.column("y") != run("normalize | svd-split", sample).column("y")


@pytest.mark.parametrize("seed", range(5))
def test_table_2_identity(sample, seed):
    split = svd_split(normalize(" ".join(random.Random(seed).sample(sample.split(), 800))), paper=True)
    products = split.x * split.y
    assert products[split.is_vowel].sum() == pytest.approx(-products[~split.is_vowel].sum(), abs=1e-10)
    assert products[split.is_vowel].sum() > 0.3


def test_a_large_alphabet_gets_the_same_vectors(sample, monkeypatch):
    dense = svd_split(normalize(sample))
    monkeypatch.setattr(spectral, "LARGEST_DENSE_MATRIX", 0)
    np.testing.assert_allclose(svd_split(normalize(sample)).y, dense.y, atol=1e-9)


@pytest.mark.parametrize("command", ["svd-split", "svd-split --paper", "sukhotin", "sukhotin --paper"])
@pytest.mark.parametrize("words", [60, 3000])
def test_enciphering_changes_only_the_labels(run, sample, command, words):
    plain = run(f"normalize --max-words {words}", sample).stdout.removeprefix("text\n")
    letters = sorted(set(plain) - set(" \n"))
    key = dict(zip(letters, map(chr, random.Random(0).sample(range(0xE000, 0xF000), len(letters))), strict=True))
    expected = [row | {"letter": key[row["letter"]]} for row in run(f"normalize | {command}", plain).rows]
    assert run(f"normalize | {command}", plain.translate(str.maketrans(key))).rows == expected


def test_the_commonest_letter_need_not_be_a_vowel(run):
    generator = random.Random(0)
    syllables = [c + v for c in "nnnnnnptkmslrw" for v in "aeiou"]
    raw = " ".join("".join(generator.choices(syllables, k=generator.randint(1, 4))) for _ in range(1500))
    assert vowels(run("normalize | svd-split", raw)) == vowels(run("normalize | sukhotin", raw)) == set("aeiou")
    assert vowels(run("normalize | svd-split --paper", raw)) == set("nptkmslrw")


@pytest.mark.parametrize("command", ["svd-split", "sukhotin"])
@pytest.mark.parametrize("stray", [slice(60), slice(9000)])
@pytest.mark.parametrize("mixed", ["", "αnd"])
def test_stray_material_changes_no_class(run, sample, command, stray, mixed):
    greek = sample.lower().translate(GREEK)
    result = run(f"normalize | {command}", f"{greek} {mixed} {sample[stray]}")
    assert {x for x in vowels(result) if not x.isascii()} == vowels(run(f"normalize | {command}", greek))
    assert all((row["stray"] == "yes") == row["letter"].isascii() for row in result.rows)


def test_the_signs_of_vocalised_arabic_are_its_vowels(run, corpora):
    result = run(f"normalize --marks split {corpora}/AliOsm/arabic-text-diacritization/dataset/val.txt | svd-split")
    assert set("\u064b\u064c\u064d\u064e\u064f\u0650") <= vowels(result) <= set(map(chr, range(0x64B, 0x653)))


def test_too_little_text_is_refused(run):
    assert "this needs more text" in run("normalize | svd-split", "cat").stderr


def cut(adjacency, side):
    return adjacency[np.ix_(side, ~side)].sum()


def random_graph(size, seed):
    upper = np.triu(np.random.default_rng(seed).integers(0, 20, (size, size)), 1)
    return (upper + upper.T).astype(float)


@pytest.mark.parametrize("size", [2, 3, 6, 9])
def test_the_cut_is_the_maximum(size):
    adjacency = random_graph(size, size)
    best = max(cut(adjacency, np.array(side)) for side in itertools.product([False, True], repeat=size))
    assert cut(adjacency, maximum_cut(adjacency)) == best


def test_the_search_beats_the_greedy_cut():
    adjacency = random_graph(50, 0)
    assert cut(adjacency, maximum_cut(adjacency)) > cut(adjacency, greedy_cut(adjacency)[0])


def test_the_greedy_procedure_by_hand(run):
    # The pairs are s-a, a-g, g-i, i-t and t-a; the doubled t counts for nothing.
    result = run("normalize | sukhotin --paper", "sagitta")
    assert [(row["letter"], row["score"]) for row in result.rows if row["class"] == "vowel"] == [("a", "3"), ("i", "2")]


def test_python_agrees_with_the_shell(run, sample):
    for command, method in (("svd-split", svd_split), ("sukhotin", sukhotin_split)):
        split = method(normalize(sample))
        assert set(itertools.compress(split.letters, split.is_vowel)) == vowels(run(f"normalize | {command}", sample))


@pytest.mark.parametrize(("language", "published"), [("A", "OA9C06"), ("B", "COA9L0")])
def test_section_6_of_the_paper(run, corpora, language, published):
    currier = corpora / "jere-mie/ivtt-wasm/static/transliterations/CD2a-n.txt"
    result = run(f"normalize --from ivtff --where L={language} {currier} | sukhotin --paper")
    assert "".join(row["letter"] for row in result.rows if row["class"] == "vowel") == published
