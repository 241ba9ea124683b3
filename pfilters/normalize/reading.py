"""From the plain text of a source to the rows of a text table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Integers
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.formats.blocks import Block, batched
from pfilters.formats.signs.spacing import BLANK, NEWLINE, reversed_rows, tidy
from pfilters.formats.text_table import joined_text
from pfilters.normalize.rules import Rules
from pfilters.normalize.sources import Passage, Reader

Part = tuple[Integers, Sequence[int] | None]  # symbols and, for a word list, the count of each line


class Rows(NamedTuple):
    text: str  # cells of the `text` column, each ending in LF; the last may go on in the next Rows
    counts: Sequence[int] | None  # for word lists


def read_parts(passage: Passage, convert: Callable[[Iterable[Block]], Iterator[Integers]]) -> Iterator[Part]:
    """A passage, converted a part at a time."""
    if passage.normalizer.rules.format == "wordlist":
        return ((np.concatenate(list(convert([block]))), block.counts) for block in passage.blocks)
    return ((part, None) for part in convert(batched(passage.blocks)))


def _tidied(passage: Passage) -> Iterator[Part]:
    parts = read_parts(passage, passage.normalizer.outcomes)
    if passage.normalizer.rules.format != "wordlist":
        yield from ((symbols, None) for symbols in tidy(part for part, _ in parts))
    for part, counts in parts:
        symbols = next(tidy([part], keep_empty_rows=True))
        lengths = np.diff(np.flatnonzero(symbols == NEWLINE), prepend=-1)
        kept = (lengths > 1) & (np.array(counts) > 0)
        yield symbols[np.repeat(kept, lengths)], np.array(counts)[kept].tolist()


class _Allowance:
    """What is left of --max-words and --max-letters, for one source."""

    def __init__(self, rules: Rules) -> None:
        self._words, self._letters = rules.max_words, rules.max_letters
        self.is_spent = False

    def within(self, parts: Iterable[Part]) -> Iterator[Part]:
        for symbols, counts in parts:
            if (end := self._end(symbols)) is not None:
                self.is_spent = True
                symbols = np.append(symbols[:end], np.uint32(NEWLINE))
                yield symbols, counts and counts[: int(np.count_nonzero(symbols == NEWLINE))]
                return
            yield symbols, counts

    def _end(self, symbols: Integers) -> int | None:
        if self._words is None and self._letters is None:
            return None
        is_white = (symbols == BLANK) | (symbols == NEWLINE)
        ends = []
        if self._words is not None:
            ends += np.flatnonzero(is_white)[self._words - 1 : self._words].tolist()
            self._words -= int(np.count_nonzero(is_white))
        if self._letters is not None:
            ends += (np.flatnonzero(~is_white)[self._letters - 1 : self._letters] + 1).tolist()
            self._letters -= int(np.count_nonzero(~is_white))
        return min(ends, default=None)


def normalized_rows(passages: Iterable[Passage], rules: Rules) -> Iterator[Rows]:
    """The rows that one source's passages make."""
    allowance = _Allowance(rules)
    for passage in passages:
        unfinished: list[Integers] = []
        for symbols, counts in allowance.within(_tidied(passage)):
            if rules.no_spaces:
                symbols = symbols[symbols != BLANK]
            if rules.reverse:
                symbols = reversed_rows(symbols, unfinished)
            if len(symbols):
                yield Rows(passage.normalizer.symbols.join(symbols), counts)
        if allowance.is_spent:
            return


def no_letters(name: str) -> InputError:
    return InputError(f"{name} has no letters; if it is not empty, see what was dropped with normalize --inventory")


def normalized_text(passages: Iterable[Passage], rules: Rules, name: str) -> Text:
    rows = normalized_rows(passages, rules)
    if not (first := next(rows, None)):
        raise no_letters(name)
    return joined_text(chain([first], rows))


def normalize_files(files: Iterable[Iterable[Block]], rules: Rules, name: str) -> Text:
    """One text from the blocks of several files."""
    return normalized_text(map(Reader(rules).passage, files), rules, name)
