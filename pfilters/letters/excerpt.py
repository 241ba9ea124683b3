"""The part of a text that `vowels` and `script-type` judge: distinct words of the main script, up to a fixed size.

Taking each word once makes a formula that is repeated a thousand times one piece of evidence. The fixed size makes
a whole Bible look like the texts that the model was trained on.
"""

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes, hidden
from pfilters.core.arrays import Flags, places_in
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.stats.sampling import excerpts

EXCERPT = 15_000  # letters and spaces
MOST_CODES = 2_000_000  # how far rare letters are sought
OCCURRENCES = 40  # of a rare letter, each with REACH codes on either side
REACH = 8


def distinct_words(text: Text, left_out: Flags) -> Codes:
    """Each word with a SPACE after it. The letters that are left out become gaps, and words of nothing else go.

    The words come as a reader would first meet them if the text were shuffled, so any first part is a fair sample.
    """
    if not text.letters:
        raise InputError("the text has no readable letters; see normalize --inventory")
    words = WordList(hidden(text.vocabulary.codes, left_out), text.vocabulary.lengths, text.vocabulary.counts)
    if left_out.any():
        words = words.take(words.holding(words.codes >= 0))
    waits = np.random.default_rng(0).exponential(size=len(words)) / words.counts
    order = np.argsort(waits)
    enough = np.searchsorted(np.cumsum(words.lengths[order]), MOST_CODES) + 1
    codes = words.take(order[:enough]).joined()[:MOST_CODES].astype(np.intp)
    return _only(codes, np.ones(len(codes), bool))


def excerpt(words: Codes) -> Codes:
    return _only(words, np.arange(len(words)) < EXCERPT)


def excerpt_with_rare_letters(words: Codes) -> Codes:
    """The excerpt, and the surroundings of letters that it has too few of."""
    if len(words) <= EXCERPT:
        return words
    order = np.argsort((words - GAP).astype(np.uint16), kind="stable")  # a radix sort
    occurrence = np.empty(len(words), np.intp)
    occurrence[order] = places_in(np.bincount(words - GAP))
    is_wanted = (words >= 0) & (occurrence < OCCURRENCES)
    is_near = np.convolve(is_wanted, np.ones(2 * REACH + 1))[REACH:-REACH] > 0
    return _only(words, is_near | (np.arange(len(words)) < EXCERPT))


def _only(words: Codes, kept: Flags) -> Codes:
    """Put one GAP for each stretch that is not kept."""
    codes = excerpts(words, kept)
    return codes if codes[-1] == SPACE else np.append(codes, [GAP, SPACE])
