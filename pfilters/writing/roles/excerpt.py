"""The part of a text that is judged. Its fixed size makes a whole Bible look like the texts of training."""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Alphabet, Codes, recoded
from pfilters.core.arrays import Flags
from pfilters.core.text import Text
from pfilters.stats.sampling import running_codes

EXCERPT = 200_000  # signs and spaces
BLOCK = 2000
OCCURRENCES = 40  # of a rare sign, each with REACH codes on either side
REACH = 30
MOST_ADDED = 2000  # occurrences of all the rare signs together


def excerpt(text: Text) -> Text:
    """Evenly spread blocks, and the surroundings of the signs that they have too few of. Signs keep their numbers."""
    codes = running_codes(text, spaced=True) if text.has_counts() else text.codes
    if len(codes) > EXCERPT:
        blocks = np.arange(-(-len(codes) // BLOCK)) % -(-len(codes) // EXCERPT) == 0
        kept = np.repeat(blocks, BLOCK)[: len(codes)]
        is_rare = np.bincount(codes[kept] - GAP, minlength=len(text.letters) - GAP) < OCCURRENCES
        is_rare[:-GAP] = False
        places = np.flatnonzero(np.roll(is_rare, GAP)[codes])
        places = places[np.argsort(codes[places], kind="stable")]
        occurrence = np.arange(len(places)) - np.searchsorted(codes[places], codes[places])
        places = places[occurrence < OCCURRENCES][:MOST_ADDED]
        kept[(places[:, None] + np.arange(-REACH, REACH)).clip(0, len(codes) - 1)] = True
        codes = np.where(kept, codes, GAP)[kept | np.roll(kept, 1)]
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
    in_word = (codes != SPACE) & (codes != ROW_END)
    codes = codes[(codes != SPACE) | np.roll(in_word, 1)]
    codes = codes[(codes != SPACE) | (np.roll(codes, -1) != ROW_END)]
    return np.asarray(codes[(codes != ROW_END) | (np.roll(codes, 1) != ROW_END)], np.int32)
