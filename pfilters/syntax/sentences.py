"""Running words as the methods of syntax see them: numbers in arrays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, Word
from pfilters.core.arrays import Indices, numbered, places_in, starts_of
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary

ARCS_AT_ONCE = 100_000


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


class Sentences(NamedTuple):
    """Each array but `lengths` has an entry for every running word."""

    words: Indices
    classes: Indices
    endings: Indices  # the last two letters
    letters: Indices  # how many
    lengths: Indices  # of the sentences

    @classmethod
    def of(cls, text: Text, classes: Iterable[Hashable]) -> Sentences:
        words = distinct_words(text)
        endings = numbered_spellings(word[-2:] for word in words.words)[words.tokens]
        return cls(words.tokens, numbered(classes), endings, words.lengths[words.tokens], np.bincount(words.rows))

    def starts(self) -> Indices:
        return starts_of(self.lengths)

    def positions(self) -> Indices:
        """For each word, how many stand before it in its sentence."""
        return places_in(self.lengths)

    def mirrored(self) -> Sentences:
        return Sentences(*(array[::-1] for array in self))

    def part(self, first: int, stop: int) -> Sentences:
        """These sentences, as a text of their own."""
        span = slice(self.lengths[:first].sum(), self.lengths[:stop].sum())
        words, classes, endings = (numbered(array[span].tolist()) for array in self[:3])
        return Sentences(words, classes, endings, self.letters[span], self.lengths[first:stop])

    def pairs(self, reach: int | None = None) -> tuple[Indices, Indices]:
        """The places of every two words of one sentence, at most so far apart: the earlier, and the later."""
        following = (np.repeat(self.lengths, self.lengths) - 1 - self.positions()).clip(0, reach)
        earlier = np.repeat(np.arange(len(self.words)), following)
        return earlier, earlier + 1 + places_in(following)

    def batches(self) -> Iterator[Indices]:
        """The places of the words, as [sentence, word], for some sentences of one length at a time."""
        starts = self.starts()
        for length in np.unique(self.lengths).tolist():
            places = starts[self.lengths == length, None] + np.arange(length)
            yield from np.array_split(places, min(len(places), 1 + places.size * length // ARCS_AT_ONCE))
