"""A letter n-gram model of the known language, laid out so that many keys can be scored at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.arrays import Counts, Floats, Integers, run_starts, sum_by_key
from pfilters.models.smoothing import Discounting
from pfilters.stats.ngrams import count_ngrams

Keys = NDArray[np.int32]  # the last axis gives each sign's letter
Scores = NDArray[np.float64]  # natural logs

MOST_CELLS = 1 << 25  # of the table of probabilities: 128 MB
MOST_CONTEXTS = 1 << 22  # that can be looked up in one step
CONTEXTS_PER_SYMBOL = 4  # a short text cannot fill a large table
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

    def __init__(self, stream: Codes, letters: int, order: int, weights: Integers | None = None) -> None:
        self.other, self.space, self.blank = ExtraSymbols.after(letters)
        self.size = size = letters + 3
        self.has_spaces = bool(SPACE in stream)
        while order > 2 and size ** (order - 2) > min(MOST_CONTEXTS, CONTEXTS_PER_SYMBOL * len(stream)):
            order -= 1
        grams, counts = count_ngrams(
            self.spell(np.arange(letters, dtype=np.int32), stream), order, size, self.blank, weights
        )

        # A context is found in two steps, which keeps the index small: by its recent symbols, then by its oldest.
        self.by_recent, self.by_oldest = np.zeros(1, np.int32), np.zeros(size, np.int32)
        rows = np.full((1, size), 1 / (size - 1), np.float32)
        held_out: Floats = np.full(len(grams), 1 / (size - 1))
        readable = np.ones(len(grams), bool)
        self.usual_scores: list[float] = []  # by order: the mean score of a known letter, itself left out
        for length in range(order):
            readable &= grams // size**length % size != self.blank
            ending = grams[readable] % size ** (length + 1)
            seen = _Followers.of(*sum_by_key(ending, counts[readable]), size)
            if (len(rows) + len(seen.contexts)) * size > MOST_CELLS:
                break
            rows = np.concatenate((rows, seen.smoothed(rows[self._add_contexts(seen.contexts, length, len(rows))])))
            held_out[readable] = seen.held_out(ending, held_out[readable])
            self.usual_scores.append(np.average(np.log(held_out), weights=counts * (grams % size != self.blank)))

        self.order = len(self.usual_scores)
        rows[:, self.blank] = 1
        self.table = np.log(rows, out=rows).ravel()
        self.letter_scores = self.table[size : 2 * size]

    def _add_contexts(self, contexts: Integers, length: int, first_row: int) -> Integers:
        """Give the next rows to these contexts. Returns the rows that they back off to."""
        size, starts = self.size, (first_row + np.arange(len(contexts))) * self.size
        if length == 0:
            self.by_oldest[:] = starts
            return np.zeros(1, np.intp)
        self.by_recent = self.by_oldest[
            self.by_recent + np.arange(size if length > 1 else 1, dtype=np.int32)[:, None]
        ].ravel()
        self.by_oldest = np.repeat(np.arange(first_row, dtype=np.int32) * size, size)
        oldest, recent = np.divmod(contexts, len(self.by_recent))
        self.by_oldest[self.by_recent[recent] + oldest] = starts
        return np.asarray(self.by_recent[recent] // size)

    def lookup(self, oldest: Integers, recent: Integers, symbols: Integers) -> NDArray[np.float32]:
        """The log probability of each symbol after its context, whose recent part is a number in base `size`."""
        cells = self.by_recent.take(recent)
        cells += oldest
        cells = self.by_oldest.take(cells)
        cells += symbols
        return self.table.take(cells)

    def spell(self, keys: Keys, stream: Codes) -> NDArray[np.int32]:
        """The symbols that each key makes of the stream."""
        marked = np.empty((*keys.shape[:-1], keys.shape[-1] + 3), np.int32)
        marked[..., :-3], marked[..., -3:] = keys, (self.blank, self.space, self.space)
        return marked.take(stream, axis=-1)  # the negative codes index the marks

    def score(self, symbols: NDArray[np.int32], start: int = 0) -> NDArray[np.float32]:
        """The log probability of each symbol from `start` on, after those before it along the last axis."""
        blanks = np.full((*symbols.shape[:-1], self.order - 1), self.blank, np.int32)
        padded, length = np.concatenate((blanks, symbols), axis=-1)[..., start:], symbols.shape[-1] - start
        recent = np.zeros((*symbols.shape[:-1], length), np.int32)
        for place in range(1, self.order - 1):
            recent *= self.size
            recent += padded[..., place : place + length]
        return self.lookup(padded[..., :length], recent, symbols[..., start:])

    def joint_scores(self, length: int) -> NDArray[np.float32]:
        """The log probability of every string of this length, with an axis for each place."""
        scores, contexts = np.zeros(1, np.float32), len(self.by_recent) * self.size
        for place in range(length):  # the highest numbers are those of the contexts that begin with blanks
            oldest, recent = np.divmod(np.arange(contexts - self.size**place, contexts), len(self.by_recent))
            rows = self.by_oldest[self.by_recent[recent] + oldest] // self.size
            scores = (scores[:, None] + self.table.reshape(-1, self.size)[rows]).ravel()
        return scores.reshape((self.size,) * length)


class _Followers(NamedTuple):
    """The n-grams of one length, grouped by their contexts."""

    grams: Integers
    counts: Counts
    context: Integers  # of each n-gram, as a place in the next three
    contexts: Integers
    totals: Counts
    types: Integers

    @classmethod
    def of(cls, grams: Integers, counts: Counts, size: int) -> _Followers:
        starts = run_starts(grams // size)
        types = np.diff(starts, append=len(grams))
        context = np.arange(len(starts)).repeat(types)
        return cls(grams, counts, context, grams[starts] // size, np.add.reduceat(counts, starts), types)

    def smoothed(self, shorter: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each context's distribution, made in place from that of its shorter context."""
        shorter *= SMOOTHING.backoff(self.totals, self.types)[:, None]
        kept = SMOOTHING.kept(self.counts, self.totals[self.context], self.types[self.context])
        shorter[self.context, self.grams % shorter.shape[1]] += kept
        return shorter

    def held_out(self, grams: Integers, shorter: Floats) -> Floats:
        """The probability that each n-gram would have, had it been seen once less."""
        places = np.searchsorted(self.grams, grams)
        others, context = self.counts[places] - 1, self.context[places]
        total = np.maximum(self.totals[context] - 1, SMOOTHING.discount)
        return SMOOTHING.interpolate(others, total, np.maximum(self.types[context] - (others == 0), 1), shorter)
