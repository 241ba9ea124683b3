"""Results as rich tables. Only a run that shows one imports this module."""

import numbers
from collections.abc import Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.views.labels import DOUBTFUL, label
from pfilters.core.classes import VOWEL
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
    """A letters table, under a line for each class of each script. Doubtful letters are marked."""
    size = len(columns["class"])
    strays, confidence = columns.get("stray", [False] * size), columns.get("confidence", [1] * size)
    members: dict[tuple[bool, str], list[str]] = {}
    for letter, name, stray, p in zip(columns["letter"], columns["class"], strays, confidence, strict=True):
        group = "stray" if stray and not abs(p - 0.5) > 0 else str(name)
        members.setdefault((bool(stray), group), []).append(
            label(letter) + "?" * bool(p < DOUBTFUL and group != "stray")
        )
    lines = Table.grid(padding=(0, 2))
    for stray, name in sorted(members, key=lambda group: (group[0], group[1] != VOWEL)):
        listed = " ".join(members[stray, name][:60]) + " ..." * (len(members[stray, name]) > 60)
        lines.add_row("stray " * (stray and name != "stray") + f"{name}s", Text(listed, CLASS_STYLES.get(name, "")))
    styles = [
        CLASS_STYLES.get(name, "") + " dim" * bool(p < DOUBTFUL)
        for name, p in zip(columns["class"], confidence, strict=True)
    ]
    shown = {name: column for name, column in columns.items() if name != "stray" or any(strays)}
    key = [Text(f"? marks a confidence under {DOUBTFUL}", "dim")] * any(p < DOUBTFUL for p in confidence)
    return Group(table_view(shown, 100, styles), Text(), lines, *key)
