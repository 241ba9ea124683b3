"""The texts that the models of `morphemes` learn from: real and invented languages, in many scripts and layouts."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate, takewhile
from random import Random

import numpy as np

from pfilters.training import corpora
from pfilters.training import invented_languages as languages
from pfilters.training.corpora import Spelling
from pfilters.training.invented_languages import Rows
from pfilters.training.languages import frozen_languages, language_of
from pfilters.training.sources import SOURCES

SMALL_SIZES = [400, 1000, 3000, 8000, 20_000]
MORPH_BITS = 8.5, 15  # the information in the letters of a mean morph; outside this range, a language is not credible

UNSPACED = ["chinese-ud", "thai-ud"]  # the scripts that really have no spaces count for more
BOOKS = ("bible", "conllu", "gloss")  # formats


def names_in(*formats: str) -> list[str]:
    frozen = frozen_languages("words", "morphs")
    return [name for name, source in SOURCES.items() if source.format in formats and language_of(name) not in frozen]


def rows_of(name: str) -> Rows:
    if SOURCES[name].format in ("conllu", "gloss"):
        return [[(tuple(word),) for word in row] for row in corpora.segmented(name)]
    return [[(word,) for word in row] for row in corpora.rows(corpora.text(name)) if row]


def passage(rows: Rows, size: int, rng: Random) -> Rows:
    """Rows of about `size` letters in all, from a random start."""
    start = rng.randrange(len(rows))
    rows = rows[start:] + rows[:start]
    totals = accumulate(sum(len(morph) for word in row for morph in word) for row in rows)
    return rows[: 1 + len(list(takewhile(lambda total: total < size, totals)))]


def as_found(rows: Rows, rng: Random, spaced_share: float) -> Rows:
    """The text in a script and a layout drawn at random."""
    script = rng.choices([None, languages.syllabic, languages.logographic, languages.clipped], [68, 12, 12, 8])[0]
    rows = script(rows, rng) if script else rows
    rows = languages.mirrored(rows) if rng.random() < 0.1 else rows
    if rng.random() < spaced_share:
        return languages.listed(rows, rng)
    match rng.choices(["rows", "one row", "phrases", "wrapped"], [45, 20, 27, 8])[0]:
        case "one row":
            return [[word for row in rows for word in row]]
        case "phrases":
            return languages.divided(rows, rng.choice([0.1, 0.2, 0.35]), rng)
        case "wrapped":
            return languages.rewrapped(rows, rng.randint(15, 80))
    return rows


def invented(
    invent: Callable[[list[Spelling], int, Random], Rows], number: int, sizes: list[int], rng: Random
) -> Iterator[Rows]:
    """Each language sounds like one of Kim & Snyder's word lists."""
    for counts in rng.sample(word_lists(), number):
        yield invent([word for word, _ in counts.most_common()], rng.choice(sizes), rng)


@cache
def word_lists() -> list[Counter[Spelling]]:
    frozen = frozen_languages("words", "morphs")
    return [counts for code, counts in corpora.word_lists().items() if language_of(code) not in frozen]


def word_texts(rng: Random) -> Iterator[Rows]:
    for rows in map(rows_of, names_in("udhr")):
        yield as_found(passage(rows, rng.choice([200, 500, 1000, 2000, 4000]), rng), rng, 0.1)
        yield as_found(passage(rows, 12_000, rng), rng, 0.05)
    for rows in map(rows_of, names_in(*BOOKS) + 2 * UNSPACED):
        for size in 1000, 3000, 10_000, 10_000, 30_000, 100_000:
            yield as_found(passage(rows, size, rng), rng, 0.04)
        for size in 10_000, 10_000, 30_000, 120_000:
            yield passage(rows, size, rng)
        yield languages.listed(passage(rows, rng.choice([20_000, 100_000]), rng), rng)
        speech = languages.plain_speech(languages.clipped(rows[:4000], rng), rng)
        yield from (passage(speech, size, rng) for size in (10_000, 60_000))
    for counts in rng.sample(word_lists(), 50):
        yield as_found(languages.shuffled_phrases(counts, rng.choice([20_000, 50_000, 100_000]), rng), rng, 0)
    yield from invented(languages.isolating, 70, [1000, 5000, 15_000, 50_000, 100_000, 100_000], rng)
    for rows in invented(languages.isolating, 20, [5000, 15_000, 50_000], rng):
        yield as_found(rows, rng, 0)
    for rows in invented(languages.inflecting, 16, [5000, 15_000], rng):
        yield as_found(rows, rng, 0.1)
    for rows in invented(languages.regular, 50, SMALL_SIZES, rng):
        yield as_found(rows, rng, 0.1)
    for rows in invented(languages.paradigms, 25, SMALL_SIZES, rng):
        yield as_found(rows, rng, 0.7)


def morph_texts(rng: Random) -> list[Rows]:
    sizes = [500, 1500, 5000, 10_000, 10_000, 20_000, 70_000]
    texts = [as_found(rows, rng, 0.3) for rows in invented(languages.inflecting, 320, sizes, rng)]
    derived = partial(languages.inflecting, least_derivation=0.5)
    texts += [as_found(rows, rng, 0.3) for rows in invented(derived, 240, sizes, rng)]
    texts += [as_found(rows, rng, 0) for rows in invented(languages.isolating, 10, [5000, 15_000, 50_000], rng)]
    # The languages that repeat their words most have few affixes, so their words can pass for morphs.
    real = list(map(rows_of, names_in("udhr")))
    real.sort(key=lambda rows: len(languages.commonest_morphs(rows)) / sum(map(len, rows)))
    texts += [as_found(rows, rng, 0) for rows in real[:50]]
    texts = [rows for rows in texts if MORPH_BITS[0] < bits_per_morph(rows) < MORPH_BITS[1]]
    texts += [as_found(rows, rng, 0.6) for rows in invented(languages.paradigms, 60, SMALL_SIZES, rng)]
    return texts + [as_found(rows, rng, 0) for rows in invented(languages.regular, 20, SMALL_SIZES, rng)]


def bits_per_morph(rows: Rows) -> float:
    morphs = [morph for row in rows for word in row for morph in word]
    counts = np.array(list(Counter(letter for morph in morphs for letter in morph).values()))
    return float(counts @ np.log2(counts.sum() / counts) / len(morphs))


def seen() -> list[str]:
    """The languages that the texts may be in, or sound like."""
    names = [*names_in("udhr", *BOOKS), *corpora.word_lists()]
    return sorted(set(map(language_of, names)) - frozen_languages("words", "morphs"))
