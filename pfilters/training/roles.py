"""Train the model of `sign-roles`: python -m pfilters.training.roles FILE"""

import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from random import Random

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.core.text import Text
from pfilters.models.model_file import Model
from pfilters.models.network import Network, sigmoid
from pfilters.training import corpora, respelling
from pfilters.training.excerpts import excerpt, log_uniform, stretch_of
from pfilters.training.fitting import fit_features
from pfilters.training.languages import frozen_languages, language_of
from pfilters.training.sources import SOURCES, names
from pfilters.training.typesetting import DIVIDER, FOREIGN, FORMS, Rows, Typesetter, run_together, with_positional_forms
from pfilters.writing.roles.dividers import CANDIDATES, divider_features
from pfilters.writing.roles.features import KINDS, SignContexts
from pfilters.writing.roles.find import PAIR_ROUNDS, ROUNDS, revised
from pfilters.writing.roles.variants import candidate_pairs, with_rivals

SEED = 0
DATA = "declarations, treebanks and word lists, as typed and with invented capitals, numerals and punctuation"
WORDS = [(20, 400), (300, 3000), (1000, 4000), (4000, 25_000)]
RESPELLINGS = [respelling.with_matres, respelling.with_matres, respelling.consonantal, respelling.open_syllables]
FINAL_FORMS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))
APOSTROPHES = "'’‘"
APOSTROPHE_AS_LETTER = 0.01  # with a greater share of the signs, it may be a glottal stop, and teaches nothing
LONG_TEXT_ROUNDS = 8  # real texts of some length are few


def long_unseen_names() -> list[str]:
    """The long texts that keep their capitals and punctuation, and whose languages are kept for testing."""
    roles = {"alphabet", "abjad", "trees"}
    long = [source for source in SOURCES.values() if source.format in ("bible", "conllu", "gutenberg")]
    return [x.name for x in long if roles & set(x.roles) and x.language not in ("cmn", "jpn", "hin")]


def training_names() -> list[str]:
    unseen = frozen_languages("letters", "trees") | set(map(language_of, long_unseen_names()))
    treebanks = [name for name in names("training") if SOURCES[name].format == "conllu" and corpora.plain_text(name)]
    every = [*corpora.word_lists(), *names("letters"), *names("abjad"), *names("syllabary"), *treebanks, "beowulf"]
    return [name for name in every if language_of(name) not in unseen]


@cache
def gold(sign: str) -> tuple[str, str]:
    """The role that a sign's label shows, and its base."""
    if sign.endswith(FORMS):
        return "variant", sign.partition("^")[0]
    category = unicodedata.category(sign.lstrip(FOREIGN)[:1] or FOREIGN)[0]
    if category in "NPS":
        return "numeral" if category == "N" else "punctuation", ""
    base = FINAL_FORMS.get(sign, "i" if sign == "İ" else sign.lower())
    return ("letter", "") if base == sign else ("variant", base)


@cache
def raw_rows(name: str) -> Rows:
    raw = unicodedata.normalize("NFC", corpora.plain_text(name))
    has_one_case = sum(map(str.isupper, raw)) > sum(map(str.islower, raw))  # Cherokee is mostly typed in capitals
    return corpora.rows(corpora.normalized(raw.lower() if has_one_case else raw, verbatim=True))


def _passage(name: str, sizes: tuple[int, int], rng: Random) -> Rows:
    rows = raw_rows(name)
    size = max(1, round(log_uniform(*sizes, rng) * len(rows) / sum(map(len, rows))))
    return stretch_of(rows, size, rng)


def _without(rows: Rows, roles: set[str]) -> Rows:
    def kept(word: corpora.Spelling) -> corpora.Spelling:
        return tuple(
            gold(x)[1] or x if "variant" in roles else x for x in word if gold(x)[0] not in roles - {"variant"}
        )

    spellings = {word: kept(word) for word in {word for row in rows for word in row}}
    return [words for row in rows if (words := [spellings[word] for word in row if spellings[word]])]


def _typeset(name: str, sizes: tuple[int, int], others: Sequence[str], rng: Random) -> Rows:
    words = excerpt(name, sizes, rng)
    foreign = excerpt(rng.choice(others), (1000, 1000), rng)
    letters = {letter for word in words for letter in word}
    foreign = [word for word in foreign if len(word) > 3 and len(set(word) - letters) < 2] or words
    if rng.random() < 0.25:
        respell, seed = rng.choice(RESPELLINGS), rng.random()
        words = foreign = [tuple(x.strip(".|") for x in word) for word in respell(words, Random(seed))] or words
    return Typesetter(words, foreign, rng).rows()


def _raw(name: str, sizes: tuple[int, int], others: Sequence[str], rng: Random, as_typed: bool) -> Rows:
    rows = _passage(name, sizes, rng) if as_typed else _typeset(name, sizes, others, rng)
    if rng.random() < 0.2:
        rows = _without(rows, {role for role in KINDS[1:] if rng.random() < 0.5}) or rows
    has_case = sum(gold(word[0])[0] == "variant" for row in rows for word in row) > len(rows) / 10
    return with_positional_forms(rows, rng) if rng.random() < (0.08 if has_case else 0.45) else rows


def _clean(name: str, sizes: tuple[int, int], rng: Random) -> Rows:
    words = excerpt(name, sizes, rng)
    if rng.random() < 0.2:
        words = [tuple(x.strip(".|") for x in word) for word in rng.choice(RESPELLINGS)(words, rng)] or words
    if rng.random() < 0.25:  # a few words in another script
        for word in rng.choices(words, k=int(log_uniform(1, 1 + len(words) / 50, rng))):
            words.insert(rng.randrange(len(words)), tuple(FOREIGN + letter for letter in word))
    width = rng.choice([1, 8, 12, 25, len(words)])
    return [words[start : start + width] for start in range(0, len(words), width)]


