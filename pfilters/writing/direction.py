"""Whether a text reads in the order in which it was transcribed, or the other way.

Words begin with a wider spread of letters than they end with (Ashraf & Sinha 2018), and syllables do too. The
features compare the two ends, and a network weighs them. Its answers for the text and for the text's mirror image
are averaged, so that neither direction is favoured.
"""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.arrays import Flags, Floats
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.letters.max_cut import maximum_cut
from pfilters.models.model_file import load_model
from pfilters.models.network import softmax_with_default
from pfilters.stats.information import common_signs, entropy, mutual_information
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.resampling import shuffled_letters
from pfilters.stats.spacing import is_spaced

FIRM = 0.8  # the least confidence that makes a verdict
DOUBT = 0.02  # spread over both answers, since a script may be unlike all that the model was trained on
ABJAD_DOUBT = 0.5  # Arabic and Hebrew, with their prefixed particles and unwritten vowels, look reversed
FEWEST_LETTERS = 80  # in the distinct words
MOST_WORDS, MOST_LETTERS = 4000, 40_000
SIGNS_TO_SPLIT = 60
DEPTH = 3  # letters from the end of a word


class Direction(NamedTuple):
    verdict: str  # "forward", "reversed" or "undetermined"
    confidence: float  # the probability of the likelier direction, from 0.5


def find_direction(text: Text, p_abjad: float) -> Direction:
    if np.count_nonzero(text.vocabulary.codes >= 0) < FEWEST_LETTERS or text.vocabulary.lengths.max() < 2:
        return Direction("undetermined", 0.5)
    network = load_model("direction").networks["direction"]
    as_it_stands, mirrored = (network.log_odds(features)[0] for features in features_of_readings(text))
    # What the two leave is the probability that the signs are in no order, and counts for both alike.
    forward, backward = softmax_with_default((as_it_stands + mirrored[::-1]) / 2).tolist()
    confidence = 0.5 + (1 - DOUBT - ABJAD_DOUBT * p_abjad) * abs(forward - backward) / 2
    likelier = "forward" if forward >= backward else "reversed"
    return Direction(likelier if confidence >= FIRM else "undetermined", confidence)


def features_of_readings(text: Text) -> list[dict[str, float]]:
    """The features of the text as it stands, and as if it were reversed."""
    words = text.vocabulary.take(slice(MOST_WORDS))
    words = words.part(0, MOST_LETTERS)
    mirrored = WordList(words.codes[::-1], words.lengths[::-1], words.counts[::-1])
    is_vowel = vowels_by_cut(words.joined(), len(text.letters))
    counts = np.bincount(words.codes[words.codes >= 0])
    shared = {
        "spaced": float(is_spaced(text)),
        "words": np.log(len(words)),
        "letters": np.log1p(counts.sum()),
        "repetition": np.log(words.counts.mean()).clip(0, 2),
        "word length": np.log(min(words.lengths.mean(), 20)),
        "inventory": np.log(common_signs(counts)),
    }
    orders = [_order(side.joined(), is_vowel) for side in (words, mirrored)]
    shared |= {name: (orders[0][name] + orders[1][name]) / 2 for name in orders[0]}
    one, other = (
        _word_starts(side, is_vowel) | _syllable_starts(side.joined(), is_vowel) for side in (words, mirrored)
    )
    mean = {f"{name}, at both ends": (one[name] + other[name]) / 2 for name in one}
    return [shared | mean | {name: a[name] - b[name] for name in a} for a, b in ((one, other), (other, one))]


def vowels_by_cut(codes: Codes, size: int) -> Flags:
    """The side of Sukhotin's cut with less entropy. The usual rule looks at word starts, and so cannot serve."""
    common = min(size, SIGNS_TO_SPLIT)
    adjacency = bigrams(np.where(codes < common, codes, GAP)).either_order().matrix(common)
    np.fill_diagonal(adjacency, 0)
    side, contacts = maximum_cut(adjacency), adjacency.sum(axis=1)
    is_vowel = np.zeros(size - GAP, bool)
    is_vowel[:common] = (contacts > 0) & (side if entropy(contacts[side]) < entropy(contacts[~side]) else ~side)
    return is_vowel


