"""The probability of each broad sound for each letter, and the tables that are made of them.

Sounds have habits that hold across languages: n is common and ends words, l and r follow stops, m stands before p and
b. Several networks (network.py) have learned such habits, and their log odds are averaged.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pfilters.core.alphabet import GAP, Alphabet, recoded
from pfilters.core.arrays import Counts, Flags, Floats
from pfilters.core.errors import InputError, check_whole, excerpt
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.letters.sounds.features import examine
from pfilters.letters.sounds.inventory import (
    IN_MANNER,
    IN_PLACE,
    MANNERS,
    NAMES,
    PLACES,
    SOUNDS,
    VOWEL_PLACES,
    checked_sound,
)
from pfilters.letters.sounds.network import Letters, log_odds_by_round
from pfilters.letters.sounds.spellings import letter_prior
from pfilters.letters.vowels import find_vowels
from pfilters.models.model_file import Model, by_round, load_model
from pfilters.models.network import softmax

MOST_LETTERS = 150  # rarer ones get no value
# This divides the log odds. 1.2 calibrates them for a language with relatives in training, and 1.8 for one without.
TEMPERATURE = 1.4
LEAST_TRUST = 0.02  # keeps the order of the guesses, where none can be relied on


@dataclass(frozen=True, repr=False, eq=False)
class SoundValues(Result):
    """The arrays are in the order of `letters`."""

    letters: Alphabet
    counts: Counts
    probabilities: Floats  # a column for each of `names`; all 0 for a letter that has no value
    fixed: Mapping[str, str]  # as they were given, which may be narrower than `names`
    doubt: str  # why no value is confident, if that is so

    names = NAMES

    @property
    def sounds(self) -> list[str]:
        likeliest = (NAMES[row.argmax()] if row.any() else "" for row in self.probabilities)
        return [self.fixed.get(letter, sound) for letter, sound in zip(self.letters, likeliest, strict=True)]

    @property
    def confidence(self) -> Floats:
        return np.asarray(self.probabilities.max(axis=1))

    def by_letter(self) -> dict[str, str]:
        return dict(zip(self.letters, self.sounds, strict=True))

    def prior_for(self, known: Text) -> dict[str, dict[str, float]]:
        """The `prior` of `map_letters`, in the letters of a known language."""
        rows = zip(self.letters, self.probabilities.tolist(), strict=True)
        return letter_prior({letter: dict(zip(NAMES, row, strict=True)) for letter, row in rows}, known)

    def to_table(self) -> dict[str, Column]:
        others = np.where(np.arange(len(NAMES)) == self.probabilities.argmax(axis=1)[:, None], 0, self.probabilities)
        manner, manner_confidence = _likeliest(self.probabilities @ IN_MANNER, MANNERS)
        suits_manner = np.isin(PLACES, VOWEL_PLACES) == (np.array(manner) == "vowel")[:, None]
        place, place_confidence = _likeliest(self.probabilities @ IN_PLACE * suits_manner, PLACES)
        following, following_confidence = _likeliest(others, NAMES)
        return {
            "letter": self.letters,
            "count": self.counts,
            "sound": self.sounds,
            "confidence": self.confidence,
            "manner": manner,
            "place": place,
            "manner_confidence": manner_confidence,
            "place_confidence": place_confidence,
            "next": following,
            "next_confidence": following_confidence,
        }

    def alternatives(self, top: int) -> dict[str, Column]:
        """A row for each of the `top` likeliest sounds of each letter."""
        check_whole("top", top)
        order = np.argsort(-self.probabilities, axis=1, kind="stable")[:, :top]
        letters, ranks = np.nonzero(np.take_along_axis(self.probabilities, order, axis=1))
        sounds = [NAMES[number] for number in order[letters, ranks]]
        labels = [self.letters[number] for number in letters]
        return {
            "letter": labels,
            "count": self.counts[letters],
            "sound": [self.fixed.get(letter, sound) for letter, sound in zip(labels, sounds, strict=True)],
            "confidence": self.probabilities[letters, order[letters, ranks]],
            "manner": [SOUNDS[sound].manner for sound in sounds],
            "place": [SOUNDS[sound].place for sound in sounds],
            "rank": ranks + 1,
        }

    def apply(self, text: Text) -> Text:
        """The text in the likeliest sounds. A letter without one becomes a gap."""
        sounds, numbers = self.by_letter(), dict[str, int]()
        new = [numbers.setdefault(sounds[x], len(numbers)) if sounds.get(x) else GAP for x in text.letters]
        return Text.from_codes(list(numbers), recoded(text.codes, new), text.row_counts)


def _likeliest(probabilities: Floats, names: tuple[str, ...]) -> tuple[list[str], Floats]:
    best = probabilities.max(axis=1)
    return [names[row.argmax()] if row.any() else "" for row in probabilities], np.where(best > 0, best, np.nan)


def guess_sounds(text: Text, fixed: Mapping[str, str], trust: float, doubt: str, model: Model | None) -> SoundValues:
    """`trust` is the probability that the text is of the kind that the model knows. The rest is spread evenly."""
    known = np.zeros((len(text.letters), len(NAMES)), np.float32)
    for letter, symbol in fixed.items():
        if letter not in text.letters:
            raise InputError(f"the text has no letter {excerpt(str(letter))} to fix; see normalize --inventory")
        known[text.letters.numbers[letter], NAMES.index(checked_sound(symbol))] = 1
    is_vowel = {letter: SOUNDS[checked_sound(symbol)].manner == "vowel" for letter, symbol in fixed.items()}
    vowels = find_vowels(text, is_vowel, glyphs=False)
    evidence = examine(text, vowels, MOST_LETTERS)
    size, log_odds = len(evidence.p_vowel), []
    for parts in by_round((model or load_model("sounds")).networks, "answer"):
        habits = parts["start"].scaled(np.column_stack(parts["start"].columns(evidence.habits)))
        arrays = habits, evidence.pairs, evidence.p_vowel, evidence.shares, known[:size]
        log_odds.append(log_odds_by_round(parts, Letters(*(x[None].astype(np.float32) for x in arrays)))[-1][0])
    weight = np.where(vowels.is_stray[:size], LEAST_TRUST, max(trust, LEAST_TRUST))[:, None]
    probabilities = np.zeros(known.shape)
    probabilities[:size] = weight * softmax(np.mean(log_odds, axis=0) / TEMPERATURE) + (1 - weight) / len(NAMES)
    is_fixed: Flags = known.sum(axis=1) > 0
    probabilities[is_fixed] = known[is_fixed]
    return SoundValues(text.letters, text.letter_counts(), probabilities, dict(fixed), doubt)
