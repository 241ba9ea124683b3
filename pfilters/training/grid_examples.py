"""Texts with and without a grid, for training and testing syllable-grid. None is in a real syllabary."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.arrays import Floats
from pfilters.syllables.grid import NOTHING
from pfilters.training import corpora, respelling
from pfilters.training.excerpts import log_uniform
from pfilters.training.languages import language_of
from pfilters.training.sources import SOURCES, names
from pfilters.training.syllabaries import invent_syllabary, transcribed

# Greek, the languages of today's syllabaries, and those nearest to Inuktitut.
UNSEEN = {"ell", "gmy", "amh", "tir", "gez", "chr", "ike", "kal", "esk", "cre", "csw", "oji", "ojb", "vai", "jpn"}
# The word lists are mostly of languages with little inflection, so these count several times over.
INFLECTED = """
    latin-ud lithuanian-ud russian-ud spanish-ud german-ud finnish-ud turkish-ud erzya-ud north-sami-ud buryat-ud
    maltese-ud akkadian-ud tashkeela Latvian-NT Ukranian-NT Achuar-NT Estonian-PART tsez lezgi
"""
INFLECTED_WEIGHT = 6

_ARABIC_VOWELS = str.maketrans({"َ": "a", "ِ": "i", "ُ": "u", "ً": "an", "ٍ": "in", "ٌ": "un", "ْ": "", "ّ": ""})


class Example(NamedTuple):
    stream: Codes  # the signs are numbered by falling count
    signs: list[str]  # each starts with its consonant and its vowel

    def truth(self, size: int) -> Floats:
        """Laid out as the model's probabilities are."""
        parts = np.array([[sign[0], sign[1]] for sign in self.signs[:size]]).T[..., None]
        return np.asarray(np.where(np.eye(size), parts == NOTHING, parts == parts.mT), np.float32)


def source_names(development: bool) -> list[str]:
    every = [*corpora.word_lists(), *names("phones"), *INFLECTED.split() * INFLECTED_WEIGHT]
    kept = [name for name in every if language_of(name) not in UNSEEN]
    return [name for name in kept if (zlib.crc32(language_of(name).encode()) % 10 == 0) == development]


@cache
def vocabulary(name: str) -> tuple[list[str], Floats]:
    """A language's distinct words, transcribed, and their counts."""
    counts: Counter[str] = Counter()
    if name == "tashkeela":  # Arabic with every vowel written
        sounds = corpora.plain_text(name).translate(_ARABIC_VOWELS)
        for old, new in {"aا": "A", "aى": "A", "ا": "a", "و": "w", "ي": "j", "ة": "ت"}.items():
            sounds = sounds.replace(old, new)
        counts.update(re.findall(r"[^\W\d]+", re.sub("[أإآؤئء]", "ʔ", re.sub("(?:ij|uw)(?![aiuA])", _long, sounds))))
    else:
        read = corpora.pronunciations if name in names("phones") else corpora.words
        for word, count in Counter(read(name) if name in SOURCES else corpora.word_lists()[name]).items():
            counts[transcribed(word)] += count
    del counts[""]
    return list(counts), np.array(list(counts.values()), float)


def _long(vowel: re.Match[str]) -> str:
    return vowel[0][0].upper()


def excerpt(name: str, size: int, rng: Random) -> list[str]:
    """So many distinct words, as a text would have them or, now and then, as a list of names would."""
    words, counts = vocabulary(name)
    waits = np.random.default_rng(rng.getrandbits(32)).exponential(size=len(words)) / counts ** rng.choice([1, 1, 0])
    return [words[number] for number in np.argsort(waits)[:size].tolist()]


def example_of(signs: Sequence[str]) -> Example:
    inventory = [sign for sign, _ in Counter(signs).most_common() if sign != " "]
    numbers = {sign: number for number, sign in enumerate(inventory)} | {" ": SPACE}
    return Example(np.array([numbers[sign] for sign in signs], np.intp), inventory)


def shuffled(example: Example, rng: Random) -> Example:
    stream, is_sign = example.stream.copy(), example.stream >= 0
    stream[is_sign] = np.random.default_rng(rng.getrandbits(32)).permutation(stream[is_sign])
    return example._replace(stream=stream)


def some_size(rng: Random) -> int:
    low, high = rng.choices([(40, 400), (400, 1500), (1500, 10_000)], [1, 4, 5])[0]
    return round(log_uniform(low, high, rng))


def syllabic(name: str, size: int, rng: Random, spaced: bool = True) -> Example:
    words = excerpt(name, size, rng)
    if not spaced:  # nothing then shows that a word has come before
        words += rng.choices(words[: len(words) // 5 + 1], k=len(words))
        rng.shuffle(words)
    signs = invent_syllabary(words, rng)
    return example_of(signs if spaced else [*(sign for sign in signs if sign != " "), " "])


def gridless(name: str, size: int, rng: Random) -> Example:
    """An alphabet, an abjad, a cipher, a script with signs for words, or signs in no order."""
    kind = rng.choice(["alphabet"] * 3 + ["shuffled"] * 3 + ["toned", "abjad", "homophonic", "Vigenère", "words"])
    if kind == "shuffled":
        return shuffled(syllabic(name, size, rng), rng)
    words = list(map(tuple, excerpt(name, size, rng)))
    respell = {"toned": respelling.toned, "abjad": respelling.with_matres, "Vigenère": respelling.polyalphabetic}
    if kind in respell:
        words = respell[kind](words, rng)
    elif kind == "homophonic":
        most = rng.randint(2, 5)
        words = [tuple(f"{letter}{rng.randrange(most)}" for letter in word) for word in words]
    elif kind == "words":
        words = [tuple(re.findall(".{1,4}", "".join(word))) for word in words]
    if rng.random() < 0.1:
        words = [tuple(letter for word in words for letter in word)]
    return example_of([sign for word in words for sign in (*word, " ")])
