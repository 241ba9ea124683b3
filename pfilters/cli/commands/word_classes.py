"""Sort the words into classes by neighbours and spelling.

Reads text with a sentence in each row, and writes every running word with its sentence and class.

Examples:
  normalize --rows sentence book.txt | word-classes --list
  normalize --rows sentence book.txt | word-classes --number 20 | deptree
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_seed, positive
from pfilters.core.errors import UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.syntax.classes import MOST_CLASSES, USUAL_CLASSES, word_classes

NEEDS_NEIGHBOURS = False
TYPICAL_WORDS = 8


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--number",
        type=positive,
        metavar="N",
        help=f"how many classes (default: {USUAL_CLASSES}, or fewer in a short text)",
    )
    add("--list", action="store_true", help="write a row for each class instead, with its commonest words")
    add("--top", type=positive, metavar="N", help=f"list this many words a class (default: {TYPICAL_WORDS})")
    add("--keep-rows", action="store_true", help="take the rows as sentences even if they look like wrapped lines")
    add_seed(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    if args.number and args.number > MOST_CLASSES:
        raise UsageError(f"--number is at most {MOST_CLASSES}")

    def table(text: Text) -> Columns:
        classes = word_classes(
            text, args.number, args.seed, job.progress, args.keep_rows or args.list or bool(args.top)
        )
        if doubt := classes.order.doubt:
            job.note(f"{doubt}; the classes may reflect spelling alone")
        return classes.listing(args.top or TYPICAL_WORDS) if args.list or args.top else classes.to_table()

    job.answer(job.texts(), table)
