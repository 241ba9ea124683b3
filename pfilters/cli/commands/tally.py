"""Sum up a command's answers for many copies of a text.

Reads any result with a source for each copy. It writes the commonest answer with its share of the copies, and for
each number its mean and the interval that holds 95% of the copies.

Examples:
  pfilters resample --bootstrap text.tsv | svd-split | pfilters tally
  pfilters resample --shuffle letters text.tsv | script-type | pfilters tally --long --columns verdict
"""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.core.errors import InputError
from pfilters.core.result import Columns, Source, format_column, original_of
from pfilters.normalize.rules import listed
from pfilters.stats.tally import tally

if TYPE_CHECKING:
    from rich.console import RenderableType

MADE_BY = "pfilters resample and then another command"
FEWEST_FOR_INTERVALS = 40  # with fewer copies, the ends of a 95% interval are hardly more than the extremes


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--by", type=listed, metavar="LIST", help="the columns that say what a row is about (default: letter or word)")
    add("--columns", type=listed, metavar="LIST", help="tally only these columns, as in h1,h2")
    add("--long", action="store_true", help="write a row for each measure, and for every answer that was given")


def run(args: argparse.Namespace, job: Job) -> None:
    originals: dict[Source, dict[Source, dict[str, list[str]]]] = {}
    for table in job.tables():
        table.need("source", made_by=MADE_BY)
        for batch in table.batches():
            copy = originals.setdefault(original_of(batch.source), {}).setdefault(batch.source, {})
            for name, cells in batch.cells.items():
                if name != "source":
                    copy.setdefault(name, []).extend(map(str.strip, cells))
    if None in originals and len(originals) > 1:
        raise InputError(f"the source {next(iter(originals[None]))} is no copy, but others are; tally them apart")

    def summary(copies: Mapping[Source, Columns]) -> Columns:
        found = tally(copies.values(), args.by, args.columns)
        if len(copies) < FEWEST_FOR_INTERVALS and any(name.endswith("_low") for name in found.to_table()):
            job.note(f"intervals from {len(copies)} copies are too narrow; make {FEWEST_FOR_INTERVALS} or more")
        return found.long_table() if args.long else found.to_table()

    job.answer(job.some(originals, made_by=MADE_BY), summary, None if args.long else _view, digits=4)


def _view(columns: Columns) -> RenderableType:
    """A share or an interval stands beside what it belongs to."""
    from pfilters.cli.views.tables import record_view, table_view

    def beside(name: str, row: int) -> str:
        if f"{name}_share" in columns and isinstance(columns[name][row], str):
            return f"{columns[name][row]} {columns[f'{name}_share'][row]:.0%}"
        mean, low, high = (columns[name + end][row] for end in ("", "_low", "_high"))
        digits = 0 if abs(mean) >= 100 else 2
        return (
            f"{mean:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})" if high > low else format_column([mean], 4)[0]
        )

    rows, shown, names = range(len(columns["copies"])), {}, iter(columns)
    for name in names:
        extra = 2 if f"{name}_low" in columns else 1 if f"{name}_share" in columns else 0
        shown[name] = [beside(name, row) for row in rows] if extra else columns[name]
        list(islice(names, extra))
    return record_view(shown) if len(rows) == 1 else table_view(shown)
