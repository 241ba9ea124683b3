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
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import NullFormatter

from pfilters.cli.plots.points import Panel, style_numbers
from pfilters.cli.views import labels
from pfilters.core.arrays import Floats
from pfilters.core.errors import InputError

# Okabe and Ito's colours suit colour-blind readers, and the shapes suit print in grey.
COLOURS = ("#0072b2", "#d55e00", "#666666", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "o^sDvPX*"
LABEL_SIZE, NOTE_SIZE = 10, 7
MOST_VECTOR_DOTS = 5000  # more would make a file that is slow to open
# Where a label may stand, in points from its marker: on rings of growing size, starting from the right.
ANGLES = np.radians(sorted(range(-170, 181, 10), key=abs))
DIRECTIONS = np.column_stack((np.cos(ANGLES), np.sin(ANGLES)))
RADII = range(7, 60, 4)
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


def render(
    panels: Sequence[Panel], kind: str, size: tuple[float, float], font: str | None = None, title: str = ""
) -> bytes:
    """The panels in a grid, each of `size` inches, as the contents of a file of that kind."""
    fonts = Fonts(font)
    with matplotlib.rc_context():
        matplotlib.rcdefaults()  # whatever a matplotlibrc says
        matplotlib.rcParams.update({**SETTINGS, "font.family": fonts.families})
        picture = io.BytesIO()
        draw_figure(panels, size, fonts, title).savefig(picture, format=kind, dpi=200, metadata=UNDATED[kind])
    return picture.getvalue()


def draw_figure(panels: Sequence[Panel], size: tuple[float, float], fonts: Fonts, title: str = "") -> Figure:
    columns = len(panels) if len(panels) <= 3 else math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    figure = Figure((size[0] * columns, size[1] * rows), dpi=72, layout="constrained")  # a pixel is a point
    styles = style_numbers(panels)
    for number, panel in enumerate(panels, 1):
        _draw_points(figure.add_subplot(rows, columns, number), panel, styles, fonts)
    if title:
        figure.suptitle(fonts.spell(title))
    drawn = {point.group for panel in panels for point in panel.points if point.labelled}
    key = {
        fonts.spell(group): _key_marker(_marker(n), _colour(n)) for group, n in styles.items() if group in drawn - {""}
    }
    if any(point.doubtful and point.labelled for panel in panels for point in panel.points):
        key["doubtful"] = _key_marker("o", "0.3", "white")
    if key:
        figure.legend(key.values(), key, loc="outside lower center", ncols=4 * columns, frameon=False)
    # Labels are spaced out on the page, so the layout must be settled first.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, panel in zip(figure.axes, panels, strict=True):
        _draw_labels(axes, panel, styles, fonts)
    return figure


def _key_marker(marker: str, colour: str, filling: str | None = None) -> Line2D:
    return Line2D([], [], linestyle="", marker=marker, color=colour, markerfacecolor=filling or colour, ms=4)


def _draw_points(axes: Axes, panel: Panel, styles: dict[str, int], fonts: Fonts) -> None:
    dots = [point for point in panel.points if not point.labelled]
    axes.scatter([p.x for p in dots], [p.y for p in dots], 3, "0.65", lw=0, rasterized=len(dots) > MOST_VECTOR_DOTS)
    for group, style in styles.items():
        points, colour = [point for point in panel.points if point.group == group and point.labelled], _colour(style)
        fillings = ["white" if point.doubtful else colour for point in points]
        axes.scatter(
            [p.x for p in points],
            [p.y for p in points],
            10,
            fillings,
            marker=_marker(style),
            lw=0.6,
            edgecolors=colour,
            zorder=2,
        )
        bars = [[(end, p.y) for end in p.x_range] for p in points if p.x_range]
        bars += [[(p.x, end) for end in p.y_range] for p in points if p.y_range]
        if bars:
            axes.add_collection(LineCollection(bars, colors=colour, linewidths=0.5, alpha=0.6, zorder=0.6))
    for name, axis, set_scale in ("x", axes.xaxis, axes.set_xscale), ("y", axes.yaxis, axes.set_yscale):
        if name in panel.log:  # plain numbers, since powers would need math text
            set_scale("log")
            axis.set_major_formatter("{x:.10g}")
            axis.set_minor_formatter(NullFormatter())
    axes.margins(0.1)
    if axes.get_ylim()[0] < 0 < axes.get_ylim()[1] and min(point.y for point in panel.points) < 0:
        axes.axhline(0, color="0.6", linewidth=0.6, zorder=0)
    axes.set(xlabel=fonts.spell(panel.x_name), ylabel=fonts.spell(panel.y_name))
    axes.set_title(fonts.spell(panel.title), loc="left")
    axes.set_title(" ", loc="right", fontsize=NOTE_SIZE)  # room for the note on labels


def _draw_labels(axes: Axes, panel: Panel, styles: dict[str, int], fonts: Fonts) -> None:
    """A label that finds no free place near its point is left out, and counted."""
    points = [point for point in panel.points if point.labelled]
    markers = axes.transData.transform(np.reshape([(point.x, point.y) for point in points], (-1, 2)))
    boxes, crowded = np.hstack((markers - 2, markers + 2)), 0
    size = LABEL_SIZE * min(1, (50 / max(len(points), 1)) ** 0.3)
    for point, marker in zip(points, markers, strict=True):
        label = fonts.spell(point.label)
        font = font_manager.FontProperties(size=size * (0.65 if "U+" in label else 1))
        width = text_to_path.get_text_width_height_descent(label, font, ismath=False)[0]
        half = np.array([width / 2 + 1, font.get_size_in_points() * 0.6])
        room = axes.bbox.get_points().copy()
        if point.y and "y" not in panel.log:  # a label keeps to its own side of y = 0
            room[int(point.y < 0), 1] = np.clip(axes.transData.transform((point.x, 0))[1], *room[:, 1])
        if not (found := _free_place(marker, half, room, boxes)):
            crowded += 1
            continue
        place, radius = found
        boxes = np.vstack((boxes, np.hstack((place - half, place + half))))
        x, y = axes.transData.inverted().transform(place)
        if radius > RADII[1]:
            axes.add_artist(Line2D([point.x, x], [point.y, y], color="0.75", linewidth=0.3, zorder=0.5))
        backing = {"boxstyle": "square,pad=0", "facecolor": "white", "edgecolor": "none"}
        axes.text(
            x,
            y,
            label,
            ha="center",
            va="center",
            color=_colour(styles[point.group]),
            font=font,
            bbox=backing,
            zorder=0.8,
        )
    left_out = {"too rare": len(panel.points) - len(points), "too crowded": crowded}
    if note := ", ".join(f"{number:,} {why}" for why, number in left_out.items() if number):
        axes.set_title(f"{note} to label", loc="right", fontsize=NOTE_SIZE, color="0.4")


def _free_place(marker: Floats, half: Floats, room: Floats, boxes: Floats) -> tuple[Floats, float] | None:
    """The nearest centre for a label that is inside `room` and covers none of the boxes."""
    for radius in RADII:
        places = marker + DIRECTIONS * (radius - LABEL_SIZE * 0.4 + half)
        covered = ((places[:, None] + half > boxes[:, :2]) & (places[:, None] - half < boxes[:, 2:])).all(axis=2)
        free = ((places - half >= room[0]) & (places + half <= room[1])).all(axis=1) & ~covered.any(axis=1)
        if free.any():
            return places[free.argmax()], radius
    return None


def _colour(style: int) -> str:
    return COLOURS[style % len(COLOURS)]


def _marker(style: int) -> str:
    return MARKERS[style % len(MARKERS)]
