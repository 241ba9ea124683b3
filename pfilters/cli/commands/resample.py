"""Make random copies of a text, for controls and error bars.

Reads text, and writes a source for each copy, so that any command answers for every one. pfilters tally sums them up.

Examples:
  pfilters resample --bootstrap --copies 100 text.tsv | svd-split | pfilters tally
  pfilters resample --shuffle letters --copies 20 text.tsv | script-type | pfilters tally
  pfilters resample --sample 5000 texts.tsv | text-stats | pfilters tally
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_seed, positive
from pfilters.core.errors import UsageError
from pfilters.core.result import copy_name
from pfilters.core.text import Text
from pfilters.stats.resampling import resample

NEEDS_NEIGHBOURS = False
MOST_COPIES = 10_000


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--bootstrap", action="store_true", help="draw as many rows as there are, with replacement (the default)")
    add("--shuffle", choices=("letters", "words"), help="put all the letters, or all the words, in random order")
    add("--sample", type=positive, metavar="N", help="draw rows without replacement, N words in all")
    parser.add_argument("--copies", type=positive, default=100, metavar="N", help="of each source (default: 100)")
    add_seed(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    if args.copies > MOST_COPIES:
        raise UsageError(f"--copies goes up to {MOST_COPIES}")
    method = "sample" if args.sample else f"shuffle {args.shuffle}" if args.shuffle else "bootstrap"
    texts = job.texts()
    has_counts = not args.shuffle and any(text.has_counts() for text in texts.values())

    def write_copies(text: Text) -> None:
        name = (job.source or "").encode()
        for number in range(1, args.copies + 1):
            copy = resample(text, method, words=args.sample, seed=[args.seed, number, *name])
            counts = {"count": copy.row_counts} if has_counts else {}
            job.writer.write({"text": copy.rows(), **counts}, copy_name(job.source, number))

    job.each(texts, write_copies)
