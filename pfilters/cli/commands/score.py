"""Compare a result with a gold table.

The gold table's columns say what is scored: `letter class` for vowels, `text` for cuts, `head` for trees,
`letter row column` for grids, and `letter maps_to` or `word maps_to` for keys.
Rates are percentages, for each source and then as a mean.

Examples:
  normalize book.txt | vowels | pfilters score --gold classes.tsv
  normalize unspaced.txt | morphemes | pfilters score --gold spaced.tsv
  deptree words.tsv | pfilters score --gold treebank.tsv --mean
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pfilters.cli.job import Job
from pfilters.core.errors import InputError
from pfilters.core.result import Columns, Record, Source
from pfilters.formats.answers_table import read_answers, read_heads
from pfilters.formats.grid_table import read_grids
from pfilters.formats.text_table import read_texts
from pfilters.formats.tsv import Table
from pfilters.scoring import metrics
from pfilters.scoring.grids import score_grid

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")
MEAN = "(mean)"
MADE_BY = "the command to be scored"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--gold", required=True, metavar="TABLE", help="the right answers")
    parser.add_argument("--mean", action="store_true", help="write only the mean over the sources")
    parser.add_argument("--paper", action="store_true", help="leave neuter letters out; by default they are errors")
    parser.add_argument(
        "--partial", action="store_true", help="leave out the gold entries that a key lacks; by default they are errors"
    )


def run(args: argparse.Namespace, job: Job) -> None:
    job.check_stdin(args.gold)
    scores = _score(job, job.table(args.gold), args.paper, args.partial)
    if not scores:
        return
    rows = {source: vars(score) for source, score in scores.items()}
    if args.mean or len(rows) > 1:
        mean = {"sources": len(rows)} | metrics.macro_average(list(scores.values()))
        rows = {None: mean} if args.mean else {**rows, MEAN: {name: mean[name] for name in list(mean)[1:]}}
    columns = {} if None in rows else {"source": list(rows)}
    columns |= {name: [_rounded(row[name]) for row in rows.values()] for name in next(iter(rows.values()))}
    job.answer({None: columns}, lambda columns: columns, _view)


def _score(job: Job, gold: Table, paper: bool, partial: bool) -> dict[Source, Record]:
    if gold.has("head"):
        return _compare(job, read_heads(job.tables()), read_heads([gold]), metrics.score_trees)
    if gold.has("text"):
        return _compare(job, job.texts(), read_texts([gold]), metrics.score_cuts)
    if gold.has("maps_to"):
        key = "word" if gold.has("word") else "letter"
        return _compare(
            job,
            read_answers(job.tables(), key, "maps_to"),
            read_answers([gold], key, "maps_to"),
            lambda found, right: metrics.score_key(found.best(), right.values, found.counts, partial=partial),
        )
    if gold.has("letter", "row", "column"):
        return _compare(job, read_grids(job.tables()), read_grids([gold]), score_grid)
    if gold.has("letter", "class"):
        return _compare(
            job,
            read_answers(job.tables(), "letter", "class"),
            read_answers([gold], "letter", "class"),
            lambda found, right: metrics.score_classes(found.best(), right.best(), found.counts, paper=paper),
        )
    raise InputError(
        f"{gold.file} is no gold table; "
        "it needs tab-separated columns letter and class, row and column, maps_to, text or head"
    )


def _compare(
    job: Job, found: dict[Source, T], gold: Mapping[Source, T], score: Callable[[T, T], Record]
) -> dict[Source, Record]:
    if not gold:
        raise InputError("the gold table has no rows")
    scores = {}

    def score_source(result: T) -> None:
        scores[job.source] = score(result, job.for_source(gold, "the gold table"))

    job.each(job.some(found, made_by=MADE_BY), score_source)
    if None not in found and (unanswered := [source for source in gold if source is not None and source not in found]):
        job.say(f"{len(unanswered)} of the gold table's sources, such as {unanswered[0]}, have no result to score")
    return scores


def _view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.tables import table_view

    def cell(value: Any) -> Any:
        return f"{value:6.2f}".replace("nan", "  -") if isinstance(value, float) else value

    return table_view({name.replace("_", " "): list(map(cell, column)) for name, column in columns.items()})


def _rounded(value: Any) -> Any:
    return round(value, 2) if isinstance(value, float) else value
