"""Two rough ways to sort the letters, from the extreme eigenvectors of their adjacency matrix."""

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Floats
from pfilters.core.words import WordList
from pfilters.stats.pairs import bigrams

STEPS = 40
FARTHEST = 1.5  # standard deviations; unchecked, the letters of a few foreign words would take over


def letter_eigenvector(words: WordList, alternating: bool) -> Floats:
    """For each letter of the words, a number that tends to differ from its neighbours' or, if not, to agree.

    The first is high for vowels in an alphabet. The second parts word signs from sound signs in a mixed script.
    """
    pairs = bigrams(words.joined()).either_order()
    letter, neighbour, counts = pairs.where(pairs.first != pairs.second)
    size = int(words.codes.max(initial=0)) + 1 - GAP  # the last entries, for the negative codes, stay 0
    totals = np.bincount(letter, counts, size)
    shares = totals / max(totals.sum(), 1)
    commonness = np.log1p(totals)
    vector = commonness
    for _ in range(STEPS):  # power iteration, which stays quick with thousands of letters
        around = np.bincount(letter, counts * vector[neighbour], size) / (totals + 2)
        vector = vector - around if alternating else vector + around
        vector = (vector - shares @ vector) * (totals > 0)
        vector = (vector / (np.sqrt(shares @ vector**2) + 1e-9)).clip(-FARTHEST, FARTHEST)
    # An eigenvector has no sign of its own, so the side with the commoner letters is made positive.
    return np.asarray(np.copysign(1, shares @ (vector * commonness)) * vector[words.codes], np.float32)
