"""Both segmenters, through the Python API."""

import random
import re
from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pfilters.api import normalize, spell_rows, spell_word
from pfilters.core import cores
from pfilters.core.errors import InputError
from pfilters.formats.text_table import text_of
from pfilters.morphemes import learned
from pfilters.morphemes.brackets import bracketed_rows
from pfilters.morphemes.segment import segment
from pfilters.morphemes.sukhotin import Morphemes, qualities, sukhotin_segment
from pfilters.scoring.metrics import score_cuts

METHODS = {"word": segment, "morph": partial(segment, level="morph"), "sukhotin": sukhotin_segment}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)

PADDING = "".join(random.Random(0).choices(["the", "quick", "brown", "fox", "jumps", "over", "lazy", "dog"], k=60))
words = st.lists(st.sampled_from(["a", "b", "ab", "{ch}", "{?}", "é"]), min_size=1, max_size=25).map("".join)
tables = st.lists(st.tuples(st.lists(words, min_size=1, max_size=3).map(" ".join), st.integers(1, 5)), max_size=8)
plain_rows = st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=6)


@pytest.fixture(scope="module")
def story(sample):
    return spell_rows(normalize(sample))


def unspaced(rows):
    return [row.replace(" ", "") for row in rows]


def cut(method, rows, counts=None):
    return spell_rows(method(text_of(rows, counts)).text)


def score(found, gold):
    return score_cuts(text_of(found), text_of(gold))


@each_method
@settings(max_examples=15)
@given(tables)
def test_only_spaces_are_added_and_none_beside_a_gap(method, table):
    rows, counts = zip(*table, (PADDING, 1), strict=True)
    found = method(text_of(rows, counts), nested=True)
    assert found.text.row_counts.tolist() == list(counts)
    for row, spaced, bracketed in zip(rows, spell_rows(found.text), bracketed_rows(found), strict=True):
        signs = re.findall(r"\{.*?\}|.", row)
        joints = ["" if {a, b} & {" ", "{?}"} else " ?" for a, b in zip(signs, [*signs[1:], " "], strict=True)]
        assert re.fullmatch("".join(re.escape(s) + joint for s, joint in zip(signs, joints, strict=True)), spaced)
        assert re.sub("[()]", "", bracketed) == spaced
        depths = np.cumsum([(character == "(") - (character == ")") for character in bracketed])
        assert depths.min() >= 0
        assert depths[-1] == 0


@each_method
def test_enciphering_changes_no_cut(method, story):
    rows = unspaced(story[:10])
    key = str.maketrans(
        "abcdefghijklmnopqrstuvwxyz", "".join(random.Random(0).sample("QWERTYUIOPASDFGHJKLZXCVBNM", 26))
    )
    assert cut(method, [row.translate(key) for row in rows]) == [row.translate(key) for row in cut(method, rows)]


@each_method
def test_a_count_is_the_same_as_repeating_the_row(method, story):
    counts = Counter(" ".join(story[:10]).split())
    listed = dict(zip(counts, cut(method, list(counts), list(counts.values())), strict=True))
    running = list(counts.elements())
    assert cut(method, running) == [listed[word] for word in running]


@each_method
def test_the_lexicon_counts_the_units_of_the_cut_text(method, story):
    rows = [*unspaced(story[:8]), "the{?}wall"]
    found = method(text_of(rows, [3] + [1] * 8))
    spaced = spell_rows(found.text)
    expected = Counter(unit for unit in " ".join([spaced[0]] * 2 + spaced).split() if "{?}" not in unit)
    units, counts, _ = found.lexicon().values()
    assert dict(zip(units, counts, strict=True)) == expected
    assert (np.diff(counts) <= 0).all()


@each_method
@pytest.mark.parametrize("rows", [["thecatsatonthemat"], ["thecatsatonthemat"] * 50, ["ab" + "{?}" * 200]])
def test_a_short_text_is_refused(method, rows):
    with pytest.raises(InputError, match="too short to segment"):
        cut(method, rows)


@each_method
@pytest.mark.parametrize("row", ["a" * 300, "".join(map(chr, range(0x4E00, 0x4F00))), "a{?}" * 150], ids=len)
def test_a_text_without_structure_keeps_its_letters(method, row):
    found = method(text_of([row]), nested=True)
    assert unspaced(spell_rows(found.text)) == [row]
    assert np.isfinite(found.scores).all()


@each_method
def test_progress_rises_to_at_most_one(method, story):
    done = []
    method(text_of(unspaced(story[:3])), nested=True, progress=done.append)
    assert done == sorted(done)
    assert 0.6 < done[-1] <= 1


def test_finds_english_words_far_better_than_the_paper(story):
    assert score(cut(segment, unspaced(story)), story).token_f1 > 45
    paper = score(cut(sukhotin_segment, unspaced(story)), story)
    assert paper.baseline_boundary_f1 + 8 < paper.boundary_f1 < 70


