"""Running words as the methods of syntax see them: numbers in arrays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, Word
from pfilters.core.arrays import Indices, dense_ranks, distinct, numbered, places_in, starts_of
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary

ARCS_AT_ONCE = 60_000
PADDING = -1  # the place of no word


def numbered_spellings(spellings: Iterable[Word]) -> Indices:
    """The same for words or their parts. What is unreadable is never the same as anything else."""
    return numbered(place if GAP in spelling else spelling for place, spelling in enumerate(spellings))


def distinct_words(text: Text) -> Vocabulary:
    """The vocabulary, in which every occurrence of a word with a gap is a word of its own."""
    vocabulary = text.vocabulary
    damaged = vocabulary.has_gap()
    places, whole = np.flatnonzero(damaged[vocabulary.tokens]), np.flatnonzero(~damaged)
    words = vocabulary.take(np.append(whole, vocabulary.tokens[places]))
    tokens = (np.cumsum(~damaged) - 1)[vocabulary.tokens]
    tokens[places] = np.arange(len(whole), len(words))
    counts = np.append(vocabulary.counts[whole], text.row_counts[vocabulary.rows[places]])
    return Vocabulary(words.codes, words.lengths, counts, tokens, vocabulary.rows)


def with_edges(words: Indices, rows: Indices) -> Indices:
    """The running words with one more, the next number, before, between and after the sentences."""
    running = np.full(len(words) + rows[-1] + 2, words.max() + 1)
    running[np.arange(len(words)) + rows + 1] = words
    return running


class Sentences(NamedTuple):
    """Each array but `lengths` has an entry for every running word."""

    words: Indices
    classes: Indices
    endings: Indices  # the last two letters
    last_letters: Indices
    letters: Indices  # how many
    lengths: Indices  # of the sentences

    @classmethod
    def of(cls, text: Text, classes: Iterable[Hashable]) -> Sentences:
        words = distinct_words(text)
        endings, last = (numbered_spellings(word[-n:] for word in words.words)[words.tokens] for n in (2, 1))
        return cls(words.tokens, numbered(classes), endings, last, words.lengths[words.tokens], np.bincount(words.rows))

    def starts(self) -> Indices:
        return starts_of(self.lengths)

    def positions(self) -> Indices:
        """For each word, how many stand before it in its sentence."""
        return places_in(self.lengths)

    def part(self, first: int, stop: int) -> Sentences:
        """These sentences, as a text of their own."""
        span = slice(self.lengths[:first].sum(), self.lengths[:stop].sum())
        words, classes, endings, last_letters = (dense_ranks(array[span]) for array in self[:4])
        return Sentences(words, classes, endings, last_letters, self.letters[span], self.lengths[first:stop])

    def pairs(self, reach: int | None = None) -> tuple[Indices, Indices]:
        """The places of every two words of one sentence, at most so far apart: the earlier, and the later."""
        following = (np.repeat(self.lengths, self.lengths) - 1 - self.positions()).clip(0, reach)
        earlier = np.repeat(np.arange(len(self.words)), following)
        return earlier, earlier + 1 + places_in(following)

    def batches(self) -> Iterator[Indices]:
        """The places of the words, as [sentence, word], for sentences of about one length at a time."""
        starts, kinds = self.starts(), (np.log(self.lengths + 4) * 6).astype(int)
        for kind in distinct(kinds):
            chosen = np.flatnonzero(kinds == kind)
            positions = np.arange(self.lengths[chosen].max())
            places = np.where(positions < self.lengths[chosen, None], starts[chosen, None] + positions, PADDING)
            yield from np.array_split(places, min(len(places), 1 + places.size * len(positions) // ARCS_AT_ONCE))
