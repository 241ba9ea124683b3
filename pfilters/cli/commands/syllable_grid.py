"""Arrange a syllabary's signs by consonant and vowel.

Reads text, and finds Kober's grid: the signs of a row share a consonant, and those of a column a vowel.
No sound is named. A sign is left unplaced unless its place is likelier right than wrong.

Examples:
  normalize tablets.txt | syllable-grid
  normalize tablets.txt | syllable-grid --pairs
  normalize --sign-separator - tablets.txt | syllable-grid --fix 70=k:o,08=-:a
  normalize tablets.txt | syllable-grid --grid edited.tsv --apply | text-stats
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_fix, fixed_signs
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.formats.grid_table import Cell, grid_label, read_grids
from pfilters.syllables.grid import Grid, syllable_grid
from pfilters.syllables.pairs import sign_pairs

if TYPE_CHECKING:
    from rich.console import RenderableType


def add_options(parser: argparse.ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--pairs", action="store_true", help="rank pairs of signs, with the evidence for each")
    output.add_argument("--apply", action="store_true", help="write the text with a letter for each row and column")
    add_fix(parser, "SIGN=ROW:COLUMN", "x=k:o,y=:o,z=-:a", "pin a sign; an empty part is unknown, and - is no sound")
    parser.add_argument("--grid", metavar="TABLE", help="pin the signs of a table with columns letter, row and column")


def run(args: argparse.Namespace, job: Job) -> None:
    job.check_stdin(args.grid)
    tables = job.some(read_grids([job.table(args.grid)]), [args.grid], "syllable-grid") if args.grid else {None: {}}
    texts = job.texts() if args.apply else job.word_lists()
    signs = {sign for text in texts.values() for sign in text.letters}
    fixes = {sign: _cell(value) for sign, value in fixed_signs(args.fix, signs).items()}
    if args.grid and texts and not any(signs & table.keys() for table in tables.values()):
        raise InputError(f"{args.grid} has none of the text's signs; write them as normalize does")

    def grid_of(text: Text) -> Grid:
        fixed = job.for_source(tables, args.grid) | fixes
        grid = syllable_grid(text, fixed)
        if grid.doubt and (fixed or not args.apply) and (args.apply or args.pairs or not job.rich):
            job.note(grid.doubt)
        return grid

    if args.apply:
        job.answer_rows(texts, lambda text: grid_of(text).apply(text).rows())
    elif args.pairs:
        job.answer(texts, lambda text: sign_pairs(grid_of(text)), _pairs_view)
    else:
        job.answer(texts, grid_of, _grid_view)


def _cell(value: str) -> Cell:
    if value.count(":") != 1:
        raise UsageError(f"--fix: '{value}' is no place in the grid; write ROW:COLUMN, as in k:o")
    row, column = value.split(":")
    return grid_label(row), grid_label(column)


def _grid_view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.grid import grid_view

    return grid_view(columns)


def _pairs_view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.grid import pairs_view

    return pairs_view(columns)
