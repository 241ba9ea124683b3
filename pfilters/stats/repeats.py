"""Finding the strings that occur more than once."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, Codes
from pfilters.core.arrays import Counts, Floats, dense_ranks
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
        kinds = dense_ranks(numbers[starts] * alphabet_size + words.codes[starts + length - 1])
        counts = np.bincount(kinds, weights[starts])
        repeated = counts > 1
        kept = repeated[kinds]
        starts = starts[kept]
        numbers = np.zeros(len(room), np.int32)
        numbers[starts] = np.cumsum(repeated)[kinds[kept]]
        yield numbers, np.append(1.0, counts[repeated])


def longest_repeats(units: Codes) -> Iterator[tuple[int, list[int]]]:
    """The length and the starts of each repeated run of two units or more, longest first. GAP matches nothing.

    Occurrences do not overlap, and a run that lies wholly inside longer ones is left out. The suffixes are sorted by
    prefix doubling (Manber & Myers 1993), so that those that begin alike are neighbours.
    """
    size = len(units)
    units = np.append(np.where(units == GAP, units.max(initial=0) + 1 + np.arange(size), units), GAP)
    ranks = [np.unique(units, return_inverse=True)[1].astype(np.int32)]  # of the prefixes of 1, 2, 4... units
    while ranks[-1].max() < size:
        later = np.roll(ranks[-1], -(1 << len(ranks) - 1))
        ranks.append(np.unique(ranks[-1] * np.int64(size + 1) + later, return_inverse=True)[1].astype(np.int32))
    suffixes = np.argsort(ranks[-1])
    first, second, shared = suffixes[:-1], suffixes[1:], np.zeros(size, np.intp)
    for level in reversed(range(len(ranks))):
        shared += (ranks[level][first + shared] == ranks[level][second + shared]).astype(np.intp) << level
    lengths = np.minimum(shared, abs(first - second)) * (units[first - 1] != units[second - 1])
    covered = np.zeros(size, bool)
    for pair in np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths > 1)].tolist():
        length, low, high = int(lengths[pair]), pair, pair
        if all(covered[start : start + length].all() for start in (first[pair], second[pair])):
            continue
        while low > 0 and shared[low - 1] >= length:
            low -= 1
        while high < size and shared[high] >= length:
            high += 1
        starts: list[int] = []
        for start in np.sort(suffixes[low : high + 1]).tolist():
            if not starts or start >= starts[-1] + length:
                starts.append(start)
                covered[start : start + length] = True
        yield length, starts