def _order(codes: Codes, is_vowel: Flags) -> dict[str, float]:
    pairs = bigrams(codes)
    total = pairs.counts.sum() + 1
    alternating = is_vowel[pairs.first] != is_vowel[pairs.second]
    by_chance = mutual_information(bigrams(shuffled_letters(codes, np.random.default_rng(0))))
    order = mutual_information(pairs) - by_chance
    return {
        "alternation": pairs.counts @ alternating / total,
        "order": order,
        "certainty of the order": np.arcsinh(order * np.sqrt(total / (by_chance + 1e-3))),
    }


def _spread(letters: Codes, weights: Floats | None = None) -> float:
    return entropy(np.bincount(letters[letters >= 0], None if weights is None else weights[letters >= 0]))


def _word_starts(words: WordList, is_vowel: Flags) -> dict[str, float]:
    shares = np.bincount(words.codes - GAP, minlength=len(is_vowel)) / len(words.codes)
    features = {}
    long = words.take((words.lengths >= DEPTH) & ~words.has_gap())
    prefixes = np.zeros(len(long), np.intp)
    for place in range(DEPTH):
        letters = long.codes[long.starts + place]
        prefixes = np.unique(prefixes * len(is_vowel) + letters, return_inverse=True)[1]
        for by, weights in (("types", np.ones(len(long))), ("tokens", np.sqrt(long.counts))):
            total, at = weights.sum() + 1, f"{place + 1} by {by}"
            features[f"entropy of prefixes of {at}"] = _spread(prefixes, weights)
            features[f"entropy of letter {at}"] = _spread(letters, weights)
            features[f"rarity of letter {at}"] = -weights @ np.log(shares[letters - GAP]) / total
            features[f"vowels at letter {at}"] = weights @ is_vowel[letters] / total
        features[f"signs at letter {place + 1}"] = np.log1p(np.count_nonzero(np.bincount(letters)))
    first, second = long.codes[long.starts], long.codes[long.starts + 1]
    features["doubled at the start"] = np.sqrt((first == second).sum() / (len(long) + 1))
    features["information in the first pair"] = mutual_information(PairCounts.of(first, second))
    short = words.take(words.lengths == 2)
    first, weights = short.codes[short.starts], np.sqrt(short.counts)
    features["vowels starting words of two letters"] = weights @ is_vowel[first] / (weights.sum() + 3)
    features["entropy starting words of two letters"] = _spread(first, weights)
    known = set(words.words)
    for cut in range(1, DEPTH + 1):
        stems = sum(word[cut:] in known for word in words.words if len(word) >= cut + 3)
        features[f"words with a prefix of {cut}"] = np.sqrt(stems / len(words))
    return features


def _syllable_starts(codes: Codes, is_vowel: Flags) -> dict[str, float]:
    """Of the letters in each frame of consonant (C), vowel (V) and word edge (_), on the side that is read first."""
    kinds = np.select([codes == SPACE, codes == GAP, is_vowel[codes]], ["_", "?", "V"], "C")
    left, right, following = np.roll(kinds, 1), np.roll(kinds, -1), np.roll(codes, -1)
    features = {}
    for frame in ("_CV", "_CC", "_VC", "_VV", "CCV", "VVC"):
        found = (left == frame[0]) & (kinds == frame[1]) & (right == frame[2])
        found &= codes != np.roll(codes, 1)
        features[f"share of {frame}"] = np.sqrt(found.mean())
        features[f"entropy in {frame}"] = _spread(codes[found])
        members = np.bincount(codes[found], minlength=len(is_vowel))
        every = np.bincount(codes[kinds == frame[1]], minlength=len(is_vowel))
        between = (left == right) & (kinds == frame[1]) & (left != kinds) & (left != "_")
        usual = np.bincount(codes[between], minlength=len(is_vowel))
        features[f"rarity in {frame}"] = -members @ np.log((every + 1) / (every.sum() + 1)) / (members.sum() + 3)
        features[f"likeness of {frame} to the plain frame"] = np.sqrt(members * usual).sum() / np.sqrt(
            (members.sum() + 1) * (usual.sum() + 1)
        )
    found = (kinds == "C") & (right == "V")
    features["information in CV"] = mutual_information(PairCounts.of(codes[found], following[found]))
    pairs = bigrams(codes)
    totals = np.bincount(pairs.first, pairs.counts)
    certainty = pairs.counts / (totals[pairs.first] + 2)
    features["letters that settle the next"] = np.sqrt(pairs.counts @ certainty**4 / (pairs.counts.sum() + 1))
    return features
