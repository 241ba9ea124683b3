"""Scatter plots of labels as SVG, PDF or PNG. Needs matplotlib, an optional extra."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from pfilters.cli.plots.points import Panel, style_numbers
from pfilters.cli.views import labels
from pfilters.core.arrays import Floats
from pfilters.core.errors import InputError

# Okabe and Ito's colours suit colour-blind readers, and the shapes suit print in grey.
COLOURS = ("#0072b2", "#d55e00", "#666666", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "o^sDvPX*"
LABEL_SIZE = 10
# Where a label may stand, in points from its marker: on rings of growing size, starting from the right.
ANGLES = np.radians(sorted(range(-170, 181, 10), key=abs))
DIRECTIONS = np.column_stack((np.cos(ANGLES), np.sin(ANGLES)))
RADII = range(7, 250, 5)
SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # journals refuse Type 3
    "svg.hashsalt": "pfilters",
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


class Fonts:
    """The user's font first, then matplotlib's own, so that a picture is the same on every machine."""

    def __init__(self, font: str | None) -> None:
        self.families = ["DejaVu Sans"]
        try:
            if font and Path(font).is_file():
                font_manager.fontManager.addfont(font)
                self.families.insert(0, font_manager.get_font(font).family_name)
            elif font:
                self.families.insert(0, font)
            paths = [
                font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
                for family in self.families
            ]
        except (ValueError, RuntimeError) as error:
            raise InputError(f"cannot load the font {font}; give a .ttf or .otf file, or an installed name") from error
        characters = [set(map(chr, font_manager.get_font(path).get_charmap())) for path in paths]
        self.chosen = characters[0] if font else set()
        self.drawable = set().union(*characters)

    def spell(self, text: str) -> str:
        """The text, with code points for what would be drawn as a blank or an empty box."""
        if set(text) <= self.chosen:
            return text
        shown = labels.label(text).strip("\N{LEFT-TO-RIGHT MARK}")
        return "".join(c if c in self.drawable else f"U+{ord(c):04X}" for c in shown)


def render(panels: Sequence[Panel], kind: str, size: tuple[float, float], font: str | None = None) -> bytes:
    """The panels in a grid, each of `size` inches, as the contents of a file of that kind."""
    fonts = Fonts(font)
    with matplotlib.rc_context({**SETTINGS, "font.family": fonts.families}):
        picture = io.BytesIO()
        draw_figure(panels, size, fonts).savefig(picture, format=kind, dpi=200, metadata=UNDATED[kind])
    return picture.getvalue()


def draw_figure(panels: Sequence[Panel], size: tuple[float, float], fonts: Fonts) -> Figure:
    columns = len(panels) if len(panels) <= 3 else math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    figure = Figure((size[0] * columns, size[1] * rows), dpi=72, layout="constrained")  # a pixel is a point
    styles = style_numbers(panels)
    for number, panel in enumerate(panels, 1):
        _draw_points(figure.add_subplot(rows, columns, number), panel, styles, fonts)
    if key := {group: style for group, style in styles.items() if group}:
        handles = [Line2D([], [], linestyle="", marker=_marker(n), color=_colour(n), ms=4) for n in key.values()]
        figure.legend(handles, map(fonts.spell, key), loc="outside lower center", ncols=4 * columns, frameon=False)
    # Labels are spaced out on the page, so the layout must be settled first.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, panel in zip(figure.axes, panels, strict=True):
        _draw_labels(axes, panel, styles, fonts)
    return figure


def _draw_points(axes: Axes, panel: Panel, styles: dict[str, int], fonts: Fonts) -> None:
    for group, style in styles.items():
        points = [point for point in panel.points if point.group == group]
        axes.scatter([p.x for p in points], [p.y for p in points], 10, _colour(style), marker=_marker(style), lw=0)
    axes.margins(0.1)
    if axes.get_ylim()[0] < 0 < axes.get_ylim()[1]:
        axes.axhline(0, color="0.6", linewidth=0.6, zorder=0)
    axes.set(title=fonts.spell(panel.title), xlabel=fonts.spell(panel.x_name), ylabel=fonts.spell(panel.y_name))


def _draw_labels(axes: Axes, panel: Panel, styles: dict[str, int], fonts: Fonts) -> None:
    markers = axes.transData.transform([(point.x, point.y) for point in panel.points])
    boxes = np.hstack((markers - 2, markers + 2))
    crowding = (np.linalg.norm(markers[:, None] - markers, axis=2) < 2 * LABEL_SIZE).sum(axis=1)
    size = LABEL_SIZE * min(1, (50 / len(markers)) ** 0.3)
    for number in np.argsort(crowding, kind="stable"):
        point, marker = panel.points[number], markers[number]
        label = fonts.spell(point.label)
        font = font_manager.FontProperties(size=size * (0.65 if "U+" in label else 1))
        width = text_to_path.get_text_width_height_descent(label, font, ismath=False)[0]
        half = np.array([width / 2 + 0.5, font.get_size_in_points() * 0.55])
        room = axes.bbox.get_points().copy()
        if point.y:  # a label keeps to its own side of y = 0
            room[int(point.y < 0), 1] = np.clip(axes.transData.transform((0, 0))[1], *room[:, 1])
        place, radius = _free_place(marker, half, room, boxes)
        boxes = np.vstack((boxes, np.hstack((place - half, place + half))))
        x, y = axes.transData.inverted().transform(place)
        if radius > RADII[0]:
            axes.add_artist(Line2D([point.x, x], [point.y, y], color="0.75", linewidth=0.3, zorder=0.5))
        backing = {"boxstyle": "square,pad=0", "facecolor": "white", "edgecolor": "none"}
        axes.text(x, y, label, ha="center", va="center", color=_colour(styles[point.group]), font=font, bbox=backing)


def _free_place(marker: Floats, half: Floats, room: Floats, boxes: Floats) -> tuple[Floats, float]:
    """The nearest centre for a label that is inside `room` and covers none of the boxes, or the fewest."""
    fewest, best = math.inf, (marker + half, 0.0)
    for radius in RADII:
        places = marker + DIRECTIONS * (radius - LABEL_SIZE * 0.4 + half)
        covered = ((places[:, None] + half > boxes[:, :2]) & (places[:, None] - half < boxes[:, 2:])).all(axis=2)
        inside = ((places - half >= room[0]) & (places + half <= room[1])).all(axis=1)
        faults = np.where(inside, covered.sum(axis=1), math.inf)
        if faults.min() < fewest:
            fewest, best = faults.min(), (places[faults.argmin()], radius)
        if not fewest:
            break
    return best


def _colour(style: int) -> str:
    return COLOURS[style % len(COLOURS)]


def _marker(style: int) -> str:
    return MARKERS[style % len(MARKERS)]
