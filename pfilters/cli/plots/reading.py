"""From any table to panels of points: the options and the reading that both plot commands share."""

import argparse
import math
from collections.abc import Sequence

from pfilters.cli.job import Job
from pfilters.cli.plots.points import Panel, Point
from pfilters.core.classes import CLASSES
from pfilters.core.errors import InputError, excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table

MADE_BY = "svd-split, or any table with a label and two numbers"
LARGEST_VALUE = 1e100


def add_column_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--x", metavar="COLUMN", help="plotted across; default: x, or the first column of numbers")
    parser.add_argument("--y", metavar="COLUMN", help="plotted upward; default: y, or the next column of numbers")
    parser.add_argument("--label", metavar="COLUMN", help="names each point; default: letter, word or the first column")
    parser.add_argument("--group", metavar="COLUMN", help="sets each point's style; default: class or verdict")


def read_panels(args: argparse.Namespace, job: Job, most_points: int) -> list[Panel]:
    """A panel for each source, or for each file if there are several without sources."""
    panels: dict[Source, Panel] = {}
    for table in job.tables():
        table.need(made_by=MADE_BY)
        label, x, y, group = "", "", "", ""
        unplaced = []
        for line, row in table.rows():
            if not label:
                label, x, y, group = _choose_columns(table, row, args)
            across, upward = (_coordinate(table, line, name, row[name]) for name in (x, y))
            if across is None or upward is None:
                unplaced.append(row[label])
                continue
            source = row.get("source") if label != "source" else None
            title = source or (table.file if len(job.files) > 1 else "")
            points = panels.setdefault(title, Panel(title, [], x, y)).points
            points.append(Point(row[label].strip() or '""', across, upward, _group(row, group)))
            if len(points) > most_points:
                raise InputError(f"past the limit of {most_points:,} points in a panel; choose rows with head or awk")
        if unplaced:
            job.say(f"not plotted, for lack of {x} or {y}: {' '.join(unplaced)}")
    return list(job.some(panels, made_by=MADE_BY).values())


def _choose_columns(table: Table, first_row: dict[str, str], args: argparse.Namespace) -> tuple[str, str, str, str]:
    def chosen(given: str | None, usual: Sequence[str]) -> str:
        return given.strip().lower() if given else next((name for name in usual if name in first_row), "")

    label = chosen(args.label, ["letter", "word", *table.columns])
    x, y, group = chosen(args.x, ["x"]), chosen(args.y, ["y"]), chosen(args.group, ["class", "verdict"])
    taken = (label, x, y, group, "source")
    numeric = (name for name, cell in first_row.items() if name not in taken and _number(cell) is not None)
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
