"""Split the letters by the SVD of frames (Thaine & Penn).

Reads frames or text, and writes each letter's class, its place (x, y) and a confidence. Vowels have y above 0.

Examples:
  normalize book.txt | pframes | svd-split
  normalize book.txt | svd-split --paper | plot-ascii
"""

import argparse

from pfilters.cli.doubts import with_doubts
from pfilters.cli.job import Job
from pfilters.letters.spectral import ROUNDING, svd_split
from pfilters.models.model_file import load_model


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", action="store_true", help="as published: the commonest letter is a vowel")


def run(args: argparse.Namespace, job: Job) -> None:
    load_model("splits")  # now, while the commands before this one are still at work
    job.answer(job.frames(), with_doubts(job, lambda frames: svd_split(frames, args.paper)), digits=ROUNDING)
