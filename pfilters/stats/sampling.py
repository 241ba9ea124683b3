"""A text as one run of letters, SPACE and GAP, which is what n-gram models read, and samples of such a run."""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Codes
from pfilters.core.arrays import Flags, Floats, Indices, Integers, places_in, starts_of
from pfilters.core.text import Text

LIST_SYMBOLS = 1_500_000  # about the most that a word list is spread over
LIST_GROWTH = 10  # and the most times its own size
HEAVIEST = 1 << 30  # a weight that sums cannot overflow with
LONG_REPEAT = 10  # symbols: a text seldom repeats so many by chance
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Weighted(NamedTuple):
    codes: Codes
    weights: Integers | None = None  # for each code; None if all weigh alike


def running_codes(text: Text, spaced: bool) -> Codes:
    """Lines run on, as in prose. Each stands once, whatever its count."""
    return _run_on(text.codes, None, spaced).codes


def weighted_codes(text: Text, spaced: bool, most: int = LIST_SYMBOLS) -> Weighted:
    """The same with the rows' counts as weights. Only their ratios matter: 1 is a rare word, or an average passage.

    A list does not say which words adjoin. So a common word's weight is shared among several random places.
    """
    counts = text.row_counts
    if counts.min() == counts.max():
        return _run_on(text.codes, None, spaced)
    lengths = np.diff(np.flatnonzero(text.codes == ROW_END), prepend=-1)
    is_list = np.count_nonzero(text.codes == SPACE) < len(counts)
    weights = (counts / (np.quantile(counts, 0.25) if is_list else counts.mean())).clip(1, HEAVIEST)
    rows = np.arange(len(counts))
    if is_list:
        places = np.ceil(weights * min(1, min(most, LIST_GROWTH * len(text.codes)) / (weights @ lengths)) - 1e-9)
        weights, rows = weights / places, np.random.default_rng(0).permutation(rows.repeat(places.astype(int)))
    codes = text.codes[starts_of(lengths)[rows].repeat(lengths[rows]) + places_in(lengths[rows])]
    return _run_on(codes, weights.round().astype(np.int32)[rows].repeat(lengths[rows]), spaced)


def _run_on(codes: Codes, weights: Integers | None, spaced: bool) -> Weighted:
    if spaced:
        codes = np.insert(np.where(codes == ROW_END, SPACE, codes), 0, SPACE)
        return Weighted(codes, None if weights is None else np.insert(weights, 0, 1))
    kept = (codes != SPACE) & (codes != ROW_END)
    return Weighted(codes[kept], None if weights is None else weights[kept])


def sign_counts(stream: Codes, signs: int) -> Indices:
    return np.bincount(stream[stream >= 0], minlength=signs)


def sign_totals(codes: Codes, values: Floats | Flags | Integers, signs: int) -> Floats:
    """For each sign, the sum of the values at its places."""
    return np.bincount(codes - GAP, values, signs - GAP)[-GAP:].astype(float)


def first_occurrences(codes: Codes, wanted: Flags, most: int) -> Indices:
    """Sign by sign, the first so many of the places that are wanted."""
    places = np.flatnonzero(wanted)
    places = places[np.argsort(codes[places], kind="stable")]
    return places[places_in(np.bincount(codes[places])) < most]


def word_starts(stream: Codes) -> Indices:
    """Where the stream parts into words, each with the space that ends it."""
    return np.flatnonzero(np.concatenate(([True], stream[:-1] == SPACE)))


def places_in_words(stream: Codes) -> Indices:
    starts = word_starts(stream)
    return np.arange(len(stream)) - np.repeat(starts, np.diff(starts, append=len(stream)))


def repeats(stream: Codes, length: int = LONG_REPEAT) -> Flags:
    """Which symbols lie in a stretch of this length that has occurred before."""
    if len(stream) <= length:
        return np.zeros(len(stream), bool)
    hashes = np.zeros(len(stream) - length + 1, np.uint64)
    for place in range(length):
        hashes = (hashes + (stream[place : place + len(hashes)] - GAP).astype(np.uint64)) * _HASH_FACTOR
        hashes ^= hashes >> np.uint64(32)
    repeated = np.ones(len(hashes))
    repeated[np.unique(hashes, return_index=True)[1]] = 0
    return np.asarray(np.convolve(repeated, np.ones(length)) > 0)


def without_repeats(stream: Codes) -> Codes:
    """A gap takes the place of each long stretch that has occurred before, since it repeats under any key."""
    keep = ~repeats(stream)
    keep[np.unique(stream, return_index=True)[1]] = True
    return excerpts(stream, keep)


def sample_of(
    stream: Codes, size: int, block: int = 100, least: int = 5, reach: int = 12, most_added: int | None = None
) -> Codes:
    """About `size` symbols in evenly spread blocks, plus the surroundings of the signs that those have too few of.

    Such a sign gets its first `least` occurrences, with `reach` symbols on either side, up to `most_added` in all.
    """
    if len(stream) <= size:
        return stream
    keep = np.repeat(np.arange(-(-len(stream) // block)) % -(-len(stream) // size) == 0, block)[: len(stream)]
    is_rare = np.append(sign_counts(stream[keep], stream.max() + 1) < least, np.zeros(-GAP, bool))
    places = first_occurrences(stream, is_rare[stream], least)[:most_added]
    keep[(places[:, None] + np.arange(-reach, reach)).clip(0, len(stream) - 1)] = True
    return excerpts(stream, keep)


def excerpts(stream: Codes, keep: Flags) -> Codes:
    """One gap takes the place of each stretch that is not kept."""
    first_dropped = ~keep & np.roll(keep, 1)
    return np.asarray(np.where(keep, stream, GAP)[keep | first_dropped])
