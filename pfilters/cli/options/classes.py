"""--classes and --paper, shared by `kl-abjad` and `avocalic`, and the check of --classes that `vowels` shares too."""

import argparse
from collections.abc import Callable, Mapping

from pfilters.cli.job import Job, file_name
from pfilters.core.errors import InputError, excerpt
from pfilters.core.frames import Frames
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.formats.letters_table import read_classes
from pfilters.writing.assumptions import Classes

MOST_UNLISTED = 0.02  # of a text's letters


def add_classes_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--classes", metavar="TABLE", help="take the vowels from this letters table, not from svd-split"
    )
    parser.add_argument("--paper", action="store_true", help="as published: one boundary for a text of any length")


def given_classes(
    args: argparse.Namespace, job: Job, texts: Mapping[Source, Text | Frames]
) -> Callable[[], Classes | None]:
    """A function that gives the classes of the source being answered. A table without sources serves all."""
    if args.classes is None:
        return lambda: None
    tables = job.some(read_classes(job.tables([args.classes])), [args.classes], made_by="vowels, svd-split or sukhotin")
    check_rows_match(tables, texts, args.classes, job)
    return lambda: job.for_source(tables, args.classes)


def check_rows_match(
    tables: Mapping[Source, Mapping[str, str]], texts: Mapping[Source, Text | Frames], path: str, job: Job
) -> None:
    """A row that matches no sign is probably mistyped, unless the table lists nearly all the text's letters anyway."""
    for source, classes in tables.items():
        served = [texts[source]] if source is not None and source in texts else []
        if source is None or list(texts) == [None] and len(tables) == 1:
            served = list(texts.values())
        signs = {sign for text in served for sign in text.letters}
        if not served or not (unmatched := [excerpt(letter) for letter in classes if letter not in signs]):
            continue
        counts = [pair for text in served for pair in zip(text.letters, text.letter_counts().tolist(), strict=True)]
        unlisted = sum(count for sign, count in counts if sign not in classes)
        cause = f"{file_name(path)}: the text has no sign {', '.join(unmatched[:5])}{', ...' * (len(unmatched) > 5)}"
        if unlisted > MOST_UNLISTED * sum(count for _, count in counts):
            raise InputError(f"{cause}; correct or delete such rows, and see normalize --inventory for the signs")
        if unlisted:
            job.say(f"{cause}, and the table lacks some of its rare signs")
