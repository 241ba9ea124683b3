"""The one TSV reader and writer: UTF-8, tabs, one header row, no quoting and no escapes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Counts
from pfilters.core.errors import InputError, excerpt, located
from pfilters.core.result import Columns, Source, format_column
from pfilters.formats.blocks import BOM, LONGEST_LINE, Block, whole_lines
from pfilters.formats.signs.searching import holds

LARGEST_COUNT = 10**12  # sums of millions of such counts still fit in 64 bits
ROWS_PER_WRITE = 50_000

# A row that holds nothing but such names is the header of another table.
_COLUMN_NAMES = frozenset(
    {"source", "text", "count", "left", "letter", "right", "class", "sentence", "word", "maps_to"}
)
_JOIN_ADVICE = "join only tables that have the same columns"
_WHOLE_NUMBER = re.compile(r" *\d+(?:\.0{1,2}|(?:\.\d+)?[eE]\+\d+)? *")


class Batch(NamedTuple):
    """Some rows of one source, column by column."""

    file: str
    source: Source
    lines: Sequence[int]
    cells: Mapping[str, Sequence[str]]

    def error(self, row: int, message: str) -> InputError:
        return located(self.file, self.lines[row], message)

    def counts(self, column: str = "count") -> Counts:
        """A column of whole numbers from 0."""
        cells = self.cells[column]
        numbers = {cell: whole_number(cell) for cell in dict.fromkeys(cells)}
        for cell, number in numbers.items():
            if number is None:
                message = f"{column} is {excerpt(cell)}; write a whole number from 0 to {LARGEST_COUNT}, in digits only"
                raise self.error(cells.index(cell), message)
        return np.array([numbers[cell] for cell in cells], np.int64)


def whole_number(cell: str) -> int | None:
    """Spreadsheets and R also write 3.00 and 1e+05. But 3.000 may be three thousand, so it is no number here."""
    if not _WHOLE_NUMBER.fullmatch(cell):
        return None
    number = float(cell)
    return int(number) if number <= LARGEST_COUNT and number.is_integer() else None


class Table:
    """A table being read. Column names are taken in lower case, without the spaces around them."""

    def __init__(self, blocks: Iterable[Block], file: str) -> None:
        self.file = file
        self.columns: list[str] = []
        self.line = 1
        self._header = ""
        self._blocks = blocks = iter(blocks)
        text = ""
        for block in blocks:
            text += block.text
            start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
            self.line += text.count("\n", 0, start)
            self._header, ended, rest = text[start:].partition("\n")
            if ended or len(self._header) > LONGEST_LINE // 100:
                self.columns = _names(self._header.rstrip("\t").split("\t"))
                self._blocks = chain([Block(rest, block.file, self.line + 1)], blocks)
                break
            text = self._header
        if self.columns and all(name.startswith('"') for name in self.columns):
            raise located(file, self.line, "the cells are in quotes, which are signs here; save without quoting")

    def has(self, *columns: str) -> bool:
        return set(columns) <= set(self.columns)

    def need(self, *columns: str, made_by: str) -> None:
        """Fail unless these columns are there, saying which command makes such a table."""
        if not self.columns:
            raise InputError(f"{self.file} is empty; this command reads the output of {made_by}")
        for column in columns:
            if self.columns.count(column) > 1:
                raise located(self.file, self.line, f"two columns are named '{column}'; keep one")
            if column not in self.columns:
                cause = f"no '{column}' column in the tab-separated header {excerpt(' '.join(self.columns))}"
                raise located(self.file, self.line, f"{cause}; this command reads the output of {made_by}")

    def batches(self) -> Iterator[Batch]:
        """The rows, a block at a time, grouped by source within each block."""
        for block in whole_lines(self._blocks):
            yield from self._parse(block)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row with its line number. The rows of one source keep their order."""
        for batch in self.batches():
            for line, *cells in zip(batch.lines, *batch.cells.values(), strict=True):
                yield line, dict(zip(batch.cells, cells, strict=True))

    def stream(self, column: str) -> Iterator[tuple[Batch, str]]:
        """One column's cells as running text, each cell ending in LF, with the rows that they came from.

        If the column is the last, a cell may be of any length: it then comes in several parts.
        """
        held, continued = "", False
        for block in self._blocks:
            text = held + block.text
            end = text.rfind("\n") + 1
            held = text[end:]
            cut = len(held) - len(self._header)
            if end:
                yield from self._cells(block._replace(text=text[:end]), column, continued)
                continued = False
            elif self.columns[-1] == column and cut > 0 and _tabs(held, cut) == len(self.columns) - 1:
                # The other cells stay behind, with a few characters, and begin the next part.
                for batch, cell in self._cells(block._replace(text=held[:cut] + "\n"), column, True):
                    yield batch, cell[:-1]
                held, continued = held[: held.rfind("\t", 0, cut) + 1] + held[cut:], True
            if len(held) > LONGEST_LINE:
                raise block.error(f"past the limit of {LONGEST_LINE:,} characters; make '{column}' the last column")

    def _cells(self, block: Block, column: str, continued: bool) -> Iterator[tuple[Batch, str]]:
        text = block.text
        if len(self.columns) == 1 and "\t" not in text and BOM not in text and not _has_line(text, self._header):
            # Nothing to take apart: the block is the column.
            yield Batch(block.file, None, range(block.line, block.line + len(text)), {}), text
        else:
            for batch in self._parse(block, continued):
                yield batch, "\n".join(batch.cells[column]) + "\n"

    def _parse(self, block: Block, continued: bool = False) -> Iterator[Batch]:
        width, header_starts = len(self.columns), {"", *self.columns, *_COLUMN_NAMES}
        every = [text.split("\t") for text in block.text.replace(BOM, "")[:-1].split("\n")]
        # Most rows need no second look.
        doubtful = {first for first in {cells[0] for cells in every} if first.strip().lower() in header_starts}
        rows: list[list[str]] = []
        lines: list[int] = []
        done = 0
        for number in [n for n, cells in enumerate(every) if len(cells) != width or cells[0] in doubtful]:
            cells, line = every[number], block.line + number
            text = "\t".join(cells)
            may_be_no_row = cells[0] in doubtful and not (continued and number == 0)
            if may_be_no_row and (not text.strip() or self._is_header(text, block._replace(line=line))):
                rows += every[done:number]
                lines += range(block.line + done, line)
                done = number + 1
                # A table joined by cat may order its columns differently.
                if text.strip() and (names := _names(text.rstrip("\t").split("\t"))) != self.columns:
                    yield from self._by_source(block.file, rows, lines)
                    self._header, self.columns, rows, lines = text, names, [], []
            elif len(cells) < width or "".join(cells[width:]).strip():
                cause = f"{len(cells)} tab-separated cells, but the header has {width}"
                raise located(block.file, line, f"{cause}; {_JOIN_ADVICE}")
            del cells[width:]
        lines += range(block.line + done, block.line + len(every))
        yield from self._by_source(block.file, rows + every[done:], lines)

    def _is_header(self, text: str, place: Block) -> bool:
        cells = text.rstrip("\t").split("\t")
        names = _names(cells)
        if sorted(names) == sorted(self.columns):
            # A row that would read like the header is written with a space after it.
            return sorted(cells) == sorted(self._header.rstrip("\t").split("\t")) or len(cells) > 1 and text[-1] != " "
        if len(set(names)) == len(names) > 1 and _COLUMN_NAMES.issuperset(names):
            raise place.error(f"a table with the columns {excerpt(' '.join(names))} starts here; {_JOIN_ADVICE}")
        return False

    def _by_source(self, file: str, rows: list[list[str]], lines: list[int]) -> Iterator[Batch]:
        groups: dict[Source, tuple[list[list[str]], list[int]]] = {None: (rows, lines)} if rows else {}
        if "source" in self.columns:
            position, groups = self.columns.index("source"), defaultdict(lambda: ([], []))
            for cells, line in zip(rows, lines, strict=True):
                groups[cells[position]][0].append(cells)
                groups[cells[position]][1].append(line)
        for source, (rows, lines) in groups.items():
            yield Batch(file, source, lines, dict(zip(self.columns, zip(*rows, strict=True), strict=True)))


