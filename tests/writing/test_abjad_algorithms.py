"""Algorithms 2 and 3."""

import random
import re

import numpy as np
import pytest

from pfilters.api import count_frames, normalize
from pfilters.writing.avocalic import avocalic
from pfilters.writing.divergence import divergence, kl_abjad

VOWELS = dict.fromkeys("aeiou", "vowel")


def test_n_agrees_with_the_formula_written_out(sample):
    frames = count_frames(normalize(sample))
    w = np.zeros((len(frames.letters), len(frames.counts)))
    w[frames.letter, frames.frame_numbers()] = frames.counts
    p = dict(zip(frames.letters, w / np.maximum(w.sum(axis=0), 1), strict=True))
    expected = 0
    for vowel in VOWELS:
        for other in frames.letters:
            both = p[vowel] * p[other] > 0
            term = abs(p[vowel][both] * np.log(p[vowel][both] / p[other][both])).sum()
            expected += term if other in VOWELS else -term
    assert divergence(frames, VOWELS) == pytest.approx(expected)


@pytest.mark.parametrize("command", ["kl-abjad", "avocalic"])
def test_verdicts_hold_at_any_length(run, sample, command):
    def verdict(raw):
        return run(f"normalize | {command}", raw).column("verdict")[0]

    abjad = re.sub("[aeiou]", "", sample.lower())
    assert [verdict(sample), verdict(sample * 30)] == ["alphabet"] * 2
    assert [verdict(abjad), verdict(abjad * 5)] == ["abjad"] * 2
    assert [verdict(sample[:300]), verdict("cat")] == ["undetermined"] * 2
    signs = random.Random(0).choices([*map(chr, range(0x1200, 0x1248)), *" " * 20], k=9000)
    assert verdict("".join(signs)) == "undetermined"


def test_the_four_rates_and_the_list_with_given_classes(run, tmp_path):
    (tmp_path / "c.tsv").write_text("letter\tclass\na\tvowel\ni\tVowel\n", "utf-8")
    command, raw = f"normalize --gap ? | avocalic --classes {tmp_path}/c.tsv", "cat tsk tsk tsk hm a a ai bat sat t?p"
    (row,) = run(command, raw).rows
    rates = [row[f"no_{side}_{unit}"] for unit in ("types", "tokens") for side in ("vowel", "consonant")]
    assert (rates, row["words"]) == (["20", "20", "40", "30"], "10")
    listed = [tuple(row.values()) for row in run(f"{command} --list", raw).rows]
    assert listed == [("tsk", "vowel", "3"), ("a", "consonant", "2"), ("hm", "vowel", "1"), ("ai", "consonant", "1")]
    assert "c.tsv: the text has no sign 'a', 'i'" in run(command, "λόγος").stderr


def test_text_without_spaces_has_no_words_to_judge(run, sample):
    assert run("normalize --no-spaces | avocalic", sample * 2).column("verdict") == ["undetermined"]


def test_python_agrees_with_the_shell(run, sample):
    text = normalize(sample)
    assert float(run("normalize | pframes | kl-abjad", sample).column("N")[0]) == pytest.approx(kl_abjad(text).n, 1e-5)
    assert float(run("normalize | avocalic", sample).column("window_rate")[0]) == pytest.approx(
        avocalic(text).window_rate, 1e-5
    )
