"""What a text shows about its kind of script: figures for the reader, and features for the model."""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.arrays import Floats, distinct
from pfilters.core.text import Text
from pfilters.letters.excerpt import distinct_words, excerpt
from pfilters.letters.features import WordContexts
from pfilters.letters.hypotheses import find_hypotheses
from pfilters.letters.strays import find_strays
from pfilters.models.model_file import Model
from pfilters.stats.information import common_signs, entropy, mutual_information
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.resampling import shuffled_letters
from pfilters.writing.non_writing import notation_features

SHUFFLES = 4
STRING_LENGTHS = 2, 3, 4


class Measures(NamedTuple):
    """The first three are counted in the whole text, and the rest in the excerpt of its distinct words."""

    signs: int
    strays: int
    stray_share: float
    letters: int
    common_signs: int  # how many make up 95% of the letters
    word_length: float
    order: float  # bits that a sign tells of the next, beyond what it does once the signs are shuffled
    vowels: int  # how many signs the likeliest hypothesis takes for vowels
    vowel_share: float
    alternation: float  # the share of neighbouring signs that are one vowel and one consonant
    avocalic: float  # the share of words without a vowel

    @property
    def chance_alternation(self) -> float:
        return 2 * self.vowel_share * (1 - self.vowel_share)


def examine(text: Text, model: Model) -> tuple[Measures, dict[str, float]]:
    size = len(text.letters)
    is_stray = find_strays(text.frames)
    words = excerpt(distinct_words(text, is_stray))
    contexts = WordContexts(words, text.letters)
    hypotheses = find_hypotheses(contexts, model)
    p_vowel = hypotheses.p_vowel[hypotheses.log_odds.argmax()]

    counts = np.bincount(words[words >= 0], minlength=size).astype(float)
    order = _order_features(words, size)
    is_vowel = (p_vowel > 0.5) & (counts > 0)
    first, second, neighbours = bigrams(words)
    may_be_vowel = (words == GAP) | np.isin(words, np.flatnonzero(is_vowel))
    measures = Measures(
        signs=size - int(is_stray.sum()),
        strays=int(is_stray.sum()),
        stray_share=float(np.average(is_stray, weights=text.letter_counts())),
        letters=int(counts.sum()),
        common_signs=common_signs(counts),
        word_length=contexts.word_length,
        order=order["order of neighbours"] / np.log(2),
        vowels=int(is_vowel.sum()),
        vowel_share=float(counts @ is_vowel / counts.sum()),
        alternation=float(neighbours @ (is_vowel[first] != is_vowel[second]) / max(neighbours.sum(), 1)),
        avocalic=float(np.mean(np.bincount(np.cumsum(words == SPACE), may_be_vowel)[:-1] == 0)),
    )
    features = {
        "entropy": entropy(counts),
        "common signs": np.log(measures.common_signs),
        "commonest sign": np.log(counts.max() / counts.sum()),
        "coincidence": np.log((counts @ (counts - 1) + 1) / counts.sum() ** 2),
        "alternation": measures.alternation - measures.chance_alternation,
        "avocalic": np.sqrt(measures.avocalic),
    }
    return measures, features | order | hypotheses.best_features() | notation_features(text, words)


def _order_features(words: Codes, size: int) -> dict[str, float]:
    """How much more a sign tells of its neighbour and its place in the word, and strings recur, than by chance."""
    rng = np.random.default_rng(0)
    is_letter = words >= 0
    by_chance, chance_repeats = np.zeros(2), np.zeros(len(STRING_LENGTHS))
    for _ in range(SHUFFLES):
        shuffled = shuffled_letters(words, rng)
        by_chance += _information(shuffled) / SHUFFLES
        chance_repeats += _repeats(shuffled, size) / SHUFFLES
    features = {}
    for name, found, expected in zip(("neighbours", "places"), _information(words), by_chance, strict=True):
        features[f"order of {name}"] = found - expected
        features[f"certainty of the order of {name}"] = np.arcsinh(
            (found - expected) * np.sqrt(is_letter.sum() / (expected + 1e-3))
        )
    # Without vowels, neighbours may be nearly free. Stems and affixes still recur.
    for length, found, expected in zip(STRING_LENGTHS, _repeats(words, size), chance_repeats, strict=True):
        features[f"certainty of repeats of {length}"] = np.arcsinh((found - expected) / np.sqrt(expected + 1))
    return features


def _repeats(words: Codes, size: int) -> Floats:
    """For each of STRING_LENGTHS, how many strings within words have occurred before."""
    strings, inside, repeats = words.astype(np.int64), words >= 0, []
    for length in range(2, max(STRING_LENGTHS) + 1):
        strings, inside = strings[:-1] * size + words[length - 1 :], inside[:-1] & (words[length - 1 :] >= 0)
        if length in STRING_LENGTHS:
            repeats.append(np.count_nonzero(inside) - len(distinct(strings[inside])))
    return np.array(repeats, float)


def _information(words: Codes) -> Floats:
    place = (np.roll(words, 1) == SPACE) + 2 * (np.roll(words, -1) == SPACE)
    pairs = bigrams(words), PairCounts.of(place[words >= 0], words[words >= 0])
    return np.array(list(map(mutual_information, pairs)))
