"""The language models and the edit model, against slow and plain definitions."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfilters.core.alphabet import GAP, SPACE, Alphabet, recoded
from pfilters.core.words import WordList
from pfilters.decipher.annealing import sign_scores
from pfilters.decipher.beam import beam_search
from pfilters.decipher.edits import Edits, expected_counts, likelihoods
from pfilters.decipher.key import Key, value_of
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.problem import Problem, text_of_stream
from pfilters.decipher.shared_words import REWARD, SharedWords
from pfilters.decipher.sign_ngrams import SignGrams, windows_of
from pfilters.decipher.sukhotin import distance, neighbour_probabilities
from pfilters.formats.text_table import text_of
from pfilters.models.letter_ngrams import MOST_CELLS, LetterModel
from pfilters.models.word_bigrams import WordModel
from pfilters.stats.sampling import running_codes, sample_of, without_repeats
from pfilters.stats.spacing import is_spaced

KNOWN = text_of(["the cat sat at the hat", "she has the seat"] * 20)
STREAM = running_codes(KNOWN, spaced=True)
MODEL = LetterModel(STREAM, len(KNOWN.letters), order=4)
streams = st.lists(st.sampled_from([0, 1, 2, 3, SPACE, GAP]), max_size=30).map(
    lambda codes: np.array([0, 1, *codes, 2, 3], np.int32)
)
keys = st.lists(st.integers(0, MODEL.other), min_size=4, max_size=4).map(lambda key: np.array(key, np.int32))
words = st.lists(st.integers(0, 2), min_size=1, max_size=5).map(tuple)


def symbols(*rows):
    return np.array([[MODEL.space if c == " " else KNOWN.letters.index(c) for c in row] for row in rows], np.int32)


def test_every_context_has_a_distribution():
    rows = np.exp(MODEL.table.reshape(-1, MODEL.size))
    assert rows[:, : MODEL.blank].sum(1) == pytest.approx(1, abs=1e-5)


@given(streams, streams, keys)
def test_a_gap_hides_what_stands_before_it(before, after, key):
    joined = MODEL.score(MODEL.spell(key, np.concatenate((before, [GAP], after))))
    assert joined[len(before) :].tolist() == [0, *MODEL.score(MODEL.spell(key, after)).tolist()]


@given(streams, keys, st.integers(0, 3))
def test_a_signs_grams_give_the_change_in_the_whole_score(stream, key, sign):
    letters = np.arange(MODEL.size, dtype=np.int32)
    changed = np.tile(key, (len(letters), 1))
    changed[:, sign] = letters
    whole = MODEL.score(MODEL.spell(changed, stream)).sum(1)
    part = SignGrams(MODEL, windows_of(stream, MODEL.order), sign).scores(key[None], letters[None])[0]
    assert part - part[0] == pytest.approx(whole - whole[0], abs=1e-3)


@given(streams, st.permutations(range(4)))
def test_the_beam_gives_distinct_one_to_one_keys_that_keep_the_pins(stream, order):
    found = beam_search(MODEL, stream, np.array([MODEL.blank, 2, MODEL.blank, MODEL.blank], np.int32), 50, order)
    assert len(np.unique(found, axis=0)) == len(found)
    for key in found.tolist():
        letters = [letter for letter in key if letter != MODEL.other]
        assert key[1] == 2
        assert len(set(letters)) == len(letters)


def test_joint_scores_are_those_of_the_strings():
    strings = np.random.default_rng(0).integers(MODEL.size, size=(50, 3), dtype=np.int32)
    assert MODEL.joint_scores(3)[tuple(strings.T)] == pytest.approx(MODEL.score(strings).sum(1), abs=1e-4)


def test_weights_count_as_copies_would():
    once, other = running_codes(text_of(["the cat"]), True), np.array([SPACE, 0, 1, SPACE, GAP], np.int32)
    once = np.append(once, GAP)
    weighted = LetterModel(np.append(once, other), 5, 2, np.repeat([3, 1], [len(once), len(other)]))
    assert weighted.table == pytest.approx(LetterModel(np.append(np.tile(once, 3), other), 5, 2).table)


@given(streams, st.lists(st.sampled_from([(), (SPACE,), (0,), (1, 2), None]), min_size=4, max_size=4))
def test_a_problem_spells_out_its_odd_signs_as_their_key_does(stream, values):
    text = text_of_stream(Alphabet("wxyz"), stream)
    problem = Problem(text, KnownLanguage(KNOWN), True, dict(enumerate(values)))
    ours = KNOWN.letters.spell(recoded(problem.stream, problem.pinned)).replace("{?}", "").split()
    key = Key(
        {sign: value_of(value, KNOWN.letters) for sign, value in zip("wxyz", values, strict=True) if value is not None}
    )
    assert ours == " ".join(key.apply(text).rows()).replace("{?}", "").split()


def test_a_large_alphabet_lowers_the_order_to_fit():
    model = LetterModel(np.random.default_rng(0).integers(1000, size=50_000, dtype=np.int32), 1000, order=6)
    assert model.order == 2
    assert max(model.table.size, model.by_oldest.size) <= MOST_CELLS


def test_signs_that_share_a_letter_pay_for_the_choice():
    scores = sign_scores(MODEL, np.array([0, 1, 0, 1], np.int32), np.array([[0, 1], [1, 1]], np.int32))
    assert scores == pytest.approx([0, 4 * np.log(0.5)])


def test_the_word_model_prefers_known_words_in_a_known_order():
    model = WordModel(STREAM, len(KNOWN.letters))
    spaced = symbols(" the cat sat ", " sat cat the ", " eht tac tas ")
    stream = np.where(spaced[0] == MODEL.space, SPACE, 0)
    assert (np.diff(model.score_spaced(spaced, np.full(spaced.shape, -2.0), stream)) < 0).all()
    unspaced = symbols("thecatsat", "satcatthe", "ehttactcs")
    assert (np.diff(model.score_unspaced(unspaced, np.full(unspaced.shape, -2.0))) < 0).all()


@given(st.lists(st.tuples(words, words), min_size=1, max_size=5))
def test_edits_agree_with_their_recursion_and_account_for_every_letter(pairs):
    rng = np.random.default_rng(0)
    edits = Edits(rng.random((3, 3)), rng.random(3), rng.random(3)).probabilities()

    @cache
    def total(a, b):
        inserted = edits.insert[a[0]] * total(a[1:], b) if a else 0
        deleted = edits.delete[b[0]] * total(a, b[1:]) if b else 0
        replaced = edits.replace[a[0], b[0]] * total(a[1:], b[1:]) if a and b else 0
        return inserted + deleted + replaced if a or b else 1

    unknown, known = (WordList.of(side) for side in zip(*pairs, strict=True))
    both = np.tile(np.arange(len(pairs)), (2, 1))
    assert likelihoods(edits, unknown, known, both) == pytest.approx([total(a, b) for a, b in pairs])
    counts = expected_counts(edits, unknown, known, both, np.ones(len(pairs)))
    assert counts.replace.sum(1) + counts.insert == pytest.approx([sum(a.count(n) for a, _ in pairs) for n in range(3)])
    assert counts.replace.sum(0) + counts.delete == pytest.approx([sum(b.count(n) for _, b in pairs) for n in range(3)])


def test_shared_words_are_rewarded_by_their_length():
    shared = SharedWords(WordList.of([(0, 1, 2, 0), (1, 1, 0)]), WordList.of([(2, 1, 0, 2), (0, 1)]), signs=3)
    assert shared.total(np.array([[2, 1, 0], [0, 1, 2]])).tolist() == [2 * REWARD, 0]
    assert shared.scores(np.array([[0, 1, 0]]), sign=0, letters=3).tolist() == [[0, 0, 2 * REWARD]]


def test_sukhotins_distance_by_hand():
    table = neighbour_probabilities(running_codes(text_of(["aab"]), spaced=True), 2)
    assert table == pytest.approx(np.array([[2 / 3, 1], [1 / 3, 0]]))
    assert distance(table, table, np.array([[0, 1], [1, 0]])) == pytest.approx([0, 2 * np.sqrt(8 / 9)])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["the cat sat on a mat"], True),
        (["cat", "horse", "ox"], True),
        (["theca tsato namat andth", "enits leptw ell"], False),
        (["thecatsatonamat"] * 7, False),
        (["thecatsatonamatandslept"], False),
    ],
)
def test_groups_and_grids_are_not_words(rows, expected):
    assert is_spaced(text_of(rows)) == expected


def test_a_sample_holds_every_sign_and_makes_no_false_neighbours():
    stream = np.arange(50_000, dtype=np.int32) % 7
    stream[31_234] = 7
    sample = sample_of(stream, 1000)
    assert len(sample) < 1100
    assert 7 in sample
    assert set(zip(sample, sample[1:], strict=False)) - set(zip(stream, stream[1:], strict=False)) <= {
        pair for sign in range(8) for pair in ((sign, GAP), (GAP, sign))
    }


def test_a_refrain_counts_once():
    refrain = list(range(12))
    assert without_repeats(np.array([*refrain, 20, *refrain, 21])).tolist() == [*refrain, 20, GAP, 21]
