"""Split the letters by the SVD of pairs (Moler & Morrison).

Reads frames or text, and writes each letter's class and its place (x, y). A baseline: it leaves some letters neuter.

Examples:
  normalize book.txt | moler-morrison
  normalize --no-spaces book.txt | moler-morrison --paper | plot-ascii
"""

import argparse

from pfilters.cli.doubts import with_doubts
from pfilters.cli.job import Job
from pfilters.letters.moler_morrison import moler_morrison


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", action="store_true", help="the commonest letter that is not neuter is a vowel")


def run(args: argparse.Namespace, job: Job) -> None:
    job.answer(job.frames(), with_doubts(job, lambda frames: moler_morrison(frames, args.paper)))
