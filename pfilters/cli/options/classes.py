"""--classes and --paper, shared by `kl-abjad` and `avocalic`."""

import argparse
from collections.abc import Callable

from pfilters.cli.job import Job
from pfilters.formats.letters_table import read_classes
from pfilters.writing.assumptions import Classes


def add_classes_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--classes", metavar="TABLE", help="take the vowels from this letters table, not from svd-split"
    )
    parser.add_argument("--paper", action="store_true", help="as published: one boundary for a text of any length")


def given_classes(args: argparse.Namespace, job: Job) -> Callable[[], Classes | None]:
    """A function that gives the classes of the source being answered. A table without sources serves all."""
    if args.classes is None:
        return lambda: None
    job.check_stdin(args.classes)
    tables = job.some(read_classes(job.tables([args.classes])), [args.classes], made_by="vowels, svd-split or sukhotin")
    return lambda: job.for_source(tables, args.classes)