def test_parts_learn_from_each_other_and_give_the_same_cuts_on_many_cores(story, monkeypatch):
    gold = [" ".join(story)]
    monkeypatch.setattr(learned, "LONGEST_PART", 2000)
    together = cut(segment, unspaced(gold))
    monkeypatch.setattr(cores, "_cores", 2)
    assert cut(segment, unspaced(gold)) == together
    monkeypatch.setattr(learned, "LONGEST_WHOLE", 2000)
    assert score(together, gold).token_f1 > score(cut(segment, unspaced(gold)), gold).token_f1 + 3


@pytest.mark.parametrize("kind", ["shuffled", "repeated", "babble"])
def test_a_text_like_its_own_shuffle_is_not_cut(story, kind):
    rng, letters = random.Random(0), "".join(unspaced(story))
    row = {
        "shuffled": "".join(rng.sample(letters, 3000)),
        "repeated": "".join(rng.sample(letters, 200)) * 30,
        "babble": "".join(rng.choice("ptkmnsl") + rng.choice("aeiou") for _ in range(3000)),
    }[kind]
    found = segment(text_of([row]))
    assert (spell_rows(found.text), found.scores.tolist()) == ([row], [0])
    assert "shuffled" in found.doubt
    assert sukhotin_segment(text_of([row])).doubt == found.doubt


def test_a_code_of_five_digits_is_not_cut(story):
    row = "".join("{}{}".format(*divmod(ord(letter) % 25, 5)) for letter in "".join(unspaced(story[:10])))
    found = segment(text_of([row]))
    assert spell_rows(found.text) == [row]
    assert "so few letters" in found.doubt


def test_a_passage_that_is_repeated_is_not_taken_for_one_word(story):
    once, often = [" ".join(story)], [" ".join(story * 4)]
    assert score(cut(segment, unspaced(often)), often).token_f1 > score(cut(segment, unspaced(once)), once).token_f1 - 5


def test_words_that_are_already_divided_stay_whole(story):
    assert score(cut(segment, story), story).token_f1 > 98


def test_finds_the_morphs_of_a_regular_word_list():
    rng = random.Random(0)
    stems = ["".join(rng.choice("ptkmnslr") + rng.choice("aeiou") for _ in range(3))[:5] for _ in range(60)]
    gold = [
        " ".join(filter(None, [stem, rng.choice(["", "lar"]), rng.choice(["", "im", "un"]), rng.choice(["da", "ne"])]))
        for stem in stems * 6
    ]
    assert score(cut(METHODS["morph"], unspaced(gold)), gold).token_f1 > 85


def test_finds_the_words_of_a_small_vocabulary(story):
    rng = random.Random(0)
    vocabulary = rng.sample(sorted(set(" ".join(story).split())), 30)
    gold = [" ".join(rng.choices(vocabulary, k=8)) for _ in range(100)]
    assert score(cut(segment, unspaced(gold)), gold).token_f1 > 90


def test_likelier_units_are_more_often_words(story):
    found = segment(text_of(unspaced(story)))
    known = set(" ".join(story).split())
    is_word = np.array([unit in known for unit in " ".join(spell_rows(found.text)).split()])
    assert ((found.scores > 0) & (found.scores <= 1)).all()
    assert is_word[found.scores > 0.6].mean() > is_word[found.scores < 0.2].mean() + 0.3


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match="choose from 'word', 'morph'"):
        segment(text_of([PADDING]), "syllable")


def published_q(string, rows):
    def f(part):
        return sum(row.startswith(part, start) for row in rows for start in range(len(row)))

    extension = max(f(longer) for letter in "abc" for longer in (string + letter, letter + string))
    return f(string) ** 2 / max(f(string[:-1]), f(string[1:])) - extension, f(string)


@given(plain_rows)
def test_q_is_the_published_formula(rows):
    text = text_of(rows)
    words = text.vocabulary
    for length, (q, frequency) in enumerate(islice(qualities(words), 5), 1):
        for start in np.flatnonzero(words.room() >= length):
            string = spell_word(text.letters, words.codes[start : start + length])
            assert (q[start], frequency[start]) == pytest.approx(published_q(string, rows))


@given(plain_rows)
def test_no_division_earns_more_than_the_one_found(rows):
    def most(rest):
        heads = [(end, *published_q(rest[:end], rows)) for end in range(1, len(rest) + 1)]
        return max((q / f + most(rest[end:]) for end, q, f in heads if end == 1 or f > 1), default=0)

    words = text_of(rows).vocabulary
    morphemes = Morphemes(words, lambda _: None)
    cuts = morphemes.best_division(0, len(words.codes), 20, lambda _: None)
    earned = morphemes.shares[np.diff(cuts), cuts[:-1]].sum()
    assert earned == pytest.approx(sum(map(most, set(rows))), abs=1e-4)
