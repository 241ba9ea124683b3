"""Finding the strings that occur more than once."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Counts, Floats
from pfilters.core.words import WordList


def repeated_strings(words: WordList, weights: Counts) -> Iterator[tuple[NDArray[np.int32], Floats]]:
    """For lengths 1, 2, 3...: the number of the string that starts at each place, and each number's count.

    Number 0, with a count of 1, stands for any string that occurs once or runs into an edge or a gap.
    """
    room, alphabet_size = words.room(), np.int64(words.codes.max() + 1)
    starts = np.arange(len(words.codes))
    numbers = np.zeros(len(room), np.int32)
    for length in count(1):
        starts = starts[room[starts] >= length]
        # A string is a shorter string and one more letter.
        _, kinds = np.unique(numbers[starts] * alphabet_size + words.codes[starts + length - 1], return_inverse=True)
        counts = np.bincount(kinds, weights[starts])
        repeated = counts > 1
        kept = repeated[kinds]
        starts = starts[kept]
        numbers = np.zeros(len(room), np.int32)
        numbers[starts] = np.cumsum(repeated)[kinds[kept]]
        yield numbers, np.append(1.0, counts[repeated])
