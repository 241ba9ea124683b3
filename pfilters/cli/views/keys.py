"""Keys and dictionaries on a terminal, and a cipher over its plaintext."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.text import Text

from pfilters.cli.views.labels import DOUBTFUL, label
from pfilters.cli.views.tables import record_view, table_view
from pfilters.core.result import Columns, format_column
from pfilters.decipher.reading import Glossed

ABOUT_THE_WHOLE = (
    "known", "relation", "fit", "cognates", "verdict", "gain", "control", "agreement", "distinct", "looks_like",
)  # fmt: skip
RANKED, MOST_RANKED = ("known", "rank", "score", "fit", "patterns"), 15
DOUBT_MARK, NULL_MARK, OPEN_MARK = "^", "·", "?"


def mapping_view(columns: Columns, *between: RenderableType) -> RenderableType:
    """What holds for all rows stands once, at the end, where the eye is when the output stops."""
    rows = {name: column for name, column in columns.items() if name not in ABOUT_THE_WHOLE}
    styles = ["yellow" if value < DOUBTFUL else "" for value in columns.get("confidence", ())]
    about = {name: columns[name][:1] for name in ABOUT_THE_WHOLE if name in columns}
    return Group(table_view(rows, styles=styles), "", *between, _record(about))


def ranking_view(columns: Columns) -> RenderableType:
    """Only the first language was solved in full, so the verdict is about that one."""
    ranks = {name: columns[name] for name in RANKED}
    first = {name: column[:1] for name, column in columns.items() if name not in RANKED[1:]}
    return Group(table_view(ranks, MOST_RANKED), "", _record(first))


def _record(cells: Columns) -> RenderableType:
    return record_view({name: cell for name, cell in cells.items() if any(format_column(cell, 3))})


def key_view(columns: Columns, words: Sequence[Sequence[Glossed]]) -> RenderableType:
    signs = [sign for word in words for sign in word]
    notes = [f"{DOUBT_MARK} confidence under {DOUBTFUL}"] * any(x.confidence < DOUBTFUL for x in signs)
    notes += [f"{NULL_MARK} a null"] * any(x.plain == () for x in signs)
    notes += [f"{OPEN_MARK} left open"] * any(x.plain is None for x in signs)
    notes += ["only the start is shown; --apply writes all"] * (len(signs) < sum(map(int, columns["count"])))
    legend = [Text("   ".join(notes) + "\n", "dim")] if notes else []
    return mapping_view(columns, _Interlinear(words), *legend)


class _Interlinear:
    """Each sign over its letters, in lines that break between words."""

    def __init__(self, words: Sequence[Sequence[Glossed]]) -> None:
        self.words = words
        # Signs of several characters, such as numbers, need a space between them.
        self.gap = int(
            any(len(label(sign.sign)) > 1 and sign.sign.isascii() for word in words for sign in word if sign.plain)
        )

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        lines = Text(style="dim"), Text(style="bold"), Text(style="yellow")
        for word in self.words:
            cells = [self._cells(sign) for sign in word]
            needed = sum(cell_len(column[0]) for column in cells)
            for column, sign in zip(cells, word, strict=True):
                if lines[0] and lines[0].cell_len + max(needed, cell_len(column[0])) > options.max_width:
                    yield from self._finished(lines)
                needed = 0
                for line, cell in zip(lines, column, strict=True):
                    line.append(cell, "yellow" if sign.confidence < DOUBTFUL and line is lines[1] else None)
            for line in lines:
                line.append(" " * (1 + self.gap))
        yield from self._finished(lines)

    def _cells(self, sign: Glossed) -> list[str]:
        plain = OPEN_MARK if sign.plain is None else label("".join(sign.plain)) or NULL_MARK
        cells = [label(sign.sign), plain, DOUBT_MARK * (sign.confidence < DOUBTFUL)]
        width = max(map(cell_len, cells)) + self.gap
        return [cell + " " * (width - cell_len(cell)) for cell in cells]

    @staticmethod
    def _finished(lines: Sequence[Text]) -> Iterator[Text]:
        for line in lines:
            line.rstrip()
            if line:
                yield line.copy()
            line.truncate(0)
        yield Text()