def _names(header: list[str]) -> list[str]:
    return [name.strip().lower() for name in header]


def _tabs(text: str, end: int) -> int:
    return text.count("\t", 0, text.rfind("\t", 0, end) + 1)  # counting is slow, so stop at the last one


def _has_line(text: str, line: str) -> bool:
    before, rare, after = map(re.escape, line.partition(max(line)))  # the x of `text`
    pattern = f"{rare}(?<=\n{before}{rare}){after}\n"
    return text.startswith(f"{line}\n") or "\n" in text and holds(text, max(line), pattern)


class TableWriter:
    """Writes the header before the first row, and never a row that reads like the header."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._header = ""
        self._tail = "\n"  # the end of what has been written

    def write(self, columns: Columns, source: Source = None, digits: int = 6) -> None:
        """Write rows. Floats get `digits` significant digits, and None is an empty cell."""
        for start in range(0, max(1, *map(len, columns.values())), ROWS_PER_WRITE):
            cells = [format_column(column[start : start + ROWS_PER_WRITE], digits) for column in columns.values()]
            self.write_lines(
                list(columns), "".join(["\t".join(row) + "\n" for row in zip(*cells, strict=True)]), source
            )

    def write_lines(self, names: Sequence[str], lines: str, source: Source = None) -> None:
        """Write rows that are already text. The last may be unfinished, and go on in the next call."""
        if not self._header:
            self._header = "\t".join(names if source is None else ["source", *names])
            self._write(self._header + "\n")
        if not lines:
            return
        if source is None and self._header.startswith("source\t") and "source" not in names and names:
            source = ""
        if source is not None:
            lines = f"{source}\t" * self._tail.endswith("\n") + lines[:-1].replace("\n", f"\n{source}\t") + lines[-1]
        reach = len(self._header) + 1
        if _has_line(lines, self._header) or f"\n{self._header}\n" in self._tail + lines[:reach]:
            first, *rest = (self._tail + lines).split("\n")
            rest[:-1] = [row + " " * (row == self._header) for row in rest[:-1]]
            lines = "\n".join([first, *rest])[len(self._tail) :]
        self._tail = (self._tail + lines[-reach:])[-reach:]
        self._write(lines)

    def close(self) -> None:
        """TSV needs no end."""

    def end_row(self) -> None:
        if not self._tail.endswith("\n"):
            self.write_lines([], "\n")
