"""Train the model of `vowels` and `script-type`: python -m pfilters.training.vowels FILE [FOLD]

With FOLD, the languages of that fold are left out too, so that they can be used for testing.
"""

import math
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import regex

from pfilters.core.arrays import Floats
from pfilters.core.text import Text
from pfilters.letters.excerpt import distinct_words, excerpt_with_rare_letters
from pfilters.letters.features import LetterContexts
from pfilters.letters.hypotheses import REVISIONS, find_hypotheses, first_estimates
from pfilters.models.model_file import Model
from pfilters.models.network import Features, Network, sigmoid
from pfilters.training import corpora, respelling
from pfilters.training.corpora import Spelling
from pfilters.training.fitting import fit_features
from pfilters.training.gold_classes import gold_class
from pfilters.training.languages import fold_of, frozen_languages, language_of
from pfilters.training.sources import SOURCES, names
from pfilters.writing.features import examine
from pfilters.writing.script_type import KINDS

SEED = 0
DATA = "word lists, declarations, Bibles and treebanks, and their respellings in other kinds of script"
WORDS = [(3, 20), (20, 60), (30, 150), (100, 600), (500, 8000)]  # each language gives an excerpt in each range
REAL_SCRIPT_ROUNDS = 15  # real abjads and syllabaries are few, so each gives this many excerpts in each range

# Model-labelled: the letters of real abjads that mostly stand for vowels, and those that sometimes do.
MATRES_LECTIONIS = "اآويیىے" + "וי" + "ܐܘܝ"
HALF_MATRES = "أإؤئةهہۂۓ" + "אה"


class Sample(NamedTuple):
    kind: str  # one of KINDS, or "unordered"
    text: Text
    has_vowels: bool | None  # None if it is no example either way


def _size(low: int, high: int, rng: Random) -> int:
    return round(math.exp(rng.uniform(math.log(low), math.log(high))))


def _passage(words: Sequence[Spelling], size: int, rng: Random) -> Sequence[Spelling]:
    start = rng.randint(0, max(len(words) - size, 0))
    return words[start : start + size]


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
        return draw(_size(*sizes, rng), rng)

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


def _without_matres(words: Sequence[Spelling]) -> list[Spelling]:
    return [kept for word in words if (kept := tuple(x for x in word if x[0] not in MATRES_LECTIONIS))]


def _real_script(kind: str, whole: Sequence[Spelling], rng: Random) -> Iterator[Sample]:
    for sizes in WORDS[1:] * REAL_SCRIPT_ROUNDS:
        words = _passage(whole, _size(*sizes, rng), rng)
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
        return _respellings(words, partial(_passage, words), rng)
    return _real_script("abjad" if "abjad" in SOURCES[name].roles else "syllabary", words, rng)


def _overlap(p_vowel: Floats, gold: Floats, contexts: LetterContexts) -> float:
    """From 0 to 1: how nearly the estimated vowels are the true ones, weighed by frequency."""
    return float(2 * np.nansum(p_vowel * gold * contexts.mass) / (np.nansum((p_vowel + gold) * contexts.mass) + 1e-9))


def _gold(letter: str) -> float:
    if letter[0] in MATRES_LECTIONIS:
        return 1
    if regex.match(r"[\p{Arabic}\p{Hebrew}\p{Syriac}]", letter) and letter[0] not in HALF_MATRES:
        return 0
    return {"vowel": 1, "consonant": 0, None: np.nan}[gold_class(letter)]


def _prepared(text: Text) -> tuple[LetterContexts, Floats]:
    gold = np.array([_gold(letter) for letter in text.letters])
    return LetterContexts(excerpt_with_rare_letters(distinct_words(text)[0]), len(text.letters)), gold


def learn_letters(texts: Sequence[tuple[LetterContexts, Floats]]) -> Network:
    """Learn from the first estimates, and then also from those that the network itself leads to."""
    estimates = []
    for number, (contexts, gold) in enumerate(texts):
        *sides, undecided = first_estimates(contexts)
        right_side = sides[np.argmax([_overlap(side, gold, contexts) for side in sides])]
        estimates.append(right_side if number % 4 else undecided)
    seen: list[Features] = []
    for revision in range(1, REVISIONS + 1):
        latest = [contexts.letter_features(p) for p, (contexts, _) in zip(estimates, texts, strict=True)]
        seen += latest
        answers = np.tile(np.concatenate([gold for _, gold in texts]), revision)
        network = fit_features(seen, answers, [32], steps=5000 * revision, penalty=5e-5, seed=SEED)
        estimates = [sigmoid(network.log_odds(features)[:, 0]) for features in latest]
    return network


def learn_hypotheses(texts: Sequence[tuple[LetterContexts, Floats | None]], letter_network: Network) -> Network:
    """A hypothesis is right if it has most of the true vowels. A text whose gold is None has no right hypothesis."""
    features, answers = [], []
    for contexts, gold in texts:
        for p_vowel, _ in find_hypotheses(contexts, letter_network):
            features.append(contexts.text_features(p_vowel))
            answers.append(int(gold is not None and _overlap(p_vowel, gold, contexts) > 2 / 3))
    return fit_features(features, answers, [16], steps=10_000, penalty=3e-4, seed=SEED)


def learn_kinds(every_sample: Sequence[Sample], letter_network: Network, hypothesis_network: Network) -> Network:
    examples = [examine(sample.text, letter_network, hypothesis_network)[1] for sample in every_sample]
    answers = [("unordered", *KINDS).index(sample.kind) for sample in every_sample]
    # The shapes of syllables vary by language, and would be learned as marks of a kind of script.
    general = [{name: value for name, value in one.items() if " between " not in name} for one in examples]
    return fit_features(general, answers, [24], steps=10_000, penalty=6e-4, seed=SEED)


def train(fold: int | None = None) -> Model:
    chosen = training_names(fold)
    every_sample = [sample for name in chosen for sample in samples(name)]
    vocalic = [(sample.kind, _prepared(sample.text)) for sample in every_sample if sample.has_vowels]
    lacking = [sample for sample in every_sample if sample.has_vowels is False]
    others = [sample.text for number, sample in enumerate(lacking) if sample.kind == "abjad" or number % 5 == 0]
    letter = learn_letters([text for _, text in vocalic])
    # Matres lectionis are consonants too. Half of the abjads count as having no vowels, so that none seems sure.
    texts = [(s, None if kind == "abjad" and n % 2 else gold) for n, (kind, (s, gold)) in enumerate(vocalic)]
    hypothesis = learn_hypotheses(texts + [(_prepared(text)[0], None) for text in others], letter)
    networks = {"letter": letter, "hypothesis": hypothesis, "kind": learn_kinds(every_sample, letter, hypothesis)}
    return Model("vowels", networks, DATA, sorted(set(map(language_of, chosen))), SEED)


if __name__ == "__main__":
    train(*map(int, sys.argv[2:])).save(Path(sys.argv[1]))
