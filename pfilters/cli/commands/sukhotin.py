"""Split the letters so that they alternate most (Sukhotin).

Reads frames or text, and writes each letter's class, score and confidence.

Examples:
  normalize book.txt | sukhotin
  normalize --from ivtff --where L=A voynich.txt | sukhotin --paper
"""

import argparse

from pfilters.cli.doubts import with_doubts
from pfilters.cli.job import Job
from pfilters.letters.sukhotin import sukhotin_split


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", action="store_true", help="the greedy procedure of the literature, not the maximum")


def run(args: argparse.Namespace, job: Job) -> None:
    job.answer(job.frames(), with_doubts(job, lambda frames: sukhotin_split(frames, args.paper)))
