"""Reading text tables, the output of `normalize`, into what each method needs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SHIFT, SPACE, check_letters, own_letters
from pfilters.core.arrays import Counts, Flags, Integers
from pfilters.core.errors import InputError, SignError
from pfilters.core.notation import FAILURE_MARK, GAP_MARK, is_mark, unspell
from pfilters.core.result import Source
from pfilters.core.text import Text, row_weights
from pfilters.formats.signs.spacing import tidy
from pfilters.formats.signs.splitting import Splitter
from pfilters.formats.signs.symbols import Symbols
from pfilters.formats.tsv import Batch, Table

LONGEST_TEXT = 100_000_000  # letters and spaces, for a method that holds the whole text
LARGEST_VOCABULARY = 30_000_000  # characters in all the distinct words
_ROWS_PER_PART = 2000

OnFailure = Callable[[Source, InputError], None]


def raise_failure(source: Source, error: InputError) -> None:
    raise error


class Part(NamedTuple):
    """A stretch of one source's text. Only the last row of a part may go on in the next."""

    source: Source
    cells: str
    codes: Integers  # as in a Text, with SHIFT added
    row_counts: Integers | None  # None if every row occurs once

    def weights(self) -> Integers | None:
        """For each code, how often its row occurs."""
        return None if self.row_counts is None else row_weights(self.codes == ROW_END + SHIFT, self.row_counts)

    def finished_row_counts(self) -> Counts:
        rows = np.count_nonzero(self.codes == ROW_END + SHIFT)
        return np.ones(rows, np.int64) if self.row_counts is None else self.row_counts[:rows].astype(np.int64)


def _shifted_code(symbols: Symbols, letters: list[str], numbers: dict[str, int], symbol: int) -> int:
    sign = symbols.string(symbol)
    if sign.isspace():
        return SHIFT + (ROW_END if sign == "\n" else SPACE)
    if sign == GAP_MARK:
        return SHIFT + GAP
    if (letter := unspell(sign)) not in numbers:
        numbers[letter] = len(letters)
        letters.append(letter)
        check_letters(len(letters))
    return SHIFT + numbers[letter]


class TextReader:
    """Turns text tables into parts. `failed` collects the sources that `normalize` marked as incomplete."""

    def __init__(self, on_failure: OnFailure = raise_failure) -> None:
        self.letters: list[str] = []  # of all the sources
        self.failed: set[Source] = set()
        self._on_failure = on_failure
        # The splitter's tables are large. Nothing in it refers back to the reader, so they go when the reader does.
        symbols = Symbols()
        self.split = Splitter(
            symbols, partial(_shifted_code, symbols, self.letters, {}), may_join, continues_letter
        ).split

    def fail(self, batch: Batch, row: int) -> None:
        if batch.source not in self.failed:
            self.failed.add(batch.source)
            cause = "the table is incomplete, because normalize or pframes failed here"
            self._on_failure(batch.source, batch.error(row, f"{cause}; see that command's message"))

    def parts(self, table: Table) -> Iterator[Part]:
        table.need("text", made_by="normalize")
        held = ""
        for batch, cells in table.stream("text"):
            cells = held + cells
            try:
                codes, held = self.split(cells)
            except SignError as error:
                raise batch.error(cells.count("\n", 0, cells.find(error.sign)), str(error)) from None
            cells = cells.removesuffix(held)
            if "!" in cells and FAILURE_MARK in cells:
                self.fail(batch, cells.count("\n", 0, cells.find(FAILURE_MARK)))
            if batch.source not in self.failed:
                yield Part(batch.source, cells, codes, batch.counts() if table.has("count") else None)

    def text(self, parts: Iterable[Part]) -> Text:
        """Join the parts of one source, dropping the rows that are empty or occur 0 times."""
        row_counts = []

        def codes_of(part: Part) -> Integers:
            row_counts.append(part.finished_row_counts())
            return part.codes.astype(np.int32) - SHIFT

        codes = np.concatenate([np.zeros(0, np.int32), *tidy(map(codes_of, parts), True, SPACE, ROW_END)])
        counts = np.concatenate(row_counts)
        lengths = np.diff(np.flatnonzero(codes == ROW_END), prepend=-1)
        kept = (lengths > 1) & (counts > 0)
        codes = codes if kept.all() else codes[np.repeat(kept, lengths)]
        letters, codes = own_letters(self.letters, codes) if len(codes) < len(self.letters) else (self.letters, codes)
        return Text.from_codes(letters, codes, counts[kept])


