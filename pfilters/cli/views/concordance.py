"""A concordance on a terminal, with the matches aligned."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from pfilters.cli.views.labels import label
from pfilters.cli.views.tables import MOST_ROWS, console
from pfilters.core.result import Columns

MARGIN = 8  # cells, for the line number


def concordance_view(columns: Columns) -> RenderableType:
    """Contexts are cut to fit the window. A repeated passage stands once, over the lines where it occurs."""
    rows = [dict(zip(columns, row, strict=True)) for row in islice(zip(*columns.values(), strict=True), MOST_ROWS)]
    lines = list(_passages(rows) if "passage" in columns else _matches(rows))
    total = len(columns["line"])
    more = "; a pipe or --format tsv gets all" * (total > MOST_ROWS)
    return Group(*lines, Text(f"{total:,} occurrence{'s' * (total != 1)}{more}", "dim"))


def _matches(rows: list[dict[str, Any]]) -> Iterator[Text]:
    widest = max((cell_len(label(row["match"])) for row in rows), default=0)
    room = max((console().width - MARGIN - widest) // 2, 5)
    room_left = min(room, max((cell_len(label(row["left"])) for row in rows), default=0))
    for row in rows:
        left = row["left"]
        while cell_len(label(left)) > room_left:
            left = left[1:]
        margin = f"{row['line']:>{MARGIN - 2}}  " + " " * (room_left - cell_len(label(left)))
        line = Text.assemble((margin, "dim"), label(left), (label(row["match"]), "bold red"), label(row["right"]))
        line.truncate(console().width)
        yield line


def _passages(rows: list[dict[str, Any]]) -> Iterator[Text]:
    for _, group in groupby(rows, lambda row: row["passage"]):
        occurrences = list(group)
        lines = ", ".join(str(row["line"]) for row in occurrences)
        yield Text(f"length {occurrences[0]['length']}, in lines {lines}", "dim")
        passage = Text("  " + label(occurrences[0]["match"]), "bold")
        passage.truncate(3 * console().width - 20, overflow="ellipsis")
        yield passage
