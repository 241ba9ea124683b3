"""What a text shows about the sound of each letter: its own habits, and the company that it keeps."""

from itertools import product
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes, hidden
from pfilters.core.arrays import Flags, Floats, places_in
from pfilters.core.classes import LetterClasses
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.models.network import logit
from pfilters.stats.information import common_signs, entropy, expected_by_chance, pmi
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.sampling import sign_totals

MOST_WORDS, MOST_LETTERS = 5000, 45_000  # the commonest distinct words; more would be unlike the texts of training
CLASSES = ("vowel", "consonant", "edge")


class Evidence(NamedTuple):
    habits: dict[str, Floats]  # a value for each letter
    pairs: Floats  # relation by letter by letter: in how many distinct words the two are so related
    p_vowel: Floats

    @property
    def shares(self) -> Floats:
        return self.habits["share"] ** 2


def examine(text: Text, vowels: LetterClasses, most: int) -> Evidence:
    """For so many of the commonest letters at most. The others are taken for gaps."""
    p_vowel = np.where(vowels.is_vowel, vowels.confidence, 1 - vowels.confidence)[:most]
    size = len(p_vowel)
    words = text.vocabulary.take(slice(MOST_WORDS)).part(0, MOST_LETTERS)
    words = WordList(hidden(words.codes, np.arange(len(text.letters)) >= size), words.lengths, words.counts)
    codes = words.joined()
    is_vowel = np.append(p_vowel > 0.5, [False] * -GAP)
    pairs = _relations(words, codes, is_vowel, size)
    return Evidence(_habits(words, codes, p_vowel, pairs), pairs, p_vowel)


def _relations(words: WordList, codes: Codes, is_vowel: Flags, size: int) -> Floats:
    """Neighbours: anywhere, first in a word, last in it, and in common words. Then the looser relations."""
    starts, ends = np.roll(codes, 1) == SPACE, np.roll(codes, -2) == SPACE
    single = codes[codes != np.roll(codes, 1)]  # a doubled letter is one long sound
    inside = np.where(np.roll(single, -1) == SPACE, 0, 1)
    relations = [
        bigrams(codes),
        bigrams(codes, starts * 1),
        bigrams(codes, ends * 1),
        bigrams(codes, np.repeat(np.sqrt(words.counts - 1).round().astype(int).clip(0, 10), words.lengths + 1)),
        bigrams(single, inside, distance=2),
    ]
    # Vowel harmony, and the avoidance of like consonants, act across letters of the other class.
    tiers = [bigrams(single[(single < 0) | (is_vowel[single] == side)]).matrix(size) for side in (True, False)]
    return np.array([*(pairs.matrix(size) for pairs in relations), sum(tiers), *_substitutes(codes, size)], np.float32)


def _substitutes(codes: Codes, size: int) -> list[Floats]:
    """How often two letters stand in one context: after the same three letters, or before them."""
    tables = []
    for step in (1, -1):
        contexts, is_open = np.zeros(len(codes), np.intp), np.ones(len(codes), bool)
        for distance in (1, 2, 3):
            other = np.roll(codes, step * distance)
            contexts = contexts * (size - GAP) + np.where(is_open, other - GAP, 0)
            is_open &= other >= 0
        context, letter, _ = PairCounts.of(contexts[codes >= 0], codes[codes >= 0])
        context = np.unique(context, return_inverse=True)[1]
        table = np.zeros((context.max(initial=0) + 1, size), np.float32)
        table[context, letter] = 1
        shared = table.T @ (table / np.maximum(table.sum(axis=1, keepdims=True) - 1, 1))
        np.fill_diagonal(shared, 0)
        tables.append(shared)
    return tables


def _habits(words: WordList, codes: Codes, p_vowel: Floats, pairs: Floats) -> dict[str, Floats]:
    size = len(p_vowel)

    def total(weights: Floats | Flags) -> Floats:
        return sign_totals(codes, weights, size)

    def beside_class(found: Floats, among: Floats) -> Floats:
        """PMI with something, given that the letter is a vowel or a consonant."""
        usual = sum(side * (side @ found) / (side @ among + 1) for side in (p_vowel, 1 - p_vowel))
        return pmi(found, usual * among)

    counts, lengths = (np.repeat(values, words.lengths + 1) for values in (words.counts, words.lengths))
    place = places_in(words.lengths + 1)
    types, tokens = total(np.ones(len(codes))), total(counts / words.counts.mean())
    share = (types + 0.2) / (types.sum() + 1)
    is_alike = np.outer(p_vowel, p_vowel) + np.outer(1 - p_vowel, 1 - p_vowel)
    features = {
        "vowel": logit(p_vowel),
        "frequency": np.log(share),
        "share": np.sqrt(share),
        "share of its class": np.sqrt(share / (is_alike @ share)),
        "rank in its class": np.log1p((is_alike * (types > types[:, None])).sum(axis=1)),
        "tokens": np.sqrt(tokens / (tokens.sum() + 1)),
        "tokens beside types": pmi(tokens, types),
        "count": np.log1p(types),
        "place in the word": (total((place + 0.5) / lengths) + 1) / (types + 2),
    }

    # The frames of vowel, consonant and edge in which it stands.
    classes = np.zeros((len(CLASSES), size - GAP))
    classes[0, :size], classes[1, :size], classes[2, SPACE] = p_vowel, 1 - p_vowel, 1
    is_double = (codes == np.roll(codes, 1)) | (codes == np.roll(codes, -1))
    lefts, rights = (zip(CLASSES, classes[:, np.roll(codes, step)], strict=True) for step in (1, -1))
    habits = {f"between {a} and {b}": left * right * ~is_double for (a, left), (b, right) in product(lefts, rights)}
    habits |= {
        "doubled": is_double,
        "first": place == 0,
        "last": place == lengths - 1,
        "second": place == 1,
        "last but one": place == lengths - 2,
        "in short words": lengths <= 3,
        "in words that occur once": counts == 1,
    }
    for name, found in habits.items():
        features[name] = np.sqrt(total(found) / (types + 1))
        features[f"{name}, beside its class"] = beside_class(total(found), types)
    for name in ("first", "last", "in short words"):
        features[f"{name}, in tokens"] = beside_class(total(habits[name] * counts / words.counts.mean()), tokens)

    for side, table in (("right", pairs[0]), ("left", pairs[0].T)):
        for name, members in (("vowels", p_vowel), ("consonants", 1 - p_vowel)):
            met = table * members
            shares = met / (met.sum(axis=1, keepdims=True) + 1)
            features[f"coincidence of {name} on the {side}"] = np.sqrt((shares**2).sum(axis=1))
            features[f"choice of {name} on the {side}"] = (shares * pmi(met, expected_by_chance(met))).sum(axis=1)

    for name, table in (("two letters on", pairs[4]), ("next in its class", pairs[5])):
        features[f"itself {name}"] = pmi(table.diagonal(), expected_by_chance(table).diagonal())

    shared = {
        "text size": np.log1p(types.sum()),
        "repetition": np.log(words.counts.mean()).clip(0, 2),
        "inventory": np.log(common_signs(types)),
        "word length": np.log(min(words.lengths.mean(), 20)),
        "vowel share": p_vowel @ share,
        "vowel entropy": entropy(p_vowel * share),
        "consonant entropy": entropy((1 - p_vowel) * share),
        **{f"any letter {name}": np.sqrt(np.mean(habits[name] * (codes >= 0))) for name in list(habits)[:5]},
    }
    return features | {name: np.full(size, value) for name, value in shared.items()}
