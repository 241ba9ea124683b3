"""What a text shows about each letter, given which of the others seem to be vowels.

`p_vowel` has a row for each hypothesis, with the probability that each letter is a vowel. So have the features.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Alphabet, Codes
from pfilters.core.arrays import Floats, Groups, run_starts
from pfilters.core.frames import EDGE, Frames
from pfilters.models.network import logit
from pfilters.stats.information import common_signs, entropies, entropy, mutual_information
from pfilters.stats.pairs import ContextCounts, letter_bigrams

NEIGHBOURS = ("vowel", "consonant", "edge")
SHORT_WORD = 10  # letters; a longer word surely has a vowel, and so shows nothing about any one letter
DAMPED_MEAN = 16  # what the mean count of a frame is scaled to, before its root is taken


class LetterContexts:
    """The counts that features are made of. A doubled letter is one long sound, whatever its class."""

    def __init__(self, frames: Frames, doubling: Floats, word_length: float) -> None:
        self.size = size = len(frames.letters)
        self.doubling, self.word_length = np.sqrt(doubling), word_length
        frames = frames.readable()
        left, right = frames.left % (size + 1), frames.right % (size + 1)  # the word edge follows the letters
        self.by_side = {
            name: ContextCounts(frames.letter, contexts, frames.counts, size)
            for name, contexts in (("left", left), ("right", right), ("frame", left * (size + 1) + right))
        }
        self.left, self.right = np.divmod(self.by_side["frame"].context, size + 1)
        self._totals = {name: counts.by_letter(counts.weight) for name, counts in self.by_side.items()}
        self._others = {name: counts.of_others(counts.weight) for name, counts in self.by_side.items()}
        self.mass = self._totals["frame"]
        # The probability that two occurrences of a letter have the same neighbour.
        self.coincidence = {
            side: self.by_side[side].by_letter(self.by_side[side].weight ** 2) / np.maximum(self._totals[side], 1) ** 2
            for side in ("left", "right")
        }
        self._constants = {
            "text size": np.log1p(self.mass.sum()),
            "inventory": np.log(common_signs(self.mass)),
            "word length": np.log(min(word_length, 20)),
        }

    def letter_features(self, p_vowel: Floats) -> dict[str, Any]:
        classes = self._classes(p_vowel)
        features = {name: np.sqrt(mass / (self.mass + 0.5)) for name, mass in self._frame_classes(classes).items()}

        # Letters that can stand in for each other are of one class.
        vowel_share = self._vowel_share(p_vowel)[:, None]
        for name, counts in self.by_side.items():
            vowels = counts.of_others(counts.weight * p_vowel.take(counts.letter, axis=1))
            votes = logit((vowels + vowel_share / 2) / (self._others[name] + 0.5))
            features[f"substitutes by {name}"] = counts.by_letter(counts.weight * votes) / np.maximum(
                self._totals[name], 1
            )

        # A vowel meets most consonants. The h of a digraph meets consonants as often, but only a few of them.
        class_mass = classes[:2] * np.append(self.mass, np.float32(0))
        class_shares = class_mass / (class_mass.sum(axis=2, keepdims=True) + 1e-9)
        for side in ("left", "right"):
            counts = self.by_side[side]
            features[f"coincidence on the {side}"] = self.coincidence[side]
            met = counts.by_letter(class_shares.take(counts.context, axis=2))
            features |= {f"vowels met on the {side}": met[0], f"consonants met on the {side}": met[1]}

        features |= {"frequency": np.log(self.mass + 0.1), "doubling": self.doubling}
        return features | {name: np.reshape(value, (-1, 1)) for name, value in self._global_features(p_vowel).items()}

    def text_features(self, p_vowel: Floats) -> dict[str, Any]:
        """How much each hypothesis looks like a true division into vowels and consonants."""
        features, total = self._global_features(p_vowel), self.mass.sum() + 1
        frame_classes = self._frame_classes(self._classes(p_vowel))
        for name, members in (("vowels", p_vowel), ("consonants", 1 - p_vowel)):
            for frame, mass in frame_classes.items():
                features[f"{name} {frame}"] = np.sqrt((members * mass).sum(axis=1) / total)
            weights = members * self.mass / (members @ self.mass + 1e-9)[:, None]
            features[f"doubling of {name}"] = weights @ self.doubling
            for side, coincidence in self.coincidence.items():
                features[f"coincidence of {name} on the {side}"] = weights @ coincidence
        features["doubt"] = p_vowel * (1 - p_vowel) @ self.mass / total
        return features

    def _global_features(self, p_vowel: Floats) -> dict[str, Any]:
        return self._constants | {
            "vowel share": self._vowel_share(p_vowel),
            "vowel entropy": entropies(p_vowel * self.mass),
            "consonant entropy": entropies((1 - p_vowel) * self.mass),
        }

    def _classes(self, p_vowel: Floats) -> Floats:
        """By NEIGHBOURS, hypothesis and letter, with the word edge as a last letter."""
        classes = np.zeros((3, len(p_vowel), self.size + 1), np.float32)
        classes[0, :, :-1], classes[1, :, :-1], classes[2, :, -1] = p_vowel, 1 - p_vowel, 1
        return classes

    def _frame_classes(self, classes: Floats) -> dict[str, Floats]:
        frames = self.by_side["frame"]
        masses = frames.by_letter(
            (classes.take(self.left, axis=2) * frames.weight)[:, None] * classes.take(self.right, axis=2)
        )
        return {
            f"between {before} and {after}": masses[i, j]
            for (i, before), (j, after) in product(enumerate(NEIGHBOURS), repeat=2)
        }

    def _vowel_share(self, p_vowel: Floats) -> Floats:
        return np.asarray((p_vowel @ self.mass + 0.5) / (self.mass.sum() + 1))


class WordContexts(LetterContexts):
    """From an excerpt of distinct words (excerpt.py), which also shows the words that would lack a vowel."""

    def __init__(self, words: Codes, letters: Alphabet) -> None:
        size, is_letter = len(letters), words >= 0
        is_double = is_letter & (words == np.roll(words, 1))
        doubling = np.bincount(words[is_double], minlength=size) / np.bincount(words[is_letter], minlength=size).clip(1)
        codes = words[~is_double]
        places = np.flatnonzero(codes >= 0)
        frames = Frames.collect(letters, codes[places - 1], codes[places], codes[places + 1], np.ones(len(places), int))
        super().__init__(frames, doubling, float(is_letter.sum() / np.count_nonzero(words == SPACE)))

        word = np.cumsum(codes == SPACE)
        is_short = (np.bincount(word, codes >= 0) <= SHORT_WORD) & (np.bincount(word, codes == GAP) == 0)
        places = places[is_short[word[places]]]
        starts = run_starts(word[places])
        self._short_letters, self._short_starts = codes[places], starts
        self._short_lengths = np.diff(starts, append=len(places))
        self._by_short_letter = Groups(self._short_letters, size).sum
        self._in_short_words = np.bincount(self._short_letters, minlength=size)

    def letter_features(self, p_vowel: Floats) -> dict[str, Any]:
        no_vowel, word_has_none = self._lack_of_vowels(p_vowel)
        needed = self._by_short_letter(np.exp(word_has_none.repeat(self._short_lengths, axis=1) - no_vowel))
        return super().letter_features(p_vowel) | {
            "words that need it": np.log1p(needed),
            "share that need it": np.sqrt(needed / (self._in_short_words + 0.5)),
            "words without a vowel": self._avocalic(word_has_none)[:, None],
        }

    def text_features(self, p_vowel: Floats) -> dict[str, Any]:
        return super().text_features(p_vowel) | {
            "words without a vowel": self._avocalic(self._lack_of_vowels(p_vowel)[1])
        }

    def _lack_of_vowels(self, p_vowel: Floats) -> tuple[Floats, Floats]:
        """The log probability of no vowel, at each letter of the short words and in each short word."""
        no_vowel = np.log1p(-0.999 * p_vowel).take(self._short_letters, axis=1)
        return no_vowel, np.add.reduceat(no_vowel, self._short_starts, axis=1)

    def _avocalic(self, word_has_none: Floats) -> Floats:
        return np.asarray(np.sqrt((np.exp(word_has_none).sum(axis=1) + 0.1) / (word_has_none.shape[1] + 1)))


class FrameContexts(LetterContexts):
    """From frames alone. Counts are taken as shares, so that repeating a text adds no evidence."""

    def __init__(self, frames: Frames) -> None:
        counts = frames.letter_counts()
        doubling = frames.where(frames.left == frames.letter).letter_counts() / counts.clip(1)
        words = frames.counts[frames.left == EDGE].sum()
        frames = frames.where((frames.left != frames.letter) & (frames.right != frames.letter))
        damped = np.sqrt(frames.counts * (DAMPED_MEAN * len(frames.counts) / max(1, frames.counts.sum())))
        super().__init__(
            replace(frames, counts=1 + damped.astype(np.int64)), doubling, max(counts.sum() / max(1, words), 1)
        )
        self._shares = counts / max(1, counts.sum())
        pairs = letter_bigrams(frames)
        self._order = {
            "distinct frames": np.log1p(len(frames.counts)),
            "distinct bigrams": np.log1p(len(pairs.counts)),
            "entropy": entropy(counts),
            "mutual information": np.sqrt(max(mutual_information(pairs), 0)),
            "entropy of frames": entropy(frames.counts),
            "rarest frame": np.log(damped.min(initial=4)),
        }

    def letter_features(self, p_vowel: Floats) -> dict[str, Any]:
        return super().letter_features(p_vowel) | {"share of the text": np.log(self._shares + 1e-5)}

    def text_features(self, p_vowel: Floats) -> dict[str, Any]:
        return super().text_features(p_vowel) | self._order | {"vowels' share of the text": p_vowel @ self._shares}
