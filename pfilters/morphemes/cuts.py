"""The first step of the default segmenter: a rough probability of a cut at each place.

A small network weighs the features of a place and of its neighbours. A second one also sees how the first would cut
the same letters elsewhere. An occurrence never speaks for itself, or the estimate would only harden. The networks were
trained on other languages and know no letter: all that they see is counted in the text at hand.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.models.network import ROWS_AT_ONCE, Features, Network, logit, relu, sigmoid
from pfilters.morphemes.eigenvectors import letter_eigenvector
from pfilters.morphemes.strings import LONGEST_UNIT, StringStatistics

LONGEST_CONTEXT = 5
REACH = 2  # places on either side whose features count too
# So many letters before a place, and so many after it.
FRAMES = [(1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 1), (2, 1), (1, 2), (2, 2), (3, 3)]
VARIED_FRAMES = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3), (1, 1)]
LEAST_UNIT_PROBABILITY = 0.02


def first_estimate(statistics: StringStatistics, networks: Mapping[str, Network]) -> Floats:
    """The probability of a cut at each place: by the strings alone, and then by how they are cut elsewhere."""
    features = string_features(statistics)
    probabilities = cut_probabilities(statistics, features, networks["place 0"], networks["context 0"])
    features |= estimate_features(statistics, probabilities)
    return cut_probabilities(statistics, features, networks["place 1"], networks["context 1"])


def cut_probabilities(statistics: StringStatistics, features: Features, place: Network, context: Network) -> Floats:
    hidden = np.pad(place.log_odds(features), ((REACH, REACH), (0, 0)))
    starts = range(0, len(statistics.places), ROWS_AT_ONCE)
    odds = np.concatenate([in_context(context, hidden[n : n + ROWS_AT_ONCE + 2 * REACH]) for n in starts])
    return np.where(statistics.words.edges, 1, sigmoid(odds[statistics.originals]))


def in_context(context: Network, hidden: Floats) -> Floats:
    """The log odds of a cut at each place but the first and last few. The places are along the last axis but one."""
    xp: Any = hidden.__array_namespace__()
    hidden, size = relu(hidden), hidden.shape[-2] - 2 * REACH
    return context.outputs(xp.concat([hidden[..., n : n + size, :] for n in range(2 * REACH + 1)], axis=-1))[..., 0]


def likely_units(probabilities: Floats, least: float) -> tuple[Indices, Indices, Floats]:
    """The start, end and probability of each span that may well have a cut at both ends and none inside."""
    starts = np.flatnonzero(probabilities[:-1] > least)
    uncut, found = probabilities[starts], []
    for length in range(1, LONGEST_UNIT + 1):
        whole = uncut * probabilities[starts + length]
        likely = np.flatnonzero(whole > least)
        found.append((starts[likely], starts[likely] + length, whole[likely]))
        uncut = uncut - whole
        alive = np.flatnonzero(uncut > least)
        starts, uncut = starts[alive], uncut[alive]
    starts, ends, weights = map(np.concatenate, zip(*found, strict=True))
    return starts, ends, weights


def string_features(statistics: StringStatistics) -> dict[str, Any]:
    """The features that need no estimate of the cuts."""
    words, places, vocalic = statistics.words, statistics.places, statistics.vocalic
    features: dict[str, Any] = {"size": np.log(statistics.size), "letter entropy": statistics.letter_entropy}
    of_strings = {
        "count": statistics.log_counts,
        "entropy after": statistics.entropy_after,
        "entropy before": statistics.entropy_before,
    }
    sides = {
        "left": of_strings | {"rise": statistics.rise_after, "edges": statistics.at_end},
        "right": of_strings | {"rise": statistics.rise_before, "edges": statistics.at_start},
    }
    for length in range(1, LONGEST_CONTEXT + 1):
        for side, strings in ("left", statistics.frame(length, 0)), ("right", statistics.frame(0, length)):
            features |= {f"{name}, {side} {length}": values.take(strings) for name, values in sides[side].items()}
    for before, after in (2, 2), (3, 3), (4, 4):
        features[f"count {before}|{after}"] = statistics.log_counts.take(statistics.frame(before, after))
    script = np.append(letter_eigenvector(words, alternating=False), np.float32(0))
    for name, values in ("vowel", vocalic), ("script", script):
        features |= {f"{name}, left": np.roll(values, 1), f"{name}, right": values}
        features[f"{name}, agreement"] = np.mean(values[1:] * values[:-1])
    edges = np.flatnonzero(words.edges)
    stretch = np.minimum(np.cumsum(words.edges), len(edges) - 1)
    features["near start"] = 1 / np.maximum(places - edges[stretch - 1], 1, dtype=np.float32)
    features["near end"] = 1 / np.maximum(edges[stretch] - places, 1, dtype=np.float32)
    features["edge"], features["edges"] = words.edges, words.edges.mean()
    return features | {"repeats": statistics.log_repeats}


def estimate_features(statistics: StringStatistics, probabilities: Floats) -> dict[str, Any]:
    """How often the letters around each place are cut elsewhere, and how well known the units that might meet there."""
    words, size = statistics.words, len(probabilities)
    counted = (statistics.is_original & (words.edges | ~words.beside_gap())).astype(np.float32)
    rate = np.average(probabilities, weights=counted)
    features = {"estimate": logit(probabilities), "probability": probabilities, "rate of cuts": np.log(rate)}
    # Where a frame counts once for each different surrounding, common words do not drown the rare ones.
    varied = counted / statistics.counts[statistics.frame(3, 3)]
    for kind, frames, weights in ("", FRAMES, counted), (", varied", VARIED_FRAMES, varied):
        cut, uncut = weights * probabilities, weights * (1 - probabilities)
        for before, after in frames:
            strings = statistics.frame(before, after)
            odds = (_elsewhere(strings, cut) + rate / 2) / (_elsewhere(strings, uncut) + (1.002 - rate) / 2)
            features[f"cut elsewhere {before}|{after}{kind}"] = np.log(odds)

    starts, ends, weights = likely_units(probabilities, LEAST_UNIT_PROBABILITY)
    units = statistics.strings[ends - starts, starts].astype(np.intp)
    elsewhere = _elsewhere(units, weights * statistics.is_original[starts]) + 0.1
    qualities = {
        "count": np.log(elsewhere * 10),
        "length": np.log(ends - starts, dtype=np.float32),
        "share": elsewhere / statistics.counts[units],
    }
    for side, places in ("left", ends), ("right", starts):
        total = np.bincount(places, weights, size) + 1e-3
        for name, values in qualities.items():
            features[f"{name} of {side} units"] = np.bincount(places, weights * values, size) / total
    known = weights * qualities["count"]
    across = np.cumsum(np.bincount(starts + 1, known, size) - np.bincount(ends, known, size))
    return features | {"count of units across": across / (1.02 - probabilities)}


def _elsewhere(strings: Indices, values: Floats) -> Floats:
    """For each occurrence of a string, the sum of the values at its other occurrences."""
    totals = np.bincount(strings, values, 1).astype(np.float32)
    totals[0] = 0
    return np.asarray(np.maximum(totals.take(strings) - values, 0))
