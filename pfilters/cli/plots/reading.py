"""From any table to panels of points: the options and the reading that both plot commands share."""

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence

from pfilters.cli.job import Job
from pfilters.cli.options.parser import positive
from pfilters.cli.plots.points import Panel, Point, least_count
from pfilters.cli.views.labels import DOUBTFUL
from pfilters.core.classes import CLASSES
from pfilters.core.errors import InputError, excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table

MADE_BY = "svd-split, or any table with a label and two numbers"
LARGEST_VALUE = 1e100
MOST_POINTS = 500_000
MOST_NAMED = 20
USUAL_LABELS, LIST_LABELS = 100, 15  # in a frequency list, the points lie too close for more


def add_column_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--x", metavar="COLUMN", help="plotted across; default: x, or the first column of numbers")
    parser.add_argument("--y", metavar="COLUMN", help="plotted upward; default: y, or the next column of numbers")
    parser.add_argument("--label", metavar="COLUMN", help="names each point; default: letter, word or the first column")
    parser.add_argument("--group", metavar="COLUMN", help="sets each point's style; default: class or verdict")
    add = parser.add_argument
    add("--log", choices=("x", "y", "xy"), default="", help="make these axes logarithmic")
    add(
        "--min-count",
        type=positive,
        metavar="N",
        help="label the rows with at least this count; default: all but the rarest",
    )
    add("--title", default="", metavar="TEXT", help="stands over the whole picture")
    add("--x-label", metavar="TEXT", help="names the horizontal axis; default: its column")
    add("--y-label", metavar="TEXT", help="names the vertical axis; default: its column")


def read_panels(args: argparse.Namespace, job: Job, most_labels: int) -> list[Panel]:
    """A panel for each source, or for each file if there are several without sources."""
    panels: dict[Source, Panel] = {}
    counts: dict[Source, list[float | None]] = defaultdict(list)
    usual = most_labels
    for table in job.tables():
        table.need(made_by=MADE_BY)
        if table.has("count"):
            usual = USUAL_LABELS if table.has("letter") else LIST_LABELS
        label, x, y, group = "", "", "", ""
        unplaced = []
        for line, row in table.rows():
            if not label:
                label, x, y, group = _choose_columns(table, row, args)
            across, upward = (_coordinate(table, line, name, row[name]) for name in (x, y))
            if (
                across is None
                or upward is None
                or ("x" in args.log and across <= 0)
                or ("y" in args.log and upward <= 0)
            ):
                unplaced.append(row[label])
                continue
            source = row.get("source") if label != "source" else None
            title = source or (table.file if len(job.files) > 1 else "")
            points = panels.setdefault(title, Panel(title, [], args.x_label or x, args.y_label or y, args.log)).points
            doubtful = "confidence" not in (x, y) and "letter" in row and _is_doubtful(row)
            points.append(
                Point(
                    row[label].strip() or '""',
                    across,
                    upward,
                    _group(row, group),
                    True,
                    doubtful,
                    _range(row, x),
                    _range(row, y),
                )
            )
            counts[title].append(_number(row.get("count", "")))
            if len(points) > MOST_POINTS:
                raise InputError(f"past the limit of {MOST_POINTS:,} points in a panel; choose rows with head or awk")
        if unplaced:
            lacking = "a positive " * bool(args.log) + f"{x} or {y}"
            more = f" and {len(unplaced) - MOST_NAMED:,} more" * (len(unplaced) > MOST_NAMED)
            job.say(f"not plotted, for lack of {lacking}: {' '.join(unplaced[:MOST_NAMED])}{more}")
    return [
        _without_rare_labels(panel, counts[title], args.min_count, most_labels if args.min_count else usual)
        for title, panel in job.some(panels, made_by=MADE_BY).items()
    ]


def _without_rare_labels(
    panel: Panel, counts: Sequence[float | None], min_count: int | None, most_labels: int
) -> Panel:
    """The commonest points come first, so their labels get the best places."""
    known = [count or 0 for count in counts]
    least = min_count or least_count(known)
    order = sorted(range(len(known)), key=lambda number: -known[number])
    labelled = {number for number in order[:most_labels] if counts[number] is None or known[number] >= least}
    return panel._replace(points=[panel.points[number]._replace(labelled=number in labelled) for number in order])


def _is_doubtful(row: dict[str, str]) -> bool:
    confidence = _number(row.get("class_share") or row.get("confidence", ""))
    return confidence is not None and confidence < DOUBTFUL


def _range(row: dict[str, str], name: str) -> tuple[float, float] | None:
    """The interval that pfilters tally writes."""
    low, high = (_number(row.get(f"{name}_{end}", "")) for end in ("low", "high"))
    return None if low is None or high is None else (low, high)


def _choose_columns(table: Table, first_row: dict[str, str], args: argparse.Namespace) -> tuple[str, str, str, str]:
    def chosen(given: str | None, usual: Sequence[str]) -> str:
        return given.strip().lower() if given else next((name for name in usual if name in first_row), "")

    label = chosen(args.label, ["letter", "word", "ngram", "length", *table.columns])
    x, y, group = chosen(args.x, ["x"]), chosen(args.y, ["y"]), chosen(args.group, ["class", "verdict"])
    taken = (label if label != "length" else "", x, y, group, "source")
    numeric = (
        name
        for name, cell in first_row.items()
        if name not in taken and not name.endswith(("_low", "_high")) and _number(cell) is not None
    )
    x, y = x or next(numeric, "x"), y or next(numeric, "y")
    table.need(*filter(None, (label, x, y, group)), made_by=MADE_BY)
    return label, x, y, group


def _group(row: dict[str, str], column: str) -> str:
    name = compose(row.get(column, "").strip())
    if name.lower() not in CLASSES:
        return name
    return "stray" if row.get("stray") == "yes" else name.lower()


def _coordinate(table: Table, line: int, name: str, cell: str) -> float | None:
    number = _number(cell)
    if number is None and cell.strip():
        raise located(table.file, line, f"{name} is {excerpt(cell)}; write a plain number, as in -1234.5")
    return number


def _number(cell: str) -> float | None:
    try:
        number = float(cell.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None
    return number if math.fabs(number) < LARGEST_VALUE else None
