"""Sum up a raw text on one screen.

Shows its size and letters, its kind of script, its vowels and sounds or its grid, and what to try next.
It reads raw files, with the options of normalize.

Examples:
  pfilters report book.txt
  pfilters report --verbatim cipher.txt
  pfilters report --from ivtff --where L=A voynich.txt
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.reading import add_reading_options, normalized_texts
from pfilters.cli.views.report import survey_view
from pfilters.cli.views.tables import console
from pfilters.core.text import Text
from pfilters.writing.survey import survey

WRITES_TABLE = False
PAGE_LINES = 40
ENOUGH_WORDS = 1_000_000
ENOUGH_LETTERS = 5_000_000  # for a text without spaces


def add_options(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    if is_capped := not (args.max_words or args.max_letters):
        args.max_words, args.max_letters = None if args.no_spaces else ENOUGH_WORDS, ENOUGH_LETTERS
    screen = console()
    reserved = 3 if args.per_file else 1  # for the prompt and a source's name
    lines = screen.height - reserved if screen.is_terminal else PAGE_LINES

    def show(text: Text) -> None:
        if is_capped and len(text.word_spans()[0]) >= ENOUGH_WORDS:
            job.say(f"this covers the first {ENOUGH_WORDS:,} words; --max-words takes more")
        elif is_capped and len(text.codes) - len(text.word_spans()[0]) >= ENOUGH_LETTERS:
            job.say(f"this covers the first {ENOUGH_LETTERS:,} letters; --max-letters takes more")
        job.show(survey_view(survey(text), job.arguments, screen, lines), job.source)

    job.each(normalized_texts(args, job), show)
