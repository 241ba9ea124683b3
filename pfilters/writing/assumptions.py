"""What Algorithms 2 and 3 of Thaine & Penn start from: an alphabet or abjad, with its letters in two classes."""

from collections.abc import Mapping

import numpy as np

from pfilters.core.arrays import Flags
from pfilters.core.classes import CLASSES, LetterClasses
from pfilters.core.errors import InputError, check_choice
from pfilters.core.frames import Frames
from pfilters.letters.confidence import judge
from pfilters.letters.spectral import spectral_classes
from pfilters.letters.strays import find_strays
from pfilters.stats.information import entropy

Classes = Mapping[str, str] | LetterClasses  # for each letter, one of CLASSES

LEAST_PROBABILITY = 0.1  # of being either; on frames alone, a real abjad can look like signs in no order
MOST_EFFECTIVE_LETTERS = 50  # 2 to the power of the entropy in bits; Vietnamese has about 35


def vowels_and_consonants(frames: Frames, classes: Classes | None, paper: bool) -> tuple[Flags, Flags]:
    """By Algorithm 1, unless classes are given; then a letter that they leave out is a consonant."""
    if classes is None:
        split = spectral_classes(frames, paper, np.zeros(len(frames.letters), bool) if paper else find_strays(frames))
        return split.is_vowel, ~split.is_vowel & ~split.is_stray
    classes = classes.by_letter() if isinstance(classes, LetterClasses) else classes
    for letter, name in classes.items():
        check_choice(f"the class of {letter!r}", name, CLASSES)
    names = np.array([classes.get(letter, "consonant") for letter in frames.letters])
    if "vowel" not in names:
        raise InputError("none of the vowels in --classes is in the text; normalize both in the same way")
    return names == "vowel", names == "consonant"


def is_neither(frames: Frames) -> bool:
    """Both algorithms would call a syllabary, or signs in no order, one thing or the other, and be wrong."""
    if np.exp(entropy(frames.letter_counts())) > MOST_EFFECTIVE_LETTERS:
        return True
    kinds = judge(frames.without(find_strays(frames))).kinds
    return kinds["alphabet"] + kinds["abjad"] < LEAST_PROBABILITY
