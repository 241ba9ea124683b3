"""Texts of every kind of script and of many sizes, on which the models of vowels and script types are trained."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise, takewhile
from random import Random
from typing import NamedTuple

import numpy as np
import regex

from pfilters.core.arrays import Floats
from pfilters.core.text import Text
from pfilters.training import corpora, respelling
from pfilters.training.corpora import Spelling
from pfilters.training.excerpts import log_uniform, stretch_of
from pfilters.training.gold_classes import gold_class
from pfilters.training.invented_notations import NOTATIONS
from pfilters.training.languages import fold_of, frozen_languages, language_of
from pfilters.training.sources import SOURCES, names

SEED = 0
WORDS = [(3, 20), (20, 60), (30, 150), (100, 600), (500, 8000)]  # each language gives an excerpt in each range
REAL_SCRIPT_ROUNDS = 15  # real abjads and syllabaries are few, so each gives this many excerpts in each range

# Model-labelled: the letters of real abjads that mostly stand for vowels, and those that sometimes do.
MATRES_LECTIONIS = "اآويیىے" + "וי" + "ܐܘܝ"
HALF_MATRES = "أإؤئةهہۂۓ" + "אה"


class Sample(NamedTuple):
    kind: str  # one of KINDS, "unordered" or "notation"
    text: Text
    has_vowels: bool | None  # None if it is no example either way


def _drawn(words: Sequence[Spelling], totals: list[int], size: int, rng: Random) -> Sequence[Spelling]:
    return rng.choices(words, cum_weights=totals, k=size)


def _as_found(words: Sequence[Spelling], rng: Random) -> Text:
    for respell, share in ((respelling.with_variants, 0.2), (respelling.unspaced, 0.2), (respelling.mirrored, 0.05)):
        words = respell(words, rng) if rng.random() < share else words
    return corpora.coded(words)


def _respellings(
    whole: Iterable[Spelling], draw: Callable[[int, Random], Sequence[Spelling]], rng: Random
) -> Iterator[Sample]:
    """One language in every kind of script. `draw` gives so many of its running words."""

    def excerpt(sizes: tuple[int, int]) -> Sequence[Spelling]:
        return draw(round(log_uniform(*sizes, rng)), rng)

    yield Sample("alphabet", corpora.coded(whole), True)
    for sizes in WORDS + WORDS[1:4] + WORDS[1:3]:
        words = respelling.toned(excerpt(sizes), rng) if rng.random() < 0.05 else excerpt(sizes)
        yield Sample("alphabet", _as_found(words, rng), True)
    # Without spaces, alphabets and abjads are hardest to tell apart, so they get more examples.
    abjad = rng.choice([respelling.consonantal, respelling.with_matres])
    yield Sample("alphabet", corpora.coded(respelling.unspaced(excerpt((100, 3000)), rng)), True)
    yield Sample("abjad", corpora.coded(respelling.unspaced(abjad(excerpt((100, 3000)), rng), rng)), None)
    for sizes in WORDS[1:]:
        abjad = rng.choice([respelling.consonantal, respelling.with_matres])
        # In a short text, matres lectionis would teach that an alphabet's glides are vowels.
        has_vowels = False if abjad is respelling.consonantal else True if sizes[0] >= 100 else None
        syllabary = rng.choice([respelling.open_syllables] * 3 + [respelling.whole_syllables])
        disorders = [[respelling.shuffled]] * 3 + [[respelling.polyalphabetic]]
        disorders += [[abjad, respelling.shuffled], [syllabary, respelling.shuffled]]
        yield Sample("abjad", _as_found(abjad(excerpt(sizes), rng), rng), has_vowels)
        yield Sample("syllabary", _as_found(syllabary(excerpt(sizes), rng), rng), False)
        words = excerpt(sizes)
        for respell in rng.choice(disorders):
            words = respell(words, rng)
        yield Sample("unordered", _as_found(words, rng), False)

    # What is dug up is often a list of names, and a lexicon has each word once.
    listed = respelling.open_syllables(list(dict.fromkeys(excerpt((800, 6000)))), rng)
    listed = respelling.as_inscriptions(listed, rng) if rng.random() < 0.6 else listed
    yield Sample("syllabary", _as_found(listed, rng), False)
    yield Sample("unordered", _as_found(respelling.shuffled(listed, rng), rng), None)
    kind, listed = rng.choice(["alphabet", "abjad"]), list(dict.fromkeys(excerpt((100, 3000))))
    yield Sample(kind, _as_found(abjad(listed, rng) if kind == "abjad" else listed, rng), None)


def _without_matres(words: Sequence[Spelling]) -> list[Spelling]:
    return [kept for word in words if (kept := tuple(x for x in word if x[0] not in MATRES_LECTIONIS))]


def _real_script(kind: str, whole: Sequence[Spelling], rng: Random) -> Iterator[Sample]:
    for sizes in WORDS[1:] * REAL_SCRIPT_ROUNDS:
        words = stretch_of(whole, round(log_uniform(*sizes, rng)), rng)
        if kind == "abjad" and rng.random() < 0.4:  # without hamzas, as Arabic is often typed
            words = [tuple(unicodedata.normalize("NFD", letter)[0] for letter in word) for word in words]
        yield Sample(kind, _as_found(words, rng), kind == "abjad")
        if kind == "abjad":  # in Semitic roots r, l and n alternate with the rest much as vowels would
            yield Sample(kind, _as_found(_without_matres(words), rng), False)


def training_names(fold: int | None) -> list[str]:
    frozen = frozen_languages("letters", "abjad", "phones")
    every = [*corpora.word_lists(), *names("letters"), *names("abjad"), *names("syllabary")]
    return [name for name in every if language_of(name) not in frozen and fold_of(name) != fold]


def samples(name: str) -> Iterator[Sample]:
    rng = Random(f"{name} {SEED}")
    if name not in SOURCES:
        counts = corpora.word_lists()[name]
        return _respellings(counts, partial(_drawn, list(counts), list(accumulate(counts.values()))), rng)
    words = corpora.words(name)
    if "letters" in SOURCES[name].roles:
        return _respellings(words, partial(stretch_of, words), rng)
    return _real_script("abjad" if "abjad" in SOURCES[name].roles else "syllabary", words, rng)


def _gold(letter: str) -> float:
    if letter[0] in MATRES_LECTIONIS:
        return 1
    if regex.match(r"[\p{Arabic}\p{Hebrew}\p{Syriac}]", letter) and letter[0] not in HALF_MATRES:
        return 0
    return {"vowel": 1, "consonant": 0, None: np.nan}[gold_class(letter)]


def gold_vowels(text: Text) -> Floats:
    """For each letter 1, 0 or, if it goes both ways, NaN."""
    return np.array([_gold(letter) for letter in text.letters])


def notations(number: int) -> Iterator[Sample]:
    rng = Random(SEED)
    for _ in range(number):
        yield Sample("notation", corpora.coded(rng.choice(NOTATIONS)(round(log_uniform(60, 3000, rng)), rng)), False)


def run_on_notations(number: int) -> Iterator[Sample]:
    """With several entries to a word, or with no spaces at all."""
    rng = Random(f"run on {SEED}")
    for _ in range(number):
        words, most = rng.choice(NOTATIONS)(round(log_uniform(60, 3000, rng)), rng), rng.randint(2, 4)
        if rng.random() < 0.8:
            words = respelling.unspaced(words, rng)
        else:
            ends = takewhile(len(words).__gt__, accumulate(iter(partial(rng.randint, 1, most), None), initial=0))
            words = [sum(words[start:end], ()) for start, end in pairwise(ends)]
        yield Sample("notation", corpora.coded(words), False)


def books(chosen: Iterable[str]) -> Iterator[Sample]:
    """A long text from each word list. Its names, loans and misprints put nearly any letters side by side."""
    lists = [corpora.word_lists()[name] for name in chosen if name not in SOURCES]
    kinds = [("alphabet", None, True)] * 4 + [("abjad", respelling.consonantal, False)]
    kinds += [("abjad", respelling.with_matres, True), ("syllabary", respelling.open_syllables, False)]
    kinds += [("unordered", respelling.shuffled, False)]
    rng = Random(f"books {SEED}")
    for counts in lists:
        common = [word for word, _ in counts.most_common()]
        foreign = [word for other in rng.sample(lists, 10) for word in other]
        words = common + respelling.rare_words(common, foreign, round(log_uniform(1000, 40_000, rng)), rng)
        kind, respell, has_vowels = rng.choice(kinds)
        book, rarest = Counter[Spelling](), log_uniform(1, 30, rng)
        for rank, word in enumerate(respell(words, rng) if respell else words, 2):  # by Zipf's law
            book[word] += round((len(words) + 2) / rank * (rarest if rank < len(common) else 1))
        yield Sample(kind, corpora.coded(book), has_vowels)
