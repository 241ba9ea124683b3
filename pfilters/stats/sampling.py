"""A text as one run of letters, SPACE and GAP, which is what n-gram models read, and samples of such a run."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Codes
from pfilters.core.arrays import Flags, Indices
from pfilters.core.text import Text

LISTED_WORDS = 500_000  # a word list's counts are scaled down to about this total
BLOCK = 100
LEAST_SAMPLED = 5
LONG_REPEAT = 10


def running_codes(text: Text, spaced: bool) -> Codes:
    """Lines run on, as in prose. A word list becomes its words in random order."""
    codes = text.codes
    if text.has_counts():
        scale = min(1.0, LISTED_WORDS / text.row_counts.sum(dtype=float))
        rows = np.split(codes, np.flatnonzero(codes == ROW_END)[:-1] + 1)
        repeated = np.repeat(np.arange(len(rows)), np.ceil(text.row_counts * scale).astype(int))
        codes = np.concatenate([rows[row] for row in np.random.default_rng(0).permutation(repeated)])
    if not spaced:
        return np.asarray(codes[(codes != SPACE) & (codes != ROW_END)])
    return np.insert(np.where(codes == ROW_END, SPACE, codes), 0, SPACE)


def sign_counts(stream: Codes, signs: int) -> Indices:
    return np.bincount(stream[stream >= 0], minlength=signs)


def word_starts(stream: Codes) -> Indices:
    """Where the stream parts into words, each with the space that ends it."""
    return np.flatnonzero(np.concatenate(([True], stream[:-1] == SPACE)))


def places_in_words(stream: Codes) -> Indices:
    starts = word_starts(stream)
    return np.arange(len(stream)) - np.repeat(starts, np.diff(starts, append=len(stream)))


def without_repeats(stream: Codes) -> Codes:
    """A gap takes the place of each long stretch that has occurred before, since it repeats under any key."""
    if len(stream) <= LONG_REPEAT:
        return stream
    repeated = np.ones(len(stream) - LONG_REPEAT + 1)
    repeated[np.unique(sliding_window_view(stream, LONG_REPEAT), axis=0, return_index=True)[1]] = 0
    keep = np.convolve(repeated, np.ones(LONG_REPEAT)) == 0
    keep[np.unique(stream, return_index=True)[1]] = True
    return _excerpts(stream, keep)


def sample_of(stream: Codes, size: int) -> Codes:
    """About `size` symbols in evenly spread blocks, plus the surroundings of the signs that those miss."""
    if len(stream) <= size:
        return stream
    keep = np.arange(len(stream)) // BLOCK % -(-len(stream) // size) == 0
    sampled = sign_counts(stream[keep], stream.max() + 1)
    for sign in np.flatnonzero(sampled < LEAST_SAMPLED):
        for place in np.flatnonzero(stream == sign)[:LEAST_SAMPLED]:
            keep[max(place - 12, 0) : place + 12] = True
    return _excerpts(stream, keep)


def _excerpts(stream: Codes, keep: Flags) -> Codes:
    first_dropped = ~keep & np.roll(keep, 1)
    return np.asarray(np.where(keep, stream, GAP)[keep | first_dropped])
