"""Abjad or alphabet, by how frames diverge (Thaine & Penn).

Reads frames or text, and writes N and a verdict. script-type is more accurate.

Examples:
  normalize book.txt | kl-abjad
  kl-abjad --classes <(sukhotin book.tsv) book.tsv
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.classes import add_classes_options, given_classes
from pfilters.writing.divergence import kl_abjad


def add_options(parser: argparse.ArgumentParser) -> None:
    add_classes_options(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    job.check_stdin(args.classes)
    inputs = job.frames()
    classes = given_classes(args, job, inputs)
    job.answer(inputs, lambda frames: kl_abjad(frames, classes(), args.paper))
