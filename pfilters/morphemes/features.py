"""What a text itself says about a cut at each place. No feature depends on what a letter is.

A string is likely to end a unit if its branching entropy is high (Harris 1955), and more so if that entropy rises
with its last letter (Jin & Tanaka-Ishii 2006). Once there is an estimate of the cuts, the other occurrences of a
string or a unit speak for this one. An occurrence never speaks for itself, or estimates would only harden.
"""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Floats, Indices
from pfilters.core.words import WordList
from pfilters.models.network import logit
from pfilters.morphemes.eigenvectors import letter_eigenvector
from pfilters.stats.information import pmi
from pfilters.stats.repeats import repeated_strings

LONGEST_UNIT = 20  # a longer unit can be found, but its other occurrences do not speak for it
LONGEST_CONTEXT = 5
# So many letters before a place, and so many after it.
FRAMES = [(1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 1), (2, 1), (1, 2), (2, 2), (3, 3)]
LEAST_UNIT_PROBABILITY = 0.004


class StringStatistics:
    """`strings[length, start]` numbers the repeated strings of a word list, as in `repeated_strings`."""

    def __init__(self, words: WordList) -> None:
        self.words = words
        self.places = np.arange(len(words.edges))
        self.strings = np.zeros((LONGEST_UNIT + 2, len(self.places)), np.int32)
        lengths = [0]
        found = islice(repeated_strings(words, np.ones(len(words.codes), np.int64)), LONGEST_UNIT + 1)
        for length, (numbers, counts) in enumerate(found, 1):
            self.strings[length] = np.where(numbers > 0, numbers + (len(lengths) - 1), 0)
            lengths += [length] * (len(counts) - 1)
        self.lengths = np.array(lengths)
        self.originals = self._originals()
        self.is_original = self.originals == self.places
        self.counts = np.maximum(self._total(self.strings[:, self.is_original].ravel()), 1)
        self.log_counts = np.log(self.counts)
        self.size = max(int(np.count_nonzero(self.is_original[:-1] & (words.codes != GAP))), 1)
        self.letter_entropy = np.log(self.size) - self.log_counts[self.strings[1, :-1]].mean()
        self.vocalic = np.append(letter_eigenvector(words, alternating=True), np.float32(0))
        self.entropy_after, self.rise_after = self._branching_entropy(after=True)
        self.entropy_before, self.rise_before = self._branching_entropy(after=False)
        self.at_start, self.at_end = self._at_edges()

    def _at_edges(self) -> tuple[Floats, Floats]:
        """For each string, its PMI with the start of a word or row, and with the end.

        These cuts are certain. A suffix never starts a row, and a prefix never ends one, but a word may do both.
        """
        edges = np.flatnonzero(self.words.edges)
        lengths = np.arange(len(self.strings))[:, None]
        expected = self.counts * np.float32(len(edges) / len(self.places))
        found = self.strings[:, edges], self.strings[lengths, (edges - lengths).clip(-1)]
        at_start, at_end = (pmi(self._total(strings.ravel()), expected) for strings in found)
        # Word order alone can keep a word from the edges, so absence counts only so far.
        return np.maximum(at_start, -1), np.maximum(at_end, -1)

    def _originals(self) -> Indices:
        """For each place in a long passage that occurred before, its first occurrence. Copies are no new evidence."""
        before, after = self.frame(LONGEST_UNIT, 0), self.frame(0, LONGEST_UNIT)
        inside = np.flatnonzero((before > 0) & (after > 0) & ~self.words.edges)
        passages = before[inside] * np.int64(len(self.lengths)) + after[inside]
        _, first, kinds = np.unique(passages, return_index=True, return_inverse=True)
        originals = self.places.copy()
        originals[inside] = inside[first][kinds]
        return originals

    def frame(self, before: int, after: int) -> NDArray[np.int32]:
        """For each place, the string made of so many letters before it and after it."""
        return np.asarray(np.roll(self.strings[before + after], before))

    def _total(self, strings: NDArray[np.int32], values: NDArray[Any] | None = None) -> Floats:
        totals = np.bincount(strings, values, len(self.lengths)).astype(np.float32)
        totals[0] = 0
        return totals

    def _elsewhere(self, strings: NDArray[np.int32], values: NDArray[Any]) -> Floats:
        """For each occurrence of a string, the sum of the values at its other occurrences."""
        return np.asarray(np.maximum(self._total(strings, values)[strings] - values, 0, dtype=np.float32))

    def _branching_entropy(self, after: bool) -> tuple[Floats, Floats]:
        """For each string, the entropy of the next letter on one side, and how unusually that entropy has risen.

        Every edge counts as a different neighbour, and a gap as none.
        """
        lengths, starts = np.nonzero((self.strings[: LONGEST_UNIT + 1] > 0) & self.is_original)
        strings = self.strings[lengths, starts]
        longer = self.strings[lengths + 1, starts if after else starts - 1]
        readable = np.append(self.words.codes != GAP, True)[starts + lengths if after else starts - 1]
        seen = np.maximum(self._total(strings, readable), 1)
        entropy = np.log(seen) - self._total(strings, self.log_counts[longer] * readable) / seen
        rise = np.zeros_like(entropy)
        shorter = self.strings[lengths - 1, starts if after else starts + 1]
        rise[strings] = entropy[strings] - np.where(lengths == 1, self.letter_entropy, entropy[shorter])
        weights = self.counts * (self.counts > 1)
        usual = np.bincount(self.lengths, rise * weights) / np.maximum(np.bincount(self.lengths, weights), 1)
        return entropy, np.where(self.counts > 1, rise - usual[self.lengths], 0).astype(np.float32)

    def fixed_features(self) -> dict[str, Any]:
        """The features that need no estimate at the cuts."""
        features: dict[str, Any] = {"size": np.log(self.size), "letter entropy": self.letter_entropy}
        for length in range(1, LONGEST_CONTEXT + 1):
            left, right = self.frame(length, 0), self.frame(0, length)
            features[f"entropy after left {length}"] = self.entropy_after[left]
            features[f"entropy before right {length}"] = self.entropy_before[right]
            features[f"rise after left {length}"] = self.rise_after[left]
            features[f"rise before right {length}"] = self.rise_before[right]
            if length <= 3:
                features[f"entropy before left {length}"] = self.entropy_before[left]
                features[f"entropy after right {length}"] = self.entropy_after[right]
            for before, after in (length, 0), (0, length), (length, 1), (1, length):
                features[f"count {before}|{after}"] = self.log_counts[self.frame(before, after)]
        for before, after in (2, 2), (2, 3), (3, 2), (3, 3):
            features[f"count {before}|{after}"] = self.log_counts[self.frame(before, after)]
        for length in range(1, 5):
            features[f"edges after left {length}"] = self.at_end[self.frame(length, 0)]
            features[f"edges before right {length}"] = self.at_start[self.frame(0, length)]
        for shift in -2, -1, 2, 3:
            features[f"count of letter {shift}"] = np.roll(features["count 0|1"], shift)
        script = np.append(letter_eigenvector(self.words, alternating=False), np.float32(0))
        features |= {f"vowel {shift}": np.roll(self.vocalic, shift) for shift in range(-2, 4)}
        features |= {f"script {shift}": np.roll(script, shift) for shift in (0, 1)}
        features["alternation"] = np.mean(self.vocalic[1:] * self.vocalic[:-1])
        features["mixed script"] = np.mean(script[1:] * script[:-1])
        edges = np.flatnonzero(self.words.edges)
        stretch = np.minimum(np.cumsum(self.words.edges), len(edges) - 1)
        features["near start"] = 1 / np.maximum(self.places - edges[stretch - 1], 1, dtype=np.float32)
        features["near end"] = 1 / np.maximum(edges[stretch] - self.places, 1, dtype=np.float32)
        features["edges"] = self.words.edges.mean()
        repeats = np.repeat(self.words.counts, self.words.lengths)
        features["repeats"] = np.log(np.append(repeats / np.median(repeats), 1), dtype=np.float32)
        return features

    def features_from_estimate(self, probabilities: Floats) -> dict[str, Any]:
        """The features that follow from a probability of a cut at each place."""
        odds = np.where(self.words.edges, 0, logit(probabilities))
        features: dict[str, Any] = {f"estimate {shift}": np.roll(odds, shift) for shift in range(-3, 4)}
        features["probability"] = probabilities
        counted = (self.is_original & (self.words.edges | ~self.words.beside_gap())).astype(np.float32)
        rate = np.average(probabilities, weights=counted)
        features["rate of cuts"] = np.log(rate)
        for before, after in FRAMES:
            frames = self.frame(before, after)
            cuts, seen = self._elsewhere(frames, probabilities * counted), self._elsewhere(frames, counted)
            features[f"cut elsewhere {before}|{after}"] = logit((cuts + np.float32(rate / 2)) / (seen + 0.5))
        pattern = sum(np.roll(self.vocalic > 0, shift) * 2 ** (shift + 1) for shift in range(-1, 3))
        shares = (np.bincount(pattern, probabilities * counted) + rate) / (np.bincount(pattern, counted) + 1)
        features["cut in this pattern of vowels"] = logit(shares.astype(np.float32))[pattern]
        return features | self._unit_features(probabilities)

    def _unit_features(self, probabilities: Floats) -> dict[str, Any]:
        """How well known the units that might meet at each place are, alone and as neighbours."""
        starts, ends, weights = likely_units(probabilities)
        units = self.strings[ends - starts, starts]
        counted = weights * self.is_original[starts]
        elsewhere = self._elsewhere(units, counted)
        features: dict[str, Any] = {"new units": np.log((counted @ np.exp(-elsewhere) + 1) / (counted.sum() + 1))}
        vowels = np.append(0, np.cumsum(self.vocalic > 0))
        qualities = {
            "vowel": vowels[ends] > vowels[starts],
            "count": np.log(elsewhere + 0.1),
            "length": np.log(ends - starts, dtype=np.float32),
            "share": (elsewhere + 0.1) / self.counts[units],
        }
        likeliest = np.argsort(weights, kind="stable")
        reach = {}
        for side, places in ("left", ends), ("right", starts):
            total = np.bincount(places, weights, len(self.places)) + 1e-3
            for name, values in qualities.items():
                features[f"{name} of {side} units"] = np.bincount(places, weights * values, len(self.places)) / total
            reach[side] = np.ones_like(self.places)
            reach[side][places[likeliest]] = (ends - starts)[likeliest]

        left = self.strings[reach["left"], self.places - reach["left"]]
        right = self.strings[reach["right"], self.places]
        pair = self.strings[np.minimum(reach["left"] + reach["right"], LONGEST_UNIT + 1), self.places - reach["left"]]
        as_unit = np.log(self._total(units, counted) + 0.1)
        features |= {"count of pair": self.log_counts[pair], "pair as unit": as_unit[pair]}
        cuts = probabilities * self.is_original
        for side, unit, other, entropy, others_entropy in (
            ("left", left, right, self.entropy_after, self.entropy_before),
            ("right", right, left, self.entropy_before, self.entropy_after),
        ):
            features |= {f"{side} as unit": as_unit[unit], f"entropy beside {side} unit": entropy[unit]}
            features |= {f"{side} unit at starts": self.at_start[unit], f"{side} unit at ends": self.at_end[unit]}
            # An affix stands beside rare units that depend on it; a word, with any.
            seen = self._total(unit, cuts) + 0.5
            for name, values in ("count", as_unit[other]), ("entropy", others_entropy[other]):
                features[f"{name} of {side} unit's neighbours"] = (self._total(unit, cuts * values) / seen)[unit]
        return features


def likely_units(probabilities: Floats) -> tuple[Indices, Indices, Floats]:
    """The start, end and probability of each span that may well have a cut at both ends and none inside."""
    starts, uncut = np.arange(len(probabilities) - 1), probabilities[:-1]
    found = []
    for length in range(1, LONGEST_UNIT + 1):
        whole = uncut * probabilities[starts + length]
        likely = whole > LEAST_UNIT_PROBABILITY
        found.append((starts[likely], starts[likely] + length, whole[likely]))
        uncut = uncut - whole
        alive = uncut > LEAST_UNIT_PROBABILITY
        starts, uncut = starts[alive], uncut[alive]
    starts, ends, weights = map(np.concatenate, zip(*found, strict=True))
    return starts, ends, weights
