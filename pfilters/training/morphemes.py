"""Train a model of `morphemes`: python -m pfilters.training.morphemes FILE word|morph

No language on which it is scored takes part, nor any real text that is divided into morphs.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, takewhile
from pathlib import Path
from random import Random

import numpy as np

from pfilters.core.arrays import Flags, Floats, starts_of
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.models.model_file import Model
from pfilters.models.network import Network
from pfilters.morphemes.revision import Estimate
from pfilters.morphemes.segment import segment
from pfilters.morphemes.segmentation import FEWEST_LETTERS
from pfilters.training import corpora
from pfilters.training import invented_languages as languages
from pfilters.training.corpora import Spelling
from pfilters.training.fitting import fit
from pfilters.training.invented_languages import Rows
from pfilters.training.languages import language_of
from pfilters.training.sources import SOURCES

SEED = 0
DATA = "declarations, Bibles, treebanks and word lists, and languages invented by a program"
ROUNDS = 5
HIDDEN_UNITS = 32, 16
NOISE = 1  # standard deviations
STEPS, PENALTY = 12_000, 1e-4
PLACES_PER_TEXT = 10_000  # a longer text gives more examples than this, but not in proportion
SMALL_SIZES = [400, 1000, 3000, 8000, 20_000]
MORPH_BITS = 8.5, 15  # the information in the letters of a mean morph; outside this range, a language is not credible

# The test languages, with those close to them: Slovak, Middle English, English creoles and Fiji Hindi.
LEFT_OUT = {"ces", "eng", "heb", "rus", "slk", "enm", "pis", "tpi", "kri", "hif", "jiv"}
TREEBANKS = ["arabic-ud", "chinese-ud", "finnish-ud", "urdu-ud"]
BOOKS = ["Achuar-NT", "Cherokee-NT", "Estonian-PART", "Syriac-NT", "Ukranian-NT", "german"]


def rows_of(name: str) -> Rows:
    if name in TREEBANKS:
        return [[(tuple(word),) for word in row] for row in corpora.segmented(name)]
    if name == "german":  # it is one long line
        words: list[languages.Word] = [(word,) for word in corpora.words(name)]
        return [words[start : start + 14] for start in range(0, len(words), 14)]
    return [[(word,) for word in row] for row in corpora.rows(corpora.text(name)) if row]


def declaration_names() -> list[str]:
    return [name for name, source in SOURCES.items() if source.format == "udhr" and language_of(name) not in LEFT_OUT]


def declarations() -> list[Rows]:
    return list(map(rows_of, declaration_names()))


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
    return [counts for code, counts in corpora.word_lists().items() if language_of(code) not in LEFT_OUT]


def word_texts(rng: Random) -> Iterator[Rows]:
    real = declarations()
    for rows in real:
        for sizes in [200, 500, 1000, 2000], [5000, 12_000, 12_000]:
            yield as_found(passage(rows, rng.choice(sizes), rng), rng, 0.1)
    for rows in map(rows_of, TREEBANKS + BOOKS):
        for size in 1000, 3000, 10_000, 10_000, 10_000, 30_000, 30_000, rng.choice([100_000, 250_000]):
            yield as_found(passage(rows, size, rng), rng, 0.05)
        yield passage(rows, 80_000, rng)
        yield languages.listed(passage(rows, rng.choice([20_000, 200_000]), rng), rng)
        for size in 10_000, 60_000:
            yield passage(languages.plain_speech(languages.clipped(rows[:8000], rng), rng), size, rng)
    for counts in rng.sample(word_lists(), 80):
        yield as_found(languages.shuffled_phrases(counts, rng.choice([20_000, 50_000, 100_000]), rng), rng, 0)
    yield from invented(languages.isolating, 60, [1000, 5000, 15_000, 50_000, 100_000, 100_000], rng)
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
    texts = [as_found(rows, rng, 0.3) for rows in invented(languages.inflecting, 400, sizes, rng)]
    texts += [as_found(rows, rng, 0) for rows in invented(languages.isolating, 10, [5000, 15_000, 50_000], rng)]
    # The languages that repeat their words most have few affixes, so their words can pass for morphs.
    real = sorted(declarations(), key=lambda rows: len(languages.commonest_morphs(rows)) / sum(map(len, rows)))
    texts += [as_found(rows, rng, 0) for rows in real[:40]]
    texts = [rows for rows in texts if MORPH_BITS[0] < bits_per_morph(rows) < MORPH_BITS[1]]
    texts += [as_found(rows, rng, 0.6) for rows in invented(languages.paradigms, 100, SMALL_SIZES, rng)]
    return texts + [as_found(rows, rng, 0) for rows in invented(languages.regular, 20, SMALL_SIZES, rng)]


def bits_per_morph(rows: Rows) -> float:
    morphs = [morph for row in rows for word in row for morph in word]
    counts = np.array(list(Counter(letter for morph in morphs for letter in morph).values()))
    return float(counts @ np.log2(counts.sum() / counts) / len(morphs))


def example(rows: Rows, level: str) -> tuple[WordList, Flags]:
    """The distinct stretches and their true cuts: of the text without spaces or, for morphs, with the words found."""
    units = [[sum(word, ()) for word in row] if level == "word" else [m for word in row for m in word] for row in rows]
    text = Text.from_rows([[letter for unit in row for letter in unit]] for row in units)
    if level == "morph" and len(text.vocabulary.codes) >= FEWEST_LETTERS:
        text = segment(text).text
    words, places = text.vocabulary, text.vocabulary.places_of(text.vocabulary.tokens)
    starts = starts_of(np.array([len(unit) for row in units for unit in row]))
    cut, seen = (np.bincount(some, minlength=len(words.edges)) for some in (places[starts], places))
    return words, words.edges | (2 * cut > seen)


def learn(examples: Sequence[tuple[WordList, Flags]]) -> Iterator[Network]:
    """Yield each round's network, fitted to the estimates that the rounds before it lead to."""
    rng, network = np.random.default_rng(SEED), None
    probabilities: dict[int, Floats] = {}
    for _ in range(ROUNDS):
        tables, answers = [], []
        for number, (words, cuts) in enumerate(examples):
            estimate = Estimate(words)  # made anew in each round, as the features of all texts would fill the memory
            if network:
                estimate.probabilities = probabilities[number]
                estimate.revise(network)
            probabilities[number], features = estimate.probabilities, estimate.features()
            drawn = rng.random(len(cuts)) < (PLACES_PER_TEXT / len(cuts)) ** 0.7
            drawn &= estimate.statistics.is_original & ~words.edges
            tables.append(np.array([values[drawn] for values in np.broadcast_arrays(*features.values())], np.float16).T)
            answers.append(cuts[drawn])
        # Features of the whole text get noise, or the network would know each language by them.
        noise = [NOISE * (np.ndim(values) == 0) for values in features.values()]
        table, cuts_found = np.concatenate(tables), np.concatenate(answers).astype(np.int32)
        network = fit(features, table, cuts_found, HIDDEN_UNITS, STEPS, PENALTY, SEED, noise, network)
        yield network


def train(level: str) -> Model:
    texts = word_texts(Random(SEED)) if level == "word" else morph_texts(Random(SEED))
    networks = learn([example(rows, level) for rows in texts])
    seen = (
        set(map(language_of, [*declaration_names(), *TREEBANKS, *BOOKS]))
        | set(map(language_of, corpora.word_lists())) - LEFT_OUT
    )
    return Model(
        f"morphemes-{level}", {f"round {n}": one for n, one in enumerate(networks, 1)}, DATA, sorted(seen), SEED
    )


if __name__ == "__main__":
    train(sys.argv[2]).save(Path(sys.argv[1]))
