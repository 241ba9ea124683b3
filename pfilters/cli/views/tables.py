"""Results as rich tables. Only a run that shows one imports this module."""

import numbers
from collections.abc import Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.views.labels import label
from pfilters.core.result import Columns, format_column

MOST_ROWS = 600
CLASS_STYLES = {"vowel": "bold red", "consonant": "blue", "neuter": "yellow", "stray": "dim"}
VERDICT_STYLES = {"undetermined": "yellow"}


def console() -> Console:
    """Markup, emoji codes and highlighting are off, so that users' text stays text."""
    return Console(markup=False, emoji=False, highlight=False)


def table_view(columns: Columns, most_rows: int = MOST_ROWS, styles: Sequence[str] | None = None) -> RenderableType:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    cells = []
    for name, column in columns.items():
        shown = list(column[:most_rows])
        numeric = any(isinstance(value, numbers.Real) and not isinstance(value, bool) for value in shown)
        table.add_column(Text(label(name).replace("_", " ")), justify="right" if numeric else "left", overflow="fold")
        cells.append([_cell(name, value) for value in shown])
    for number, row in enumerate(zip(*cells, strict=True)):
        table.add_row(*row, style=styles[number] if styles else None)
    hidden = max(map(len, columns.values())) - most_rows
    return (
        Group(table, Text(f"... and {hidden:,} more rows; a pipe or --format tsv gets all", "dim"))
        if hidden > 0
        else table
    )


def _cell(name: str, value: object) -> Text:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return Text(f"{value:,}")
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and value == value:
        return Text(f"{value:,.3f}" if abs(float(value)) < 100 else f"{value:,.1f}")
    text = format_column([value], 3)[0]
    return Text(label(text), VERDICT_STYLES.get(text, "bold") if name == "verdict" else "")


def record_view(columns: Columns) -> RenderableType:
    """A table of one row, with a line for each column."""
    table = Table.grid(padding=(0, 2))
    for name, column in columns.items():
        table.add_row(Text(label(name).replace("_", " "), "dim"), _cell(name, column[0]))
    return table


def letters_view(columns: Columns) -> RenderableType:
    """A letters table, under one line for each class."""
    strays = columns.get("stray", [False] * len(columns["class"]))
    classes = ["stray" if stray else str(name) for name, stray in zip(columns["class"], strays, strict=True)]
    lines = []
    for name, style in CLASS_STYLES.items():
        if members := [label(letter) for letter, c in zip(columns["letter"], classes, strict=True) if c == name]:
            listed = " ".join(members[:60]) + " ..." * (len(members) > 60)
            lines.append(Text.assemble(f"{name + 's':11}", (listed, style)))
    shown = {name: classes if name == "class" else column for name, column in columns.items() if name != "stray"}
    return Group(table_view(shown, 100, [CLASS_STYLES[name] for name in classes]), Text(), *lines)
