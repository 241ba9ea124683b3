"""N-grams of any length, each packed into one number."""

from typing import Any

import numpy as np

from pfilters.core.arrays import Counts, Integers, run_starts


def ngram_numbers(symbols: Integers, length: int, base: int, padding: int, dtype: type[np.integer[Any]]) -> Integers:
    """The `length` symbols that end at each place of the last axis, as digits. `padding` precedes the text."""
    padded = np.concatenate((np.full((*symbols.shape[:-1], length), padding, symbols.dtype), symbols), axis=-1)
    numbers = np.zeros(symbols.shape, dtype)
    for start in range(1, length + 1):
        numbers *= base
        numbers += padded[..., start : start + symbols.shape[-1]]
    return numbers


def count_ngrams(symbols: Integers, length: int, base: int, padding: int) -> tuple[Integers, Counts]:
    """The distinct n-grams' numbers in order, and their counts."""
    numbers = ngram_numbers(symbols, length, base, padding, np.int64)
    numbers.sort()
    starts = run_starts(numbers)
    return numbers[starts], np.diff(starts, append=len(numbers))