def _as_found(rows: Rows, rng: Random) -> Text:
    chance, words = rng.random(), [word for row in rows for word in row]
    if chance < 0.04:
        rows = [respelling.mirrored(row, rng) for row in rows]
    elif chance < 0.09:
        rows = run_together(rows, rng)
    elif chance < 0.13:
        rows = [respelling.shuffled(words, rng)]
    elif chance < 0.17:  # as from a word list
        rows = [rng.sample(words, len(words))]
    elif chance < 0.2 and len(words) < 1000:
        rows = rows * rng.randint(2, 30)
    return Text.from_rows(rows)


def samples(name: str, others: Sequence[str]) -> Iterator[Text]:
    rng = Random(f"{name} {SEED}")
    is_long = name in SOURCES and SOURCES[name].format != "udhr"
    if name in SOURCES:
        for sizes in WORDS * LONG_TEXT_ROUNDS if is_long else WORDS[:3]:
            yield _as_found(_raw(name, sizes, others, rng, as_typed=True), rng)
    for sizes in WORDS * 3 if is_long else WORDS[:3] + WORDS[3:] * (name not in SOURCES and rng.random() < 0.5):
        yield _as_found(_raw(name, sizes, others, rng, as_typed=False), rng)
    for sizes in WORDS * 2 if is_long else [rng.choice(WORDS[:2]), WORDS[2], rng.choice(WORDS[1:])]:
        yield _as_found(_clean(name, sizes, rng), rng)


def divider_samples(name: str, others: Sequence[str]) -> Iterator[Text]:
    rng = Random(f"{name} {SEED} dividers")
    for _ in range(4 if name in SOURCES else 1):
        sizes = rng.choice([(15, 200), (100, 1000), (300, 2000)])
        if rng.random() < 0.7:
            rows = _clean(name, sizes, rng)
        else:
            rows = _raw(name, sizes, others, rng, as_typed=name in SOURCES)
        words = [word for row in rows for word in row]
        yield Text.from_rows(run_together(rows, rng, (DIVIDER,)))
        yield Text.from_rows(run_together(rows, rng))
        yield Text.from_rows(
            rng.choice(
                [
                    rows,
                    rows,
                    [respelling.unspaced(words, rng)],
                    run_together([respelling.shuffled(words, rng)], rng),
                    [[part for word in row for part in (word, (DIVIDER,))] for row in rows],
                    [[(*word, DIVIDER) for word in row] for row in rows],
                ]
            )
        )


def _kinds(text: Text) -> Floats:
    kinds = np.array([KINDS.index(gold(sign)[0]) for sign in text.letters], float)
    counts = text.letter_counts()
    is_apostrophe = np.array([sign in APOSTROPHES for sign in text.letters])
    return np.where(is_apostrophe & (counts > APOSTROPHE_AS_LETTER * counts.sum()), np.nan, kinds)


def learn_dividers(texts: Sequence[Text]) -> Network:
    answers = [sign == DIVIDER for text in texts for sign in text.letters[:CANDIDATES]]
    return fit_features(
        list(map(divider_features, texts)), answers, [48], steps=8000, penalty=5e-5, seed=SEED, noise=0.15
    )


def learn_kinds(texts: Sequence[Text]) -> tuple[dict[str, Network], list[Floats]]:
    """Each round has a network of its own, which learns from the beliefs that the round before leads to."""
    contexts, answers = list(map(SignContexts, texts)), np.concatenate(list(map(_kinds, texts)))
    networks, beliefs = {}, list[Floats]()
    for name in ROUNDS:
        features = [one.features(belief) for one, belief in zip_longest(contexts, beliefs)]
        networks[name] = fit_features(features, answers, [96, 48], steps=15_000, penalty=2e-5, seed=SEED, noise=0.3)
        beliefs = [revised(networks[name], one) for one in features]
    return networks, beliefs


def learn_pairs(texts: Sequence[Text], beliefs: Sequence[Floats]) -> dict[str, Network]:
    every, answers = [], []
    for text, belief in zip(texts, beliefs, strict=True):
        vars(text).pop("vocabulary")  # cached, and large
        if pairs := candidate_pairs(text, belief):
            every.append(pairs._replace(features={name: x.astype(np.float16) for name, x in pairs.features.items()}))
            answers += [gold(text.letters[x])[1] == text.letters[y] for x, y in zip(*pairs[:2], strict=True)]
    networks, estimates = {}, list[Floats]()
    for name in PAIR_ROUNDS:
        features = [with_rivals(pairs, estimate) for pairs, estimate in zip_longest(every, estimates)]
        networks[name] = fit_features(features, answers, [64, 32], steps=20_000, penalty=1e-5, seed=SEED, noise=0.15)
        estimates = [sigmoid(networks[name].log_odds(one)[:, 0]) for one in features]
    return networks


def train() -> Model:
    chosen = training_names()
    texts = [text for name in chosen for text in samples(name, chosen)]
    networks, beliefs = learn_kinds(texts)
    networks |= learn_pairs(texts, beliefs)
    networks["divider"] = learn_dividers([text for name in chosen for text in divider_samples(name, chosen)])
    return Model("roles", networks, DATA, sorted(set(map(language_of, chosen))), SEED)


if __name__ == "__main__":
    train().save(Path(sys.argv[1]))
