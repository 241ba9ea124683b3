"""What a text shows about each letter, given which of the others seem to be vowels.

`p_vowel` is the probability, for each letter, that it is a vowel.
"""

from itertools import product

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.arrays import Floats
from pfilters.models.network import logit
from pfilters.stats.information import common_signs, entropy
from pfilters.stats.pairs import ContextCounts

NEIGHBOURS = ("vowel", "consonant", "edge")
SHORT_WORD = 10  # letters; a longer word surely has a vowel, and so shows nothing about any one letter


class LetterContexts:
    """The counts that features are made of, taken once from an excerpt (excerpt.py)."""

    def __init__(self, words: Codes, size: int) -> None:
        self.size = edge = size
        is_letter = words >= 0
        self.word_length = float(is_letter.sum() / np.count_nonzero(words == SPACE))
        is_double = is_letter & (words == np.roll(words, 1))
        self.doubling = np.sqrt(self._sum(words[is_double]) / np.maximum(self._sum(words[is_letter]), 1))

        # A doubled letter is one long sound, whatever its class.
        codes = np.where(words == SPACE, edge, words)[~is_double]
        left, right = np.roll(codes, 1), np.roll(codes, -1)
        is_letter = (codes != edge) & (codes != GAP)
        framed = is_letter & (left != GAP) & (right != GAP)
        self.by_side = {
            name: ContextCounts(contexts[framed], codes[framed])
            for name, contexts in (("left", left), ("right", right), ("frame", left * (size + 1) + right))
        }
        frames = self.by_side["frame"]
        self.left, self.right = np.divmod(frames.context, size + 1)
        self.mass = self._sum(frames.letter, frames.weight)

        word = np.cumsum(codes == edge)
        is_short = (np.bincount(word, is_letter) <= SHORT_WORD) & (np.bincount(word, codes == GAP) == 0)
        kept = is_letter & is_short[word]
        self.short_letters, self.short_words = codes[kept], np.unique(word[kept], return_inverse=True)[1]
        self.coincidence = {side: self._coincidence(self.by_side[side]) for side in ("left", "right")}

    def letter_features(self, p_vowel: Floats) -> dict[str, Floats]:
        classes = self._classes(p_vowel)
        features = {name: np.sqrt(mass / (self.mass + 0.5)) for name, mass in self._frame_classes(classes).items()}

        # Letters that can stand in for each other are of one class.
        vowel_share = self._vowel_share(p_vowel)
        for name, counts in self.by_side.items():
            vowels = counts.of_others(counts.weight * p_vowel[counts.letter])
            votes = logit((vowels + vowel_share / 2) / (counts.of_others(counts.weight) + 0.5))
            total = self._sum(counts.letter, counts.weight)
            features[f"substitutes by {name}"] = self._sum(counts.letter, counts.weight * votes) / np.maximum(total, 1)

        # A vowel meets most consonants. The h of a digraph meets consonants as often, but only a few of them.
        class_mass = classes * np.append(self.mass, 0)
        class_shares = class_mass / (class_mass.sum(axis=1, keepdims=True) + 1e-9)
        for side in ("left", "right"):
            counts = self.by_side[side]
            features[f"coincidence on the {side}"] = self.coincidence[side]
            for name, shares in zip(NEIGHBOURS[:2], class_shares, strict=False):
                features[f"{name}s met on the {side}"] = self._sum(counts.letter, shares[counts.context])

        # A word needs a vowel.
        no_vowel, word_has_none = self._lack_of_vowels(p_vowel)
        needed = self._sum(self.short_letters, np.exp(word_has_none[self.short_words] - no_vowel))
        features["words that need it"] = np.log1p(needed)
        features["share that need it"] = np.sqrt(needed / (self._sum(self.short_letters) + 0.5))

        features["frequency"] = np.log(self.mass + 0.1)
        features["doubling"] = self.doubling
        return features | {name: np.full(self.size, value) for name, value in self._global_features(p_vowel).items()}

    def text_features(self, p_vowel: Floats) -> dict[str, float]:
        """How much the p_vowel looks like a true division into vowels and consonants."""
        features = self._global_features(p_vowel)
        frame_classes = self._frame_classes(self._classes(p_vowel))
        for name, members in (("vowels", p_vowel), ("consonants", 1 - p_vowel)):
            for frame, mass in frame_classes.items():
                features[f"{name} {frame}"] = np.sqrt(members @ mass / (self.mass.sum() + 1))
            weights = members * self.mass / (members @ self.mass + 1e-9)
            features[f"doubling of {name}"] = float(weights @ self.doubling)
            for side, coincidence in self.coincidence.items():
                features[f"coincidence of {name} on the {side}"] = float(weights @ coincidence)
        features["doubt"] = p_vowel * (1 - p_vowel) @ self.mass / (self.mass.sum() + 1)
        return features

    def _global_features(self, p_vowel: Floats) -> dict[str, float]:
        word_has_none = np.exp(self._lack_of_vowels(p_vowel)[1])
        return {
            "text size": np.log1p(self.mass.sum()),
            "inventory": np.log(common_signs(self.mass)),
            "word length": np.log(min(self.word_length, 20)),
            "vowel share": self._vowel_share(p_vowel),
            "vowel entropy": entropy(p_vowel * self.mass),
            "consonant entropy": entropy((1 - p_vowel) * self.mass),
            "words without a vowel": np.sqrt((word_has_none.sum() + 0.1) / (len(word_has_none) + 1)),
        }

    def _classes(self, p_vowel: Floats) -> Floats:
        """A row for each of NEIGHBOURS, and a column for each letter and then for the word edge."""
        classes = np.zeros((3, self.size + 1))
        classes[0, :-1], classes[1, :-1], classes[2, -1] = p_vowel, 1 - p_vowel, 1
        return classes

    def _frame_classes(self, classes: Floats) -> dict[str, Floats]:
        frames = self.by_side["frame"]
        lefts = zip(NEIGHBOURS, classes[:, self.left] * frames.weight, strict=True)
        rights = zip(NEIGHBOURS, classes[:, self.right], strict=True)
        return {
            f"between {before} and {after}": self._sum(frames.letter, left * right)
            for (before, left), (after, right) in product(lefts, rights)
        }

    def _vowel_share(self, p_vowel: Floats) -> float:
        return float((p_vowel @ self.mass + 0.5) / (self.mass.sum() + 1))

    def _lack_of_vowels(self, p_vowel: Floats) -> tuple[Floats, Floats]:
        """The log probability of no vowel, at each letter of the short words and in each short word."""
        no_vowel = np.log1p(-0.999 * p_vowel)[self.short_letters]
        return no_vowel, np.bincount(self.short_words, no_vowel).astype(float)

    def _coincidence(self, counts: ContextCounts) -> Floats:
        """The probability that two occurrences of a letter have the same neighbour."""
        total = np.maximum(self._sum(counts.letter, counts.weight), 1)
        return np.asarray(self._sum(counts.letter, counts.weight**2) / total**2)

    def _sum(self, letters: Codes, weights: Floats | None = None) -> Floats:
        return np.bincount(letters, weights, self.size).astype(float)
