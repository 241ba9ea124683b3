"""Count each letter between each pair of neighbours.

Reads a text table, and writes left, letter, right and count. _ is the edge of a word.

Examples:
  normalize book.txt | pframes | svd-split
  normalize book.txt | pframes --context bigram | svd-split --paper
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

import numpy as np

from pfilters.cli.job import Job
from pfilters.core.notation import FAILURE_MARK
from pfilters.core.result import Columns

if TYPE_CHECKING:
    from rich.console import RenderableType

NEEDS_NEIGHBOURS = False
SHOWN_FRAMES = 30


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--context",
        choices=("frame", "bigram", "trigram"),
        default="frame",
        help="the letters on both sides (the default), the one before, or the two before",
    )


def run(args: argparse.Namespace, job: Job) -> None:
    job.failure_row = {"left": [FAILURE_MARK], "letter": [FAILURE_MARK], "right": [FAILURE_MARK], "count": [0]}
    job.answer(job.frames(), lambda frames: frames.in_context(args.context).ordered(), commonest)


def commonest(columns: Columns) -> RenderableType:
    from pfilters.cli.views.tables import table_view

    order = np.argsort(-np.asarray(columns["count"]), kind="stable")
    return table_view({name: np.asarray(column)[order] for name, column in columns.items()}, SHOWN_FRAMES)
