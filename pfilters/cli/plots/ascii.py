"""Scatter plots of labels on a terminal's grid of cells."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from rich.text import Text

from pfilters.cli.plots.points import Panel, Point, style_numbers
from pfilters.cli.views import labels

BRACKETS = ("{}", "[{}]", "({})", "<{}>")
COLOURS = ("blue", "bold red", "yellow", "green", "magenta", "cyan")
SMALLEST, LARGEST = (40, 12), 1000  # columns and lines
LINES_AROUND_GRID = 4  # the heading, the x axis, its scale and the key
# Where a label goes if its place is taken, as (rows, columns), nearest first. A cell is twice as tall as wide.
MOVES = sorted(
    ((rows, columns) for rows in range(-2, 3) for columns in range(-6, 7)),
    key=lambda move: (2 * move[0]) ** 2 + move[1] ** 2,
)


class Scale(NamedTuple):
    tick: float
    cells_per_tick: int
    first: int  # the lowest cell, counted from the cell of 0
    size: int

    def cell(self, value: float) -> int:
        return round(value / self.tick * self.cells_per_tick) - self.first

    def ticks(self, log: bool = False) -> dict[int, str]:
        if log:
            return {cell: f"{float(f'{10 ** float(power):.2g}'):.7g}" for cell, power in self.ticks().items()}
        decimals = max(0, -math.floor(math.log10(self.tick)))
        plain = 1e-6 < self.tick < 1e9
        return {
            cell - self.first: format(cell // self.cells_per_tick * self.tick, f".{decimals}f" if plain else ".6g")
            for cell in range(self.first, self.first + self.size)
            if cell % self.cells_per_tick == 0
        }


def fit_scale(values: Sequence[float], cells: int, tick_gap: int) -> Scale:
    """The widest scale that fits, with three round values or more exactly on cells, if possible `tick_gap` apart."""
    low, high = min(values), max(values)
    if math.isclose(low, high, abs_tol=1e-12):
        low, high = low - (abs(low) or 1) / 2 - 1e-12, high + (abs(high) or 1) / 2 + 1e-12
    finest = (high - low) / (cells - 2)  # rounding can add a cell
    power = 10.0 ** math.floor(math.log10(finest))
    scales = []
    for tick in (digit * power * 10**exponent for exponent in range(3) for digit in (1, 2, 5)):
        if cells_per_tick := int(tick / finest):
            first, last = (round(value / tick * cells_per_tick) for value in (low, high))
            scales.append(Scale(tick, cells_per_tick, first, last - first + 1))
    return max(scales, key=lambda scale: (min(len(scale.ticks()), 3), scale.cells_per_tick >= tick_gap, scale.size))


class Grid:
    """Rows of cells, from the bottom, in which labels never touch."""

    def __init__(self, x_scale: Scale, y_scale: Scale) -> None:
        self.x_scale, self.y_scale, self.width = x_scale, y_scale, x_scale.size
        self.rows: list[dict[int, Text]] = [{} for _ in range(y_scale.size)]
        self.taken = [bytearray(self.width + 1) for _ in self.rows]

    def rows_for(self, point: Point) -> range:
        """The sign of y is the answer, so no label lies on the line or across it by rounding or crowding."""
        zero = self.y_scale.cell(0)
        if point.y == 0:
            return range(zero, zero + 1)
        return range(max(zero + 1, 0), len(self.rows)) if point.y > 0 else range(min(zero, len(self.rows)))

    def cell(self, point: Point) -> tuple[int, int]:
        rows = self.rows_for(point)
        return min(max(self.y_scale.cell(point.y), rows[0]), rows[-1]), self.x_scale.cell(point.x)

    def place(self, point: Point, label: Text, moves: Sequence[tuple[int, int]]) -> bool:
        """Centre the label on its point after the first of the moves that finds room, if any does."""
        (row, column), size, allowed = self.cell(point), label.cell_len, self.rows_for(point)
        start = min(max(column - (size - 1) // 2, 0), self.width - size)
        for up, right in moves:
            y, x = row + up, start + right
            if y in allowed and 0 <= x <= self.width - size and 1 not in self.taken[y][x : x + size + 1]:
                self.taken[y][x : x + size + 1] = [1] * (size + 1)
                self.rows[y][x] = label
                return True
        return False

    def line(self, row: int, filler: str) -> Text:
        line, column = Text(), 0
        for start, label in sorted(self.rows[row].items()):
            line.append(filler * (start - column), "dim").append(label)
            column = start + label.cell_len
        return line.append(filler.strip() * (self.width - column), "dim")


def draw_panels(panels: Sequence[Panel], width: int, height: int) -> Iterator[Text]:
    """A picture for each panel. It keeps to the given size, but for any labels that are listed below it."""
    styles = style_numbers(panels)
    for number, panel in enumerate(panels):
        yield Text("\n" if number else "") + Text("\n").join(_draw_panel(panel, styles, width, height))


def _draw_panel(panel: Panel, styles: dict[str, int], width: int, height: int) -> Iterator[Text]:
    if panel.log:
        scale = {axis: math.log10 if axis in panel.log else float for axis in "xy"}
        panel = panel._replace(points=[p._replace(x=scale["x"](p.x), y=scale["y"](p.y)) for p in panel.points])
    y_scale = _y_scale([point.y for point in panel.points], height - LINES_AROUND_GRID)
    y_ticks = y_scale.ticks("y" in panel.log)
    margin = max(map(len, y_ticks.values()), default=0) + 1
    columns = width - margin - 2
    x_scale = fit_scale([point.x for point in panel.points], columns - 4, tick_gap=9)
    grid = Grid(x_scale._replace(first=x_scale.first - 2, size=columns), y_scale)

    labelled = [(p, _label(p.label, styles[p.group]).append("?" * p.doubtful)) for p in panel.points if p.labelled]
    displaced = [(point, label) for point, label in labelled if not grid.place(point, label, MOVES[:1])]
    crowded = [(point, label) for point, label in displaced if not grid.place(point, label, MOVES)]

    dots = [point for point in panel.points if not point.labelled]
    for point in {grid.cell(point): point for point in dots}.values():
        grid.place(point, Text(".", "dim"), MOVES[:1])
    axes = f"{labels.label(panel.y_name)} against {labels.label(panel.x_name)}"
    yield Text.assemble((labels.label(panel.title), "bold"), ": " if panel.title else "", axes)
    for row in reversed(range(y_scale.size)):
        axis = f"{y_ticks.get(row, ''):>{margin - 1}} {'+' if row in y_ticks else '|'}"
        yield Text.assemble(
            (axis, "dim"), grid.line(row, "-" if row == y_scale.cell(0) and "y" not in panel.log else " ")
        )
    yield from _x_axis(grid.x_scale, "x" in panel.log, margin, width)
    groups = {point.group for point in panel.points}
    key = [_label(group, style) for group, style in styles.items() if group and group in groups]
    if any(point.doubtful for point, _ in labelled):
        key.append(Text("? doubtful", "dim"))
    if dots:
        key.append(Text(f"{len(dots):,} too rare to label", "dim"))
    if moved := len(displaced) - len(crowded):
        key.append(Text(f"{moved} moved aside to make room", "dim"))
    yield from _flow(key, "   ", width)
    yield from _crowds(crowded, grid, panel.log, width)


def _y_scale(ys: Sequence[float], rows: int) -> Scale:
    """One row is kept back, for a side of y = 0 whose points would all round to the line."""
    scale = fit_scale(ys, rows - 1, tick_gap=2)
    if min(ys) < 0 and scale.first == 0:
        scale = scale._replace(first=-1, size=scale.size + 1)
    if max(ys) > 0 and scale.first + scale.size == 1:
        scale = scale._replace(size=scale.size + 1)
    return scale


def _crowds(crowded: Sequence[tuple[Point, Text]], grid: Grid, log: str, width: int) -> Iterator[Text]:
    """The labels that found no room, listed by where they belong."""
    crowds: dict[tuple[int, int], list[tuple[Point, Text]]] = {}
    for point, label in crowded:
        row, column = grid.cell(point)
        crowds.setdefault((-row, column // 12), []).append((point, label))
    for _, crowd in sorted(crowds.items()):
        x, y = fmean(point.x for point, _ in crowd), fmean(point.y for point, _ in crowd)
        x, y = 10**x if "x" in log else x, 10**y if "y" in log else y
        yield from _flow([Text(f"also near {x:.3g}, {y:+.3g}:", "dim"), *(label for _, label in crowd)], " ", width)


def _x_axis(scale: Scale, log: bool, margin: int, width: int) -> Iterator[Text]:
    ticks = scale.ticks(log)
    yield Text(" " * margin + "+" + "".join("+" if cell in ticks else "-" for cell in range(scale.size)), "dim")
    numbers = ""
    for cell, number in ticks.items():
        start = margin + 1 + cell - len(number) // 2
        if len(numbers) < start <= width - len(number):
            numbers = numbers.ljust(start) + number
    yield Text(numbers, "dim")


def _label(label: str, style: int) -> Text:
    shown = labels.label(label)
    marked = BRACKETS[style].format(shown) if style < len(BRACKETS) else f"{shown}:{style + 1}"
    return Text().append(marked, COLOURS[style % len(COLOURS)])


def _flow(items: list[Text], gap: str, width: int) -> Iterator[Text]:
    line = Text()
    for item in items:
        if line and line.cell_len + len(gap) + item.cell_len > width:
            yield line
            line = Text()
        line.append(gap if line else "").append(item)
    if line:
        yield line
