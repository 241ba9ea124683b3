"""Turn raw text into a table of words of letters.

By default: lower case, no punctuation, no numbers. Every other command reads this table.

Examples:
  normalize book.txt | pframes | svd-split
  normalize --inventory book.txt
  normalize --verbatim cipher.txt
  normalize --letters ch,sh,th book.txt
  normalize --from ivtff --where L=A voynich.txt
  normalize --from wordlist --per-file lists/*
"""

import argparse

from pfilters.cli.job import Job, file_name
from pfilters.cli.options.reading import add_reading_options, raw_blocks, raw_sources, rules_from
from pfilters.core.errors import InputError
from pfilters.core.notation import FAILURE_MARK
from pfilters.normalize.reading import make_normalizer, no_letters, normalized_rows


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--inventory", action="store_true", help="list every sign and what becomes of it, as a profile")
    add_reading_options(parser)


def run(args: argparse.Namespace, job: Job) -> None:
    rules, sources = rules_from(args, job), raw_sources(args, job)
    if args.inventory:
        from pfilters.normalize.inventory import inventory

        job.answer(sources, lambda paths: inventory(raw_blocks(paths, args, job), rules))
        return
    normalizer = make_normalizer(rules)

    def write(text: str, counts: list[int] | None) -> None:
        if counts is None:
            job.writer.write_lines(["text"], text, job.source)
        else:
            job.writer.write({"text": text.split("\n")[:-1], "count": counts}, job.source)

    def write_source(paths: list[str]) -> None:
        rows = None
        try:
            for rows in normalized_rows(raw_blocks(paths, args, job), normalizer):
                write(*rows)
        except InputError:
            if rows is not None:  # later stages must not take what they already have for the whole
                job.writer.end_row()
                write(FAILURE_MARK + "\n", rows.counts and [1])
            raise
        if rows is None:
            raise no_letters(file_name(paths[0]))

    job.each(sources, write_source)
