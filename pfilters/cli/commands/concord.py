"""Show a pattern in its contexts, or repeated passages.

Reads text, and writes each occurrence with its line and what stands on either side. In PATTERN, ? is any letter,
* any run of letters, [ab] one of these, _ a word edge and {?} a gap. With --repeats, give no PATTERN.

Examples:
  pfilters concord '_qo?ee*_' voynich.tsv
  normalize --sign-separator - tablets.txt | pfilters concord ko-no-so
  pfilters concord --repeats text.tsv
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

import numpy as np

from pfilters.cli.job import Job
from pfilters.cli.options.parser import positive, whole
from pfilters.core.errors import UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.stats.concordance import Concordance, UnknownSign, concord, repeated_passages

if TYPE_CHECKING:
    from rich.console import RenderableType

READS_FILES = False  # its files come after the pattern
NEEDS_NEIGHBOURS = False


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", nargs="?", metavar="PATTERN", help="the signs to find")
    add("files", nargs="*", metavar="FILE", help="what to read; stdin if there is none, or for -")
    add("--repeats", action="store_true", help="find the longest passages that recur instead")
    add("--top", type=positive, metavar="N", help="how many passages (default: 20)")
    add("--width", type=whole, default=25, metavar="N", help="signs of context on each side (default: 25)")


def run(args: argparse.Namespace, job: Job) -> None:
    if args.repeats and args.pattern:
        job.files = [args.pattern, *args.files]
    elif not args.repeats and (not args.pattern or args.top):
        raise UsageError("give a PATTERN, or else --repeats and perhaps --top")
    texts = job.texts()

    def find(text: Text) -> Concordance:
        found = Concordance(text, np.zeros((0, 2), np.intp), 0)
        try:
            found = (
                repeated_passages(text, args.top or 20, args.width)
                if args.repeats
                else concord(text, args.pattern, args.width)
            )
        except UnknownSign:
            if len(texts) == 1:
                raise
        if not len(found.spans):
            job.note("no passage recurs" if args.repeats else "nothing matches")
        return found

    job.answer(texts, find, _view)


def _view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.concordance import concordance_view

    return concordance_view(columns)
