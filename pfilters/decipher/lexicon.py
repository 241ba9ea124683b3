"""A text's distinct words, for the methods that compare spellings."""

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList

LONGEST_WORD = 40


def damped_codes(words: WordList, damping: float = 0.5) -> Codes:
    """The words, parted by gaps. Counts are damped: related languages share spellings more than frequencies."""
    repeats = np.ceil((words.counts / words.counts.min()).clip(max=10_000) ** damping).astype(int)
    runs = ((SPACE, *word, SPACE, GAP) * times for word, times in zip(words.words, repeats.tolist(), strict=True))
    return np.array([code for run in runs for code in run], np.int32)


def whole_words(text: Text) -> WordList:
    """WordList with a gap in them, or of more than LONGEST_WORD letters, are left out."""
    kept = (text.vocabulary.lengths <= LONGEST_WORD) & ~text.vocabulary.has_gap()
    if not kept.any():
        raise InputError(f"a text has no whole word of up to {LONGEST_WORD} letters; put spaces between its words")
    return text.vocabulary.take(kept)
