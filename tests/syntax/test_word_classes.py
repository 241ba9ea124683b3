from random import Random

import pytest

from pfilters.core.errors import InputError
from pfilters.formats.text_table import text_of
from pfilters.syntax.classes import word_classes

PARTS = [["ta", "ku"], ["moros", "pelos", "sinos", "dunos", "varos"], ["lekit", "bamit", "rogit", "nufit"]]


def sentences(count=150):
    random = Random(0)
    return [" ".join(random.choice(PARTS[part]) for part in (0, 1, 2, 0, 1)) for _ in range(count)]


def classes_by_word(rows, number, counts=None):
    found = word_classes(text_of(rows, counts), number)
    return dict(zip(" ".join(rows).split(), found.of_tokens.tolist(), strict=True))


def test_finds_the_parts_of_speech_of_a_toy_language():
    classes = classes_by_word(sentences(), 3)
    assert sorted(tuple({classes[word] for word in part}) for part in PARTS) == [(1,), (2,), (3,)]
    assert classes["lekit"] == 3


def test_spelling_places_words_whose_neighbours_say_nothing():
    random = Random(1)
    stems = ["".join(random.choices("bdfgklmnprv", k=4)) for _ in range(200)]
    words = [stem + ending for stem, ending in zip(stems, ["osa", "itu"] * 100, strict=True)]
    classes = classes_by_word([f"ta {word}" for word in words], 3)
    assert sorted(tuple({classes[word] for word in words[kind::2]}) for kind in (0, 1)) == [(2,), (3,)]


def test_a_count_is_the_same_as_repeating_the_row():
    rows = sentences(12)
    assert classes_by_word(rows, 4, [3] * 12) == classes_by_word(rows * 3, 4)


def test_unreadable_words_are_not_taken_for_one_common_word():
    found = word_classes(text_of(["ta {?} lekit", "{?} moros lekit", "ta moros {?}"]), 3)
    assert found.vocabulary.counts.tolist() == [2, 2, 2, 1, 1, 1]


def test_refuses_a_word_list():
    with pytest.raises(InputError, match="no row has two words"):
        word_classes(text_of(["cat", "dog"], [5, 3]))
