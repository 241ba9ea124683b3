"""Tables for papers and spreadsheets: Markdown, LaTeX and CSV. Signs are escaped, so that they stay text."""

from __future__ import annotations

import csv
import io
import numbers
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from pfilters.core.result import Columns, Source
from pfilters.formats.blocks import BOM
from pfilters.formats.tsv import TableWriter

DOCUMENT_DIGITS = 4

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$!#^@]|:(?=\S)|(?<=www)\.")
_LATEX_NAMES = (
    "backslash",
    "asciitilde",
    "asciicircum",
    "bar",
    "less",
    "greater",
    "quotedbl",
    "quotesingle",
    "asciigrave",
)
_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*-,!?"},  # or they would join the \\\\ before them, or make ligatures
    **{sign: f"\\text{name}{{}}" for sign, name in zip("\\~^|<>\"'`", _LATEX_NAMES, strict=True)},
}
# A spreadsheet would take these for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"(?i)\s*(?:[-+=@'#]|[$(.]?\d|(?:true|false)\s*$|[a-z]{3,9}[-/ ]?\d)")


class DocumentWriter(TableWriter):
    """Gathers the whole table, as a document needs its end, and writes it when closed."""

    def __init__(self, write: Callable[[str], object], style: str) -> None:
        self._parts: list[str] = []
        super().__init__(self._parts.append)
        self._emit, self._style = write, style
        self._numeric: set[str] = set()

    def write(self, columns: Columns, source: Source = None, digits: int = 6) -> None:
        for name, column in columns.items():
            if any(isinstance(value, numbers.Real) and not isinstance(value, bool) for value in column[:100]):
                self._numeric.add(name)
        if self._style != "csv":  # 12345.6 has no need of an exponent
            columns = {
                name: list(map(_rounded, column)) if name in self._numeric else column
                for name, column in columns.items()
            }
        super().write(columns, source, digits)

    def close(self) -> None:
        if self._parts:
            header, *rows = (line.split("\t") for line in "".join(self._parts).removesuffix("\n").split("\n"))
            self._parts.clear()
            self._emit(STYLES[self._style](header, rows, [name in self._numeric for name in header]))


def _rounded(value: Any) -> Any:
    if not isinstance(value, float | np.floating) or np.isnan(value):
        return value
    return np.format_float_positional(
        value + 0.0, max(DOCUMENT_DIGITS, len(f"{abs(value):.0f}")), fractional=False, trim="-"
    )


def _escaped(
    header: list[str], rows: list[list[str]], numeric: list[bool], escape: Callable[[str], str]
) -> list[list[str]]:
    def text(cell: str) -> str:  # control codes are no more welcome in a document than on a terminal
        return escape(re.sub("[\0-\x1f\x7f-\x9f]", lambda code: f"U+{ord(code[0]):04X}", cell))

    body = [[cell if is_number else text(cell) for cell, is_number in zip(row, numeric, strict=True)] for row in rows]
    return [list(map(text, header)), *body]


def markdown(header: list[str], rows: list[list[str]], numeric: list[bool]) -> str:
    names, *body = _escaped(header, rows, numeric, lambda cell: _MARKDOWN.sub(r"\\\g<0>", cell))
    rule = ["--:" if is_number else "---" for is_number in numeric]
    return "".join(f"| {' | '.join(row)} |\n" for row in (names, rule, *body))


def latex(header: list[str], rows: list[list[str]], numeric: list[bool]) -> str:
    table = str.maketrans(_LATEX)
    names, *body = (
        " & ".join(row) + r" \\" for row in _escaped(header, rows, numeric, lambda cell: cell.translate(table))
    )
    alignment = "".join("r" if is_number else "l" for is_number in numeric)
    return "\n".join(
        [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", names, r"\hline", *body, r"\hline", "\\end{tabular}\n"]
    )


def spreadsheet(header: list[str], rows: list[list[str]], numeric: list[bool]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        _escaped(header, rows, numeric, lambda cell: "'" * bool(_NOT_TEXT.match(cell)) + cell)
    )
    return BOM * (not output.getvalue().isascii()) + output.getvalue()  # Excel needs the mark to read UTF-8


STYLES = {"markdown": markdown, "latex": latex, "csv": spreadsheet}
