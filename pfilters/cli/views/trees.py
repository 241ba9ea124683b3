"""Dependency trees drawn on a terminal: a word to a line, in the order of the text, with the root on the left."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.views.labels import label
from pfilters.cli.views.tables import MOST_ROWS, console
from pfilters.formats.words_table import Words

LIKELY = 0.5  # a less confident arc is dim
OTHER_COLUMNS = 46  # characters


def draw_tree(heads: Sequence[int], step: int = 2) -> list[str]:
    """A line for each word of a tree without crossing arcs. Each level takes `step` characters."""
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        dependents[head].append(word)
    depths = _depths(heads)
    lines = [[" "] * (depth * step) + ["─"] * ((max(depths) - depth) * step + 1) for depth in depths]
    for word, depth in enumerate(depths, 1):
        if depth == 0:
            lines[word - 1][0] = "╾"
        if dependents[word]:
            column, top, bottom = (depth + 1) * step, min(word, dependents[word][0]), max(word, dependents[word][-1])
            for line in lines[top - 1 : bottom]:
                line[column] = "│"
            for other in dependents[word]:
                lines[other - 1][column] = "╭" if other == top else "╰" if other == bottom else "├"
            lines[word - 1][column] = "┬" if word == top else "┴" if word == bottom else "┼"
    return ["".join(line) for line in lines]


def _depths(heads: Sequence[int]) -> list[int]:
    known = {0: -1}
    for word in range(1, len(heads) + 1):
        path = []
        while word not in known:
            path.append(word)
            word = heads[word - 1]
        known |= {below: known[word] + steps for steps, below in enumerate(reversed(path), 1)}
    return [known[word] for word in range(1, len(heads) + 1)]


def trees_view(words: Words, heads: Sequence[int], confidence: Sequence[float]) -> RenderableType:
    """The first sentences. One that is too deep for the screen is listed without its drawing."""
    room = max(10, console().width - OTHER_COLUMNS)
    shown: list[RenderableType] = []
    done = 0
    for rows in words.sentences():
        if done >= MOST_ROWS:
            break
        tree = heads[rows.start : rows.stop]
        step = min(2, room // (max(_depths(tree)) + 1)) if len(rows) <= MOST_ROWS else 0
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        table.add_column(Text(f"sentence {label(words.columns['sentence'][rows.start])}"), justify="right")
        for name in "word", "class":
            table.add_column(name, overflow="fold")
        for name in "no.", "head", "confidence":
            table.add_column(name, justify="right")
        for row, branch in zip(rows[:MOST_ROWS], draw_tree(tree, step) if step else [""] * len(rows), strict=False):
            table.add_row(
                Text(branch, "cyan"),
                Text(label(words.columns["word"][row]), "" if heads[row] else "bold"),
                Text(label(words.columns["class"][row])),
                str(row - rows.start + 1),
                str(heads[row] or "root"),
                Text(f"{confidence[row]:.2f}", "" if confidence[row] >= LIKELY else "dim"),
            )
        shown += [table, Text()]
        done += table.row_count
    if hidden := len(heads) - done:
        shown.append(Text(f"... and {hidden:,} more words; a pipe or --format tsv gets all", "dim"))
    return Group(*shown)
