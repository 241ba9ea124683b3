"""A letter n-gram model of the known language, laid out so that many keys can be scored at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import Codes
from pfilters.models.smoothing import Discounting
from pfilters.stats.ngrams import count_ngrams, ngram_numbers

Keys = NDArray[np.int32]  # the last axis gives each sign's letter
Scores = NDArray[np.float64]  # natural logs

MOST_CELLS = 1 << 25  # of either table: 128 MB
CELLS_PER_SYMBOL = 100  # a short text cannot fill a large table
SMOOTHING = Discounting(discount=0.9, novelty=2.0)


class ExtraSymbols(NamedTuple):
    """What a model reads besides the known letters."""

    other: int  # any letter that the known text lacks
    space: int
    blank: int  # a gap, or a sign that has no letter yet

    @classmethod
    def after(cls, letters: int) -> ExtraSymbols:
        return cls(letters, letters + 1, letters + 2)


class LetterModel:
    """Interpolated absolute discounting, at the highest order up to `order` that fits in memory.

    A blank costs nothing and hides what stands before it, so a partial key is scored just as a full one is.
    """

    def __init__(self, stream: Codes, letters: int, order: int) -> None:
        self.other, self.space, self.blank = ExtraSymbols.after(letters)
        self.size = size = letters + 3
        while order > 2 and size ** (order - 1) > min(MOST_CELLS, CELLS_PER_SYMBOL * len(stream)):
            order -= 1
        symbols = self.spell(np.arange(letters, dtype=np.int32), stream)
        grams, counts = count_ngrams(symbols, order, size, self.blank)

        rows = np.full((1, size), 1 / (size - 1), np.float32)
        row_of = np.zeros(1, np.int32)
        held_out = np.full(len(grams), 1 / (size - 1))
        readable = np.ones(len(grams), bool)
        self.usual_scores: list[float] = []  # by order: the mean score of a known letter, itself left out
        for length in range(order):
            readable &= grams // size**length % size != self.blank
            contexts, context = np.unique(grams[readable] // size % size**length, return_inverse=True)
            if (len(rows) + len(contexts)) * size > MOST_CELLS:
                break
            cells = context * size + grams[readable] % size
            seen = np.bincount(cells, counts[readable], len(contexts) * size).astype(np.float32).reshape(-1, size)
            total, types = seen.sum(1), np.count_nonzero(seen, axis=1).astype(np.float32)
            shorter = rows[row_of[contexts % len(row_of)]]
            row_of = np.tile(row_of, size if length else 1)
            row_of[contexts] = len(rows) + np.arange(len(contexts))
            rows = np.concatenate((rows, SMOOTHING.interpolate(seen, total[:, None], types[:, None], shorter)))

            others = seen.ravel()[cells] - 1
            other_types = np.maximum(types[context] - (others == 0), 1)
            held_out[readable] = SMOOTHING.interpolate(
                others, np.maximum(total[context] - 1, SMOOTHING.discount), other_types, held_out[readable]
            )
            self.usual_scores.append(np.average(np.log(held_out), weights=counts * (grams % size != self.blank)))

        self.order = len(self.usual_scores)
        self.row_of = row_of * np.int32(size)  # from a context, as a number in base `size`, to its place in `table`
        rows[:, self.blank] = 1
        self.table = np.log(rows).ravel()
        self.letter_scores = self.table[size : 2 * size]

    def spell(self, keys: Keys, stream: Codes) -> NDArray[np.int32]:
        """The symbols that each key makes of the stream."""
        marks = np.broadcast_to(np.array([self.blank, self.space, self.space], np.int32), (*keys.shape[:-1], 3))
        return np.concatenate((keys, marks), axis=-1)[..., stream]  # the negative codes index the marks

    def score(self, symbols: NDArray[np.int32]) -> NDArray[np.float32]:
        """The log probability of each symbol after those before it, along the last axis."""
        contexts = np.roll(ngram_numbers(symbols, self.order - 1, self.size, self.blank, np.int32), 1, axis=-1)
        contexts[..., 0] = len(self.row_of) - 1
        return self.table[self.row_of[contexts] + symbols]
