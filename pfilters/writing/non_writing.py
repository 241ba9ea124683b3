"""Marks of a notation that records no speech, such as dates, tallies or moves in a game.

Such signs are in order, as those of a script are, but the order is of another kind: each sign keeps to one slot, or
the signs are sorted, or the last sign alone decides the next, and no words recur beyond what that explains.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.arrays import Counts, Indices, distinct, places_in, starts_of
from pfilters.core.text import Text
from pfilters.letters.excerpt import EXCERPT
from pfilters.stats.information import common_signs, entropy, mutual_information
from pfilters.stats.pairs import PairCounts, bigrams

MOST_SLOTS = 8


def notation_features(text: Text, excerpt: Codes) -> dict[str, float]:
    """`excerpt` has distinct words, each with a SPACE after it."""
    rng = np.random.default_rng(0)
    lengths = np.diff(np.flatnonzero(excerpt == SPACE), prepend=-1) - 1
    is_letter = excerpt[excerpt != SPACE] >= 0
    letters, place, length = (
        each[is_letter] for each in (excerpt[excerpt != SPACE], places_in(lengths), lengths.repeat(lengths))
    )
    pairs = bigrams(excerpt)
    both_ways = np.minimum(pairs.counts, _counts_of(pairs, pairs.second, pairs.first))
    return {
        "slots from the start": _slots(letters, place, rng),
        "slots from the end": _slots(letters, length - 1 - place, rng),
        "sorted": _sortedness(letters, place, length),
        "reversible pairs": float(both_ways.sum() / (pairs.counts.sum() + 1)),
        "evenness of signs": entropy(np.bincount(letters)) - np.log(common_signs(np.bincount(letters))),
        "evenness of pairs": entropy(pairs.counts) - np.log(len(pairs.counts) + 1),
        "followers": np.log((len(pairs.counts) + 1) / (len(distinct(pairs.first)) + 1)),
        "variety of lengths": float(lengths.std() / max(lengths.mean(), 1)),
        "trigrams beyond bigrams": _trigram_excess(excerpt, rng),
        **_order_at_a_distance(excerpt, rng),
        **_recurrence(text),
    }


def reason(features: Mapping[str, float]) -> str:
    """The plainest mark of a notation, in words. The bounds only choose the wording."""
    if features["sorted"] > 0.9 and features["slots from the start"] < 0.6:
        return f"the signs of a word are sorted, with {features['sorted']:.0%} of neighbours in one fixed order"
    if (slots := max(features["slots from the start"], features["slots from the end"])) > 0.35:
        return f"the signs keep to fixed slots, so that a sign tells {slots:.0%} of what there is to know of its place"
    return "no words or longer strings recur beyond what the pairs of signs explain"


def _counts_of(pairs: PairCounts, first: Codes, second: Codes) -> Counts:
    size = int(max(pairs.second.max(initial=0), second.max(initial=0))) + 1
    keys, wanted = np.append(pairs.first * size + pairs.second, np.iinfo(np.intp).max), first * size + second
    found = keys.searchsorted(wanted)
    return np.asarray(np.append(pairs.counts, 0)[found] * (keys[found] == wanted))


def _slots(letters: Codes, place: Indices, rng: np.random.Generator) -> float:
    """The share of the entropy of a place in the word that its sign removes, beyond chance."""
    place = place.clip(max=MOST_SLOTS)
    found, by_chance = (
        mutual_information(PairCounts.of(place, signs)) for signs in (letters, rng.permutation(letters))
    )
    return (found - by_chance) / (entropy(np.bincount(place)) - by_chance + 0.05)


def _sortedness(letters: Codes, place: Indices, length: Indices) -> float:
    """The share of neighbours that stand in the order of their signs' mean places elsewhere."""
    lateness = (place + 0.5) / length
    usual = (np.bincount(letters, lateness)[letters] - lateness + 0.5) / np.bincount(letters)[letters]
    neighbours = (np.diff(place) == 1) & (np.diff(letters) != 0)
    return float((np.count_nonzero(neighbours & (np.diff(usual) > 0)) + 1) / (np.count_nonzero(neighbours) + 2))


def _trigram_excess(excerpt: Codes, rng: np.random.Generator) -> float:
    """How many fewer distinct trigrams there are than if the third sign depended on the second alone."""
    codes = excerpt - GAP
    middles = np.flatnonzero(excerpt[1:-1] >= 0) + 1
    middles = middles[np.argsort(codes[middles], kind="stable")]
    dealt = middles[np.lexsort((rng.random(len(middles)), codes[middles]))]
    before = codes[middles - 1] * (codes.max() + 1) + codes[middles]
    found, by_chance = (len(PairCounts.of(before, codes[places + 1]).counts) for places in (middles, dealt))
    return float(np.log((by_chance + 10) / (found + 10)))


def _order_at_a_distance(excerpt: Codes, rng: np.random.Generator) -> dict[str, float]:
    """In a language, a sign tells little of one several places on. In records that run together, slots come round."""
    letters = excerpt[excerpt >= 0]
    by_chance = mutual_information(bigrams(rng.permutation(letters)))
    told = np.array([mutual_information(bigrams(letters, distance=n)) - by_chance for n in range(1, MOST_SLOTS + 1)])
    return {
        "order at a distance": float(np.arcsinh(50 * told[2:].max())),
        "order at a distance, against neighbours": float(np.arcsinh(5 * told[2:].max() / (abs(told[0]) + 0.05))),
        "order of the next but one": float(np.arcsinh(5 * told[1] / (abs(told[0]) + 0.05))),
    }


def _recurrence(text: Text) -> dict[str, float]:
    """How often two running words are the same, and how often they would be under a model of the text's bigrams."""
    words = text.vocabulary.take(slice(EXCERPT))
    counts, codes = words.counts / words.counts.min(), np.append(SPACE, words.joined()) - GAP
    pairs = PairCounts.of(codes[:-1], codes[1:], np.repeat(words.counts, words.lengths + 1))
    steps = np.log(_counts_of(pairs, codes[:-1], codes[1:]) / np.bincount(pairs.first, pairs.counts)[codes[:-1]])
    expected = counts @ np.exp(np.add.reduceat(steps, starts_of(words.lengths + 1))) * counts.sum()
    return {
        "words recur": float(np.log(counts.sum() / len(counts))),
        "words recur beyond bigrams": float(np.log((counts @ (counts - 1) + 5) / (expected + 5))),
    }
