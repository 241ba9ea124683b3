"""A text's distinct words, for the methods that compare spellings."""

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.arrays import Indices
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList

LONGEST_WORD = 40
MOST_RATIO = 10_000  # of a count to the least one


def word_codes(words: WordList) -> Codes:
    """The words, each between spaces, parted by gaps."""
    marks = np.tile(np.array([SPACE, GAP, SPACE], np.int32), len(words))
    return np.insert(np.insert(words.codes, (words.starts + words.lengths).repeat(3), marks), 0, SPACE)[:-1]


def damped_counts(words: WordList) -> Indices:
    """Related languages share spellings more than frequencies, so counts give way to their roots."""
    return np.asarray(np.ceil(np.sqrt((words.counts / words.counts.min()).clip(max=MOST_RATIO))), np.intp)


def whole_words(text: Text) -> WordList:
    """Words with a gap in them, or of more than LONGEST_WORD letters, are left out."""
    kept = (text.vocabulary.lengths <= LONGEST_WORD) & ~text.vocabulary.has_gap()
    if not kept.any():
        raise InputError(f"a text has no whole word of up to {LONGEST_WORD} letters; put spaces between its words")
    return text.vocabulary.take(kept)
