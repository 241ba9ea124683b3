"""A syllabary's grid, drawn as Kober and Ventris drew theirs."""

from collections import defaultdict
from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.views.labels import DOUBTFUL, label
from pfilters.cli.views.tables import table_view
from pfilters.core.result import Columns
from pfilters.syllables.grid import NOTHING, doubt_about

MOST_UNPLACED = 30
MOST_PAIRS = 40


def grid_view(columns: Columns) -> RenderableType:
    """From `Grid.to_table()`. A sign with only a row or only a column stands at the edge, under or beside a `?`."""
    doubt = doubt_about(columns["has_grid"][0], [*columns["row"], *columns["column"]])
    cells: dict[tuple[str | None, str | None], list[Text]] = defaultdict(list)
    names = ("letter", "row", "column", "row_confidence", "column_confidence")
    for sign, row, column, *confidences in zip(*(columns[name] for name in names), strict=True):
        is_doubtful = any(confidence < DOUBTFUL for confidence in confidences)
        cells[row, column].append(Text(label(sign) + "?" * is_doubtful, "yellow" if is_doubtful else "bold"))
    unplaced = cells.pop((None, None), [])
    notes = [Text(f"{doubt[0].upper()}{doubt[1:]}.", "yellow")] if doubt else []
    if not cells:
        return Group(*notes)

    rows, heads = (_ordered([cell[side] for cell in cells]) for side in (0, 1))
    table = Table(box=box.SQUARE)
    for head in ["", *(_heading(head, "no vowel") for head in heads)]:
        table.add_column(Text(head), overflow="fold")
    for row in rows:
        signs = (Text(" ").join(cells.get((row, head), [])) for head in heads)
        table.add_row(Text(_heading(row, "pure vowels"), "dim"), *signs)
    if unplaced:
        listed = " ".join(sign.plain for sign in unplaced[:MOST_UNPLACED])
        more = f" and {len(unplaced) - MOST_UNPLACED:,} more" * (len(unplaced) > MOST_UNPLACED)
        notes.append(Text(f"Unplaced: {listed}{more}"))
    legend = f"A row shares a consonant, and a column a vowel. A sign with ? is under {DOUBTFUL:.0%} sure."
    return Group(table, *notes, Text(legend, "dim"))


def pairs_view(columns: Columns) -> RenderableType:
    shown = {
        "signs": [f"{first} {second}" for first, second in zip(columns["first"], columns["second"], strict=True)],
        "share": columns["shares"],
        "sure": columns["confidence"],
        "alternate in": [
            examples + f" ({count} in all)" * (count > examples.count(" ") + 1)
            for count, examples in zip(columns["alternations"], columns["examples"], strict=True)
        ],
        "beside": columns["neighbours"],
    }
    return table_view(shown, MOST_PAIRS)


def _ordered(labels: Sequence[str | None]) -> list[str | None]:
    """C2 comes before C10."""
    return sorted(set(labels), key=lambda name: (name is None, name != NOTHING, len(name or ""), name))


def _heading(name: str | None, nothing: str) -> str:
    return "?" if name is None else nothing if name == NOTHING else label(name)