def read_texts(
    tables: Iterable[Table], on_failure: OnFailure = raise_failure, first: int | None = None
) -> dict[Source, Text]:
    """Each source's whole text or, in flat memory, its `first` so many letters and spaces."""
    reader = TextReader(on_failure)
    parts: dict[Source, list[Part]] = {}
    lengths: Counter[Source] = Counter()
    for table in tables:
        for part in reader.parts(table):
            if first is not None and lengths[part.source] + len(part.codes) > first:
                if lengths[part.source] > first:
                    continue
                part = part._replace(codes=np.append(part.codes[: first - lengths[part.source]], ROW_END + SHIFT))
            parts.setdefault(part.source, []).append(part._replace(cells=""))
            lengths[part.source] += len(part.codes)
            if lengths[part.source] > LONGEST_TEXT:
                limit = f"past the limit of {LONGEST_TEXT:,} letters and spaces"
                raise InputError(f"{table.file}: {limit}; take a part with normalize --max-words")
    return {source: reader.text(parts.pop(source)) for source in list(parts) if source not in reader.failed}


def read_word_lists(tables: Iterable[Table], on_failure: OnFailure = raise_failure) -> dict[Source, Text]:
    """Each source's distinct words, a row each with its count. Memory grows only with the vocabulary."""
    reader = TextReader(on_failure)
    words: dict[Source, Counter[str]] = {}
    sizes: Counter[Source] = Counter()
    for table in tables:
        held = ""
        for part in reader.parts(table):
            counts = words.setdefault(part.source, Counter())
            cells, known = held + part.cells, len(counts)
            held = "" if cells[-1:].isspace() or not cells else cells.rsplit(maxsplit=1)[-1]
            cells = cells[: len(cells) - len(held)]
            if part.row_counts is None:
                counts.update(cells.split())
            else:
                for row, count in zip(cells.split("\n"), part.row_counts.tolist(), strict=False):
                    for word in row.split():
                        counts[word] += count
            sizes[part.source] += sum(map(len, islice(reversed(counts), len(counts) - known)))
            if sizes[part.source] + len(held) > LARGEST_VOCABULARY:
                limit = f"the distinct words are past the limit of {LARGEST_VOCABULARY:,} characters"
                raise InputError(f"{table.file}: {limit}; this command needs a text with spaces between its words")
    popped = ((source, words.pop(source)) for source in list(words) if source not in reader.failed)
    return {source: text_of(list(counts), list(counts.values())) for source, counts in popped}


def text_of(rows: Sequence[str], counts: Sequence[int] | None = None) -> Text:
    """Make a `Text` from the cells of a `text` column and, for a word list, their counts.

    >>> pf.text_of(["the fat {ch}at", "sat"]).letters[:2]
    ('t', 'a')
    """
    spans = (slice(start, start + _ROWS_PER_PART) for start in range(0, len(rows) or 1, _ROWS_PER_PART))
    return joined_text(
        ("".join([row + "\n" for row in rows[span]]), None if counts is None else counts[span]) for span in spans
    )


def joined_text(pieces: Iterable[tuple[str, Sequence[int] | None]]) -> Text:
    """A text from pieces of a `text` column, each with the counts of its rows or None."""
    reader = TextReader()

    def parts() -> Iterator[Part]:
        held = ""
        for cells, counts in pieces:
            codes, held = reader.split(held + cells)
            yield Part(None, "", codes, None if counts is None else np.array(counts, np.int64))

    return reader.text(parts())


def may_join(character: str) -> bool:
    return character in "{}" or is_mark(character)


def continues_letter(points: Integers, marks_and_braces: Flags) -> Flags:
    """Which characters of a text table belong to the same letter as the one before."""
    braces = (points == ord("{")) | (points == ord("}"))
    joined: Flags = marks_and_braces ^ braces
    if joined.any():
        joined[1:] &= points[:-1] > ord(" ")
    if braces.any():
        joined[1:] |= np.logical_xor.accumulate(braces)[:-1]
    return joined
