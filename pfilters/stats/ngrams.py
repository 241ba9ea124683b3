"""N-grams of any length, each packed into one number."""

from typing import Any

import numpy as np

from pfilters.core.alphabet import GAP, Codes
from pfilters.core.arrays import Counts, Integers, run_starts, sum_by_key
from pfilters.core.words import WordList

_AT_ONCE = 1 << 18  # codes, so that a long text needs no large temporary arrays


def ngram_numbers(symbols: Integers, length: int, base: int, padding: int, dtype: type[np.integer[Any]]) -> Integers:
    """The `length` symbols that end at each place of the last axis, as digits. `padding` precedes the text."""
    padded = np.concatenate((np.full((*symbols.shape[:-1], length), padding, symbols.dtype), symbols), axis=-1)
    numbers = np.zeros(symbols.shape, dtype)
    for start in range(1, length + 1):
        numbers *= base
        numbers += padded[..., start : start + symbols.shape[-1]]
    return numbers


def count_ngrams(
    symbols: Integers, length: int, base: int, padding: int, weights: Integers | None = None
) -> tuple[Integers, Counts]:
    """The distinct n-grams' numbers in order, and their counts. An n-gram has the weight of its last symbol."""
    numbers = ngram_numbers(symbols, length, base, padding, np.int64)
    if weights is not None:
        return sum_by_key(numbers, weights)
    numbers.sort()
    starts = run_starts(numbers)
    return numbers[starts], np.diff(starts, append=len(numbers))


def distinct_ngrams(codes: Codes, length: int, weights: Counts | None = None) -> WordList:
    """The n-grams without a gap, of any length in any alphabet. `weights` are those of each one's last code."""
    base, size = int(codes.max(initial=0)) + 1 - GAP, max(len(codes) - length + 1, 0)
    numbers: Integers = np.zeros(size, np.int32 if base**length < 2**31 else np.int64)
    span = 1
    for start in range(length):
        if span * base >= 2**62:
            numbers, span = np.unique(numbers, return_inverse=True)[1], size
        numbers *= base
        numbers += codes[start : start + size]
        numbers -= GAP
        span *= base
    if span > max(size, 1 << 16):
        numbers, span = np.unique(numbers, return_inverse=True)[1], size
    counts, example = np.zeros(span, np.int64), np.zeros(span, np.intp)
    for start in range(0, size, _AT_ONCE):
        some = numbers[start : start + _AT_ONCE].astype(np.intp)
        np.add.at(counts, some, 1 if weights is None else weights[start + length - 1 :][: len(some)])
        example[some] = np.arange(start, start + len(some))
    found = np.flatnonzero(counts)
    ngrams = codes[example[found, None] + np.arange(length)].astype(np.int32)
    whole = (ngrams != GAP).all(axis=1)
    return WordList(ngrams[whole].ravel(), np.full(whole.sum(), length), counts[found[whole]])
