"""Measure a text's sizes, entropies and repetition.

Reads text, and writes one row of figures or, with --by, a frequency list. A figure that depends on order has beside it
its value for the same text shuffled.

Examples:
  normalize book.txt | text-stats
  normalize book.txt | text-stats --by letter
  normalize book.txt | text-stats --by word | plot-ascii --log xy
  normalize --from ivtff --by L voynich.txt | text-stats --by word --contrast
"""

from __future__ import annotations

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_seed, positive
from pfilters.core.errors import UsageError
from pfilters.core.result import Columns, Source
from pfilters.core.text import Text
from pfilters.stats.frequencies import UNITS, Frequencies, contrast, frequencies
from pfilters.stats.summary import LONGEST_ORDER, text_stats

NEEDS_NEIGHBOURS = False


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--by", choices=UNITS, help="write a frequency list of these instead")
    add(
        "--order", type=positive, metavar="N", help="go up to the entropy hN (default: 3), or list N-grams (default: 2)"
    )
    add("--contrast", action="store_true", help="list what each source has clearly more of than the others")
    add("--top", type=positive, metavar="N", help="write only the first N rows of each list")
    add_seed(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    by = args.by or ("word" if args.contrast else None)
    if args.order and (by not in (None, "ngram") or not (1 if by else 2) <= args.order <= LONGEST_ORDER):
        raise UsageError(
            f"--order is for the entropies (2 to {LONGEST_ORDER}) and for --by ngram (1 to {LONGEST_ORDER})"
        )
    if args.top and not by:
        raise UsageError("--top is for lists, so it needs --by")
    texts = job.texts()

    def listing(text: Text) -> Frequencies:
        return frequencies(text, by or "", args.order or 2)

    def top(found: Frequencies) -> Columns:
        return {name: column[: args.top] for name, column in found.to_table().items()}

    if not by:
        job.answer(texts, lambda text: text_stats(text, args.order or 3, args.seed))
    elif args.contrast:
        lists: dict[Source, Frequencies] = {}
        job.in_parallel(texts, listing, lambda found: lists.update({job.source: found}))
        job.answer(contrast(lists), top)
    else:
        job.answer(texts, lambda text: top(listing(text)))
