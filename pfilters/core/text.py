"""A text as the methods see it: opaque letters, numbered from 0."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, ROW_END, SHIFT, SPACE, Alphabet, recoded
from pfilters.core.arrays import Counts, Flags, Indices, Integers, code_points, string_of
from pfilters.core.frame_counter import FrameCounter
from pfilters.core.frames import Frames
from pfilters.core.result import Column, Result
from pfilters.core.words import Vocabulary, WordList

_AT_ONCE = 100_000  # codes or words; a long text is worked through in parts that stay in the cache


@dataclass(frozen=True, repr=False, eq=False)
class Text(Result):
    """Rows of words in one flat array.

    Every row ends with ROW_END and holds something, and one SPACE stands between two words.
    Enciphering a text changes `letters` and nothing else. Every result about letters is in their order.
    """

    letters: Alphabet
    codes: NDArray[np.int32]
    row_counts: Counts  # how often each row occurs: 1, except in word lists

    @classmethod
    def from_codes(cls, letters: Sequence[str], codes: Integers, row_counts: Counts | None = None) -> Text:
        """Renumber the letters that occur in `codes` in the standard order."""
        if row_counts is None:
            row_counts = np.ones(np.count_nonzero(codes == ROW_END), np.int64)
        unordered = cls(Alphabet(letters), codes.astype(np.int32, copy=False), row_counts)
        counts = unordered.frames.letter_counts()
        first_seen = np.full(len(letters) - GAP, len(codes))
        for start in range(0, len(codes), _AT_ONCE):
            part = codes[start : start + _AT_ONCE]
            np.minimum.at(first_seen, part, np.arange(start, start + len(part)))
            if (first_seen[:GAP][counts > 0] < len(codes)).all():
                break
        order = unordered.frames.standard_order(first_seen)
        numbers = np.zeros(len(letters), np.int32)
        numbers[order] = np.arange(len(order))
        frames = unordered.frames.renumbered(order)
        text = cls(frames.letters, recoded(codes, numbers), row_counts)
        vars(text)["frames"] = frames  # they need not be counted again
        return text

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Iterable[str | None]]], counts: Sequence[int] | None = None) -> Text:
        """Build from rows of words of letters, as in `[["the", "cat"], [["ch", "a", None]]]`. None is a gap."""
        numbers: dict[str, int] = {}
        codes: list[int] = []
        for row in rows:
            for word in row:
                codes += [GAP if letter is None else numbers.setdefault(letter, len(numbers)) for letter in word]
                codes.append(SPACE)
            codes[-1] = ROW_END
        row_counts = None if counts is None else np.array(counts, np.int64)
        return cls.from_codes(list(numbers), np.array(codes, np.int32), row_counts)

    def has_counts(self) -> bool:
        return bool((self.row_counts != 1).any())

    def parts(self) -> Iterator[tuple[NDArray[np.int32], Counts | None]]:
        """The codes, a part at a time, with their weights if any row has a count."""
        has_counts, row = self.has_counts(), 0
        for start in range(0, len(self.codes), _AT_ONCE):
            codes, weights = self.codes[start : start + _AT_ONCE], None
            if has_counts:
                weights = row_weights(codes == ROW_END, self.row_counts[row:])
                row += int(np.count_nonzero(codes == ROW_END))
            yield codes, weights

    def letter_counts(self) -> Counts:
        counts = np.zeros(len(self.letters) - GAP, np.int64)
        for codes, weights in self.parts():
            np.add.at(counts, codes, 1 if weights is None else weights)
        return counts[:GAP]

    def word_spans(self) -> tuple[Indices, Indices]:
        """Where each word starts in `codes`, and where the SPACE or ROW_END after it stands."""
        ends = np.flatnonzero((self.codes == SPACE) | (self.codes == ROW_END))
        return np.concatenate(([0], ends + 1))[:-1], ends

    @cached_property
    def frames(self) -> Frames:
        counter = FrameCounter()
        for codes, weights in self.parts():
            counter.add((codes + SHIFT).astype(np.uint32), weights, len(self.letters))
        return counter.result(self.letters)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        starts, ends = self.word_spans()
        numbers: dict[str, int] = defaultdict(count().__next__)
        tokens = np.empty(len(starts), np.intp)
        for first in range(0, len(starts), _AT_ONCE):  # words are cut apart and looked up quickest as strings
            span = slice(first, first + _AT_ONCE)
            string = string_of(self.codes[starts[first] : ends[span][-1]] + SHIFT)
            space, row_end = chr(SPACE + SHIFT), chr(ROW_END + SHIFT)
            tokens[span] = list(map(numbers.__getitem__, string.replace(row_end, space).split(space)))
        rows = np.cumsum(self.codes[starts - 1] == ROW_END) - 1
        counts = np.zeros(len(numbers), np.int64)
        np.add.at(counts, tokens, self.row_counts[rows])
        order = np.argsort(-counts, kind="stable")
        codes = code_points("".join(numbers)).astype(np.int32) - SHIFT
        words = WordList(codes, np.fromiter(map(len, numbers), np.intp), counts).take(order)
        return Vocabulary(words.codes, words.lengths, words.counts, np.argsort(order)[tokens], rows)

    def rows(self) -> list[str]:
        """The cells of a text table's `text` column."""
        return self.letters.spell(self.codes).split("\n")[:-1]

    def to_table(self) -> dict[str, Column]:
        return {"text": self.rows(), "count": self.row_counts} if self.has_counts() else {"text": self.rows()}


def as_frames(text: Text | Frames) -> Frames:
    return text if isinstance(text, Frames) else text.frames


def row_weights(is_row_end: Flags, row_counts: Integers) -> Counts:
    """For each position in a text, how often its row occurs."""
    return np.asarray(row_counts[np.cumsum(is_row_end) - is_row_end], np.int64)
