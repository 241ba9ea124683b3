"""Turn raw text into a table of words of letters.

By default: lower case, no punctuation, no numbers. Every other command reads this table.

Examples:
  normalize book.txt | pframes | svd-split
  normalize --inventory book.txt
  normalize --verbatim cipher.txt
  normalize --letters ch,sh,th book.txt
  normalize --from ivtff --by L voynich.txt
  normalize --column Etruscan --by City inscriptions.csv
  normalize --from wordlist --per-file lists/*
"""

import argparse
from collections.abc import Iterable

from pfilters.cli.job import Job
from pfilters.cli.options.reading import add_reading_options, raw_sources, rules_from, source_name
from pfilters.core.errors import InputError
from pfilters.core.notation import FAILURE_MARK
from pfilters.normalize.reading import no_letters, normalized_rows
from pfilters.normalize.sources import Passage, Reader


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--inventory", action="store_true", help="list every sign and what becomes of it, as a profile")
    add_reading_options(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    if not args.inventory:
        job.failure_row = {"text": [FAILURE_MARK], **({"count": [1]} if args.input_format == "wordlist" else {})}
    rules = rules_from(args, job)
    if args.inventory:
        from pfilters.normalize.inventory import inventory

        job.answer(raw_sources(args, job, Reader(rules, screens=False)), inventory)
        return

    def write_source(passages: Iterable[Passage]) -> None:
        rows = None
        try:
            for rows in normalized_rows(passages, rules):
                if rows.counts is None:
                    job.writer.write_lines(["text"], rows.text, job.source)
                else:
                    job.writer.write({"text": rows.text.split("\n")[:-1], "count": rows.counts}, job.source)
        except InputError:
            job.writer.end_row()
            raise
        if rows is None:
            raise no_letters(source_name(job))

    job.each(raw_sources(args, job, Reader(rules)), write_source)
