"""Vowels and consonants, with a confidence for each letter.

The text's hypotheses (hypotheses.py) are weighed against each other, and against its having no vowel letters at
all. A letter's confidence thus holds three doubts: about the letter, about which side is the vowels, and about
whether the script has vowels.
"""

import unicodedata
from collections.abc import Mapping
from functools import cache, partial

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Flags, Floats, numbered
from pfilters.core.classes import LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError, check_choice
from pfilters.core.notation import is_mark
from pfilters.core.text import Text
from pfilters.letters.confidence import SUREST
from pfilters.letters.excerpt import distinct_words, excerpt_with_rare_letters
from pfilters.letters.features import WordContexts
from pfilters.letters.hypotheses import find_hypotheses
from pfilters.letters.strays import by_script
from pfilters.models.model_file import Model, load_model

LEAST_PROBABILITY = 0.2  # with less probability than this that the script has vowels, no letter is called one


def find_vowels(
    text: Text, fixed: Mapping[str, bool] | None = None, *, glyphs: bool = True, model: Model | None = None
) -> LetterClasses:
    """Class every letter of a `Text` as a vowel or a consonant. Returns `LetterClasses` with `confidence`.

    `fixed` holds letters that are known to be vowels (True) or consonants (False). With `glyphs`, letters
    that differ only in their marks (a, á) tend to share a class.

    >>> pf.find_vowels(pf.normalize(pf.sample()), {"y": True}).by_letter()["y"]
    'vowel'
    """
    fixed = fixed or {}
    for letter, is_vowel in fixed.items():
        check_choice(f"fixed[{letter!r}]", is_vowel, (True, False))
    if missing := sorted(set(fixed) - set(text.letters)):
        raise InputError(f"the text has no letter {missing[0]} to fix; see normalize --inventory")
    known = np.array([fixed.get(letter, np.nan) for letter in text.letters], float)
    families = _glyph_families(text.letters) if glyphs else None
    return by_script(text.frames, partial(_split, text, model or load_model("vowels"), known, families))


def _split(text: Text, model: Model, known: Floats, families: Codes | None, is_stray: Flags) -> LetterClasses:
    contexts = WordContexts(excerpt_with_rare_letters(distinct_words(text, is_stray)), text.letters)
    hypotheses = find_hypotheses(contexts, model, np.where(is_stray, np.nan, known), families)
    weights = hypotheses.weights() * (contexts.word_length > 1)  # else no letter has a neighbour
    lean = weights @ (hypotheses.p_vowel - 0.5)
    lean[is_stray | (weights.sum() < LEAST_PROBABILITY)] = 0
    lean = np.where(np.isnan(known), lean.clip(0.5 - SUREST, SUREST - 0.5), known - 0.5)
    classes, confidence = vowel_or_consonant(lean > 0), 0.5 + abs(lean)
    rank = np.where(is_stray, -2, np.where(lean > 0, confidence, -confidence)).round(3)
    columns = {"confidence": confidence}
    return LetterClasses(text.letters, text.letter_counts(), classes, is_stray, rank, columns, float(weights.sum()))


def _glyph_families(letters: tuple[str, ...]) -> Codes:
    return numbered(map(_base_glyph, letters))


@cache
def _base_glyph(letter: str) -> str:
    """A name for the letter without its accents, strokes and hooks. Unicode has й as a letter in its own right."""
    bare = [sign for sign in unicodedata.normalize("NFC", letter) if not is_mark(sign)]
    return "+".join(unicodedata.name(sign, sign).partition(" WITH ")[0] for sign in bare or letter)
