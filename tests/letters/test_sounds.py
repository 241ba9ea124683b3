from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.letters.sounds.inventory import SOUNDS, broad_sound
from pfilters.letters.sounds.spellings import letter_prior
from pfilters.training import sound_changes
from pfilters.training.gold_sounds import gold_sounds


@pytest.fixture(scope="module")
def text(sample):
    return pf.normalize(sample)


@pytest.fixture(scope="module")
def values(text):
    return pf.sound_values(text)


def test_most_common_letters_get_their_sounds(values):
    assert sum(values.by_letter()[letter] == letter for letter in "etaonrsidlumpb") >= 9
    table = values.to_table()
    assert {
        letter for letter, manner in zip(table["letter"], table["manner"], strict=True) if manner == "vowel"
    } >= set("aeio")


def test_the_names_of_the_letters_play_no_part(text, values):
    renamed = pf.Text.from_codes([f"{number:o}" for number in range(len(text.letters))][::-1], text.codes)
    assert np.array_equal(pf.sound_values(renamed).probabilities, values.probabilities)


def test_a_fixed_letter_is_certain_and_moves_the_others(run, sample, text, values):
    rows = run("normalize | sound-values --fix s=ʃ,t=n", sample).rows
    fixed = [(row["sound"], row["confidence"], row["manner"], row["next"]) for row in rows if row["letter"] in "st"]
    assert fixed == [("n", "1", "nasal", ""), ("ʃ", "1", "fricative", "")]
    cell = text.letters.numbers["n"], values.names.index("n")
    assert pf.sound_values(text, {"t": "n"}).probabilities[cell] < values.probabilities[cell]


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [("--fix e=sh", 2, "'sh' is no sound"), ("--fix é=e", 1, "no sign 'é'"), ("--top 2 --apply", 2, "not allowed")],
)
def test_bad_options(run, options, status, cause):
    result = run(f"normalize | sound-values {options}", "the keeper")
    assert (result.status, cause in result.stderr) == (status, True)


def test_top_lists_the_likeliest_first(run, sample, values):
    rows = [row for row in run("normalize | sound-values --top 3", sample).rows if row["letter"] == "e"]
    table = values.to_table()
    assert [row["rank"] for row in rows] == ["1", "2", "3"]
    assert [row["sound"] for row in rows[:2]] == [table["sound"][0], table["next"][0]]


def test_apply_transliterates_and_keeps_gaps(run, sample, values):
    key = values.by_letter()
    assert values.apply(pf.text_of(["te{?}n é"])).rows() == [f"{key['t']}{key['e']}{{?}}{key['n']} {{?}}"]
    assert run("normalize | sound-values --apply --fix t=ʔ", sample).column("text")[0].startswith("ʔ")


def shuffled(raw):
    return "".join(Random(0).sample(raw, len(raw)))


def in_pairs(raw):
    return " ".join(
        "".join(chr(0x4E00 + sum(map(ord, w[n : n + 2])) + 31 * ord(w[n])) for n in range(0, len(w), 2))
        for w in raw.split()
    )


@pytest.mark.parametrize(
    "respell",
    [
        shuffled,
        in_pairs,
        lambda raw: raw.translate(dict.fromkeys(map(ord, "aeiouy"))),
        lambda raw: raw[::-1],
        lambda raw: raw[:40],
    ],
    ids=["shuffled", "syllables", "abjad", "reversed", "short"],
)
def test_nothing_is_confident_but_in_an_alphabet_that_reads_forward(run, text, respell):
    result = run("normalize --verbatim | sound-values", respell(" ".join(text.rows())))
    assert max(map(float, result.column("confidence"))) < 0.5
    assert "do not rely on any value" in result.stderr


def test_the_terminal_shows_both_charts(run, sample):
    shown = run("normalize | sound-values --format table --fix m=m,u=u", sample).stdout.splitlines()
    assert any("nasal" in line and "m=m" in line for line in shown)
    assert any("close" in line and "u=u" in line for line in shown)


def test_sounds_become_the_letters_that_spell_them():
    prior = letter_prior({"1": {"e": 0.8, "ʔ": 0.1}}, pf.normalize("еее э н"))
    assert prior == {"1": pytest.approx({"е": 0.6, "э": 0.2})}


def test_a_table_of_sounds_settles_what_the_text_leaves_open(run, sample, tmp_path):
    (tmp_path / "known").write_text(run("normalize", sample).stdout, "utf-8")
    command = f"letter-map --known {tmp_path}/known --relation cipher --sounds {tmp_path}/sounds"
    for sound in "mb":
        (tmp_path / "sounds").write_text(f"letter\tsound\tconfidence\n1\t{sound}\t0.99\n", "utf-8")
        assert run(f"{command} --fix 2=e --apply", "text\n12\n").column("text") == [f"{sound}e"]
    (tmp_path / "sounds").write_text("letter\tsound\tconfidence\n1\tm\t0,9\n", "utf-8")
    assert "line 2: the confidence is '0,9'" in run(command, "text\n12\n").stderr


def test_ipa_symbols_have_their_broad_sounds():
    assert [broad_sound(symbol) for symbol in SOUNDS] == list(SOUNDS)
    assert [broad_sound(symbol) for symbol in ("tʰ", "ãː", "ɡ", "t͡s", "ǃ")] == ["t", "a", "g", "t͡ʃ", None]


WORDS = st.lists(st.lists(st.sampled_from("ptkmnsaeiu"), min_size=1, max_size=7).map(tuple), min_size=1, max_size=30)


@settings(max_examples=20)
@given(WORDS, st.booleans())
def test_any_text_gets_probabilities(words, has_gap):
    found = pf.sound_values(pf.Text.from_rows([[*words, ("a", None) if has_gap else "a"]]))
    assert found.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-4)


@given(WORDS, st.integers())
def test_a_changed_language_keeps_its_labels(words, seed):
    assert all(gold_sounds(letter) for word in sound_changes.changed(words, Random(seed)) for letter in word)


def test_stray_letters_get_no_confident_value(sample):
    values = pf.sound_values(pf.normalize(sample + " там один мост стоит на реке"))
    assert max(p for letter, p in zip(values.letters, values.confidence, strict=True) if not letter.isascii()) < 0.1
