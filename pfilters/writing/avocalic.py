"""Algorithm 3 of Thaine & Penn (2019), section 4.2: abjad or alphabet, by the words without a vowel.

The paper's figures are distinct words per 100 running words, in texts of about 5,000 words.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, hidden
from pfilters.core.arrays import Flags
from pfilters.core.errors import InputError
from pfilters.core.result import Record
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.stats.spacing import is_spaced
from pfilters.writing.assumptions import Classes, is_neither, vowels_and_consonants

BOUNDARY = 1.0
WINDOW_WORDS = 5000
# In a short text a few misjudged letters lift an alphabet's rate, so only a high one means an abjad.
SHORT_WORDS, SHORT_BOUNDARY = 1000, 10.0
FEWEST_WORDS = 200


@dataclass(frozen=True, repr=False)
class Avocalic(Record):
    """Rates are per 100 running words."""

    verdict: str
    no_vowel_types: float
    no_consonant_types: float
    no_vowel_tokens: float
    no_consonant_tokens: float
    window_rate: float  # the figure that is judged
    words: int


class CountedWords(NamedTuple):
    """The distinct words that hold only vowels and consonants: no gap, and no stray or ambiguous letter."""

    words: WordList
    no_vowel: Flags
    no_consonant: Flags


def counted_words(text: Text, classes: Classes | None = None, paper: bool = False) -> CountedWords:
    is_vowel, is_consonant = vowels_and_consonants(text.frames, classes, paper)
    words = text.vocabulary.take(
        ~text.vocabulary.holding(hidden(text.vocabulary.codes, ~is_vowel & ~is_consonant) == GAP)
    )
    return CountedWords(words, ~words.holding(is_vowel[words.codes]), ~words.holding(is_consonant[words.codes]))


def avocalic(text: Text, classes: Classes | None = None, paper: bool = False) -> Avocalic:
    """Tell an abjad from an alphabet by the words of a `Text` that lack a vowel. Returns the `verdict` and the rates.

    `classes` is a split, or a class for each letter; the default is `svd_split`.
    With `paper`, the whole text's rate is held against the boundary, whatever its length.

    >>> text = pf.normalize(pf.sample())
    >>> pf.avocalic(text, pf.find_vowels(text)).verdict
    'alphabet'
    """
    try:
        words, no_vowel, no_consonant = counted_words(text, classes, paper)
        counts = words.counts
    except InputError:
        if classes is not None or paper:
            raise
        counts = np.zeros(0, np.int64)  # too little text to split the letters
    total = int(counts.sum())
    if not total:
        return Avocalic("undetermined", np.nan, np.nan, np.nan, np.nan, np.nan, int(text.vocabulary.counts.sum()))
    # The probability that a word is in a window drawn at random. Unlike a run of words, it serves word lists too.
    window = total if paper else min(total, WINDOW_WORDS)
    in_window = 1 - (1 - window / total) ** counts
    rate = float(100 * max(in_window[no_vowel].sum(), in_window[no_consonant].sum()) / window)
    verdict = "abjad" if rate > BOUNDARY else "alphabet"
    unclear = total < FEWEST_WORDS or total < SHORT_WORDS and BOUNDARY < rate < SHORT_BOUNDARY
    if not paper and (unclear or not is_spaced(text) or is_neither(text.frames)):
        verdict = "undetermined"
    types_v, types_c, tokens_v, tokens_c = (
        100 * int(number.sum()) / total for number in (no_vowel, no_consonant, counts[no_vowel], counts[no_consonant])
    )
    return Avocalic(verdict, types_v, types_c, tokens_v, tokens_c, rate, total)
