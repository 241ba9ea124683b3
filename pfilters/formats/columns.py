"""CSV and TSV files with a text in one column, which is how most corpora of inscriptions come."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from pfilters.core.errors import InputError, excerpt, located
from pfilters.core.notation import compose
from pfilters.formats.blocks import LONGEST_LINE, Block, numbered_lines
from pfilters.formats.selection import Selection

DELIMITERS = "\t,;"
MOST_HEADINGS = 10  # lines of title above the header


def read_cells(blocks: Iterable[Block], column: str, selection: Selection, quoted: bool) -> Iterator[Block]:
    """The text in each row. Unless the file is said to be `quoted`, quotes between tabs are signs like any other."""
    lines = numbered_lines(blocks)
    head = list(islice(lines, MOST_HEADINGS))
    if not head:
        return
    start, delimiter = _find_header(head, column)
    header = head[start]
    quoted = quoted or delimiter != "\t" or header.text.startswith('"')
    rows = split_rows(chain(head[start:], lines), delimiter, quoted)
    _, names = next(rows)
    places = {name: _place(name, names, header) for name in (column, *selection.names())}
    taken = False
    for line, cells in rows:
        if cells == names or not "".join(cells).strip():
            continue
        if len(cells) <= max(places.values()) or "".join(cells[len(names) :]).strip():
            advice = (
                "put quotes round a cell that holds the delimiter"
                if quoted
                else "if cells are in quotes, use --from csv"
            )
            raise located(header.file, line, f"{len(cells)} cells, but the header has {len(names)}; {advice}")
        values = {name: compose(" ".join(cells[places[name]].split())) for name in selection.names()}
        if (text := cells[places[column]]).strip() and selection.wants(values):
            taken = True
            yield Block(text + "\n", header.file, line, selection.source(values))
    if selection.where and not taken:
        raise InputError(f"{header.file}: no row with text matches --where; give the values as the file spells them")


def split_rows(lines: Iterable[Block], delimiter: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line on which it starts."""
    lines = iter(lines)
    first = next(lines)
    csv.field_size_limit(LONGEST_LINE)
    reader = csv.reader(
        (line.text + "\n" for line in chain([first], lines)),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    start = first.line
    try:
        for cells in reader:
            yield start, cells
            start = first.line + reader.line_num
    except csv.Error:
        raise located(
            first.file, start, 'a quote is not closed at the end of its cell; write "" for " in a cell'
        ) from None


def _key(name: str) -> str:
    return " ".join(compose(name).strip(' "').casefold().split())


def _find_header(head: Sequence[Block], column: str) -> tuple[int, str]:
    """The first line that names the column, and the delimiter. A title may be the column's name too."""
    found = [
        (len(cells) == 1 or not "".join(cells[1:]), number, -len(cells), delimiter)
        for number, line in enumerate(head)
        for delimiter in DELIMITERS
        if _key(column) in map(_key, cells := next(csv.reader([line.text[:100_000]], delimiter=delimiter), []))
    ]
    if not found:
        first = next((line for line in head if any(c in line.text for c in DELIMITERS)), head[0])
        raise _no_column(column, first.text.split(max(DELIMITERS, key=first.text.count)), first)
    _, number, width, delimiter = min(found)
    return number, delimiter if width < -1 else "\t"


def _place(name: str, names: Sequence[str], header: Block) -> int:
    places = [place for place, other in enumerate(names) if _key(other) == _key(name)]
    if not places:
        raise _no_column(name, names, header)
    if len(places) > 1:
        raise header.error(f"two columns are named {excerpt(name)}; rename one")
    return places[0]


def _no_column(name: str, names: Sequence[str], header: Block) -> InputError:
    choices = ", ".join(excerpt(other.strip(' "')) for other in names[:20] if other.strip())
    return header.error(f"no column is named {excerpt(name)}; choose from {choices}, with --column for the text")
