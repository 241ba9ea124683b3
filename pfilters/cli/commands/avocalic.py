"""Abjad or alphabet, by words without a vowel (Thaine & Penn).

Reads text, and writes the rates of words without a vowel or a consonant, and a verdict.
script-type is more accurate.

Examples:
  normalize book.txt | avocalic
  normalize book.txt | avocalic --list
  avocalic --classes <(sukhotin book.tsv) book.tsv
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.classes import add_classes_options, given_classes
from pfilters.core.classes import vowel_or_consonant
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.writing.avocalic import avocalic, counted_words


def add_options(parser: argparse.ArgumentParser) -> None:
    add_classes_options(parser)
    parser.add_argument("--list", action="store_true", help="list the words that lack a vowel or a consonant")


def run(args: argparse.Namespace, job: Job) -> None:
    job.check_stdin(args.classes)
    texts = job.word_lists()
    classes = given_classes(args, job, texts)

    def listing(text: Text) -> Columns:
        words, no_vowel, no_consonant = counted_words(text, classes(), args.paper)
        lacking = no_vowel | no_consonant
        spelled = words.take(lacking).spelled(text.letters)
        return {"word": spelled, "lacks": vowel_or_consonant(no_vowel[lacking]), "count": words.counts[lacking]}

    job.answer(texts, listing if args.list else lambda text: avocalic(text, classes(), args.paper))
