"""The part of a text that is judged. Its fixed size makes a whole Bible look like the texts of training."""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import ROW_END, SPACE, Alphabet, Codes, recoded, without_empty_words
from pfilters.core.arrays import Flags
from pfilters.core.text import Text
from pfilters.stats.sampling import running_codes, sample_of

EXCERPT = 200_000  # signs and spaces
BLOCK = 2000
OCCURRENCES = 40  # of a rare sign, each with REACH codes on either side
REACH = 30
MOST_ADDED = 2000  # occurrences of all the rare signs together


def excerpt(text: Text) -> Text:
    """Evenly spread blocks, and the surroundings of the signs that they have too few of. Signs keep their numbers."""
    codes = running_codes(text, spaced=True) if text.has_counts() else text.codes
    codes = sample_of(codes, EXCERPT, BLOCK, OCCURRENCES, REACH, MOST_ADDED)
    return _running(text.letters, codes)


def with_spaces_for(text: Text, unwanted: Flags) -> Text:
    """Signs keep their numbers."""
    if not unwanted.any():
        return text
    return _running(text.letters, recoded(text.codes, np.where(unwanted, SPACE, np.arange(len(unwanted)))))


def _running(letters: Alphabet, codes: Codes) -> Text:
    codes = tidied(np.append(codes, np.int32(ROW_END)))
    return Text(letters, codes, np.ones(np.count_nonzero(codes == ROW_END), np.int64))


def tidied(codes: Codes) -> NDArray[np.int32]:
    """Rows without empty words, and no empty rows, such as are left where signs have become spaces."""
    codes = without_empty_words(codes)
    return np.asarray(codes[(codes != ROW_END) | (np.roll(codes, 1) != ROW_END)], np.int32)
