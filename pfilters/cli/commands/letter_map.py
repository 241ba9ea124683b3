"""Map unknown letters onto those of a known language.

Reads text, and writes each sign's likeliest letter: the key of a cipher, or sound values from a
related language. If the known table has several sources, the likeliest of them is used.

Examples:
  normalize english.txt > known.tsv
  normalize --verbatim cipher.txt | letter-map --known known.tsv
  normalize cipher.txt | letter-map --known known.tsv --fix x=e --apply
  normalize --per-file languages/* > all.tsv
  normalize unknown.txt | letter-map --known all.tsv --rank
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pfilters.cli.job import Job, file_name
from pfilters.cli.options.keys import add_mapping_options, comment_on, given_letters, read_inputs
from pfilters.cli.options.parser import add_method, positive
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns, Source
from pfilters.core.text import Text
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import METHODS, LetterMap, map_letters
from pfilters.decipher.ranking import SHORTLIST, LanguageRanker, Ranking

if TYPE_CHECKING:
    from rich.console import RenderableType

SPACES = {"keep": True, "ignore": False, None: None}
ABOUT_THE_KEY = ("known", "relation", "fit", "cognates", "verdict")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_mapping_options(parser)
    add_method(parser, METHODS, "sukhotin is the paper's distance")
    parser.add_argument(
        "--spaces", choices=("keep", "ignore"), help="whether spaces and line ends mark words (default: by their look)"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--apply", action="store_true", help="write the deciphered text, not the key")
    output.add_argument("--rank", action="store_true", help="write the known sources, likeliest first, not the key")
    parser.add_argument(
        "--shortlist",
        metavar="N",
        type=positive,
        default=SHORTLIST,
        help=f"of several known sources, try to solve under the N likeliest (default: {SHORTLIST})",
    )


def run(args: argparse.Namespace, job: Job) -> None:
    if args.method == "sukhotin" and args.relation not in (None, "cipher"):
        raise UsageError("--method sukhotin maps one sign to one letter; leave out --relation")
    texts, known_texts = read_inputs(args, job)
    fixed = given_letters(args, job, texts)
    languages = _languages(known_texts, file_name(args.known), job)
    ranker, spaces = LanguageRanker(languages), SPACES[args.spaces]

    def rank(text: Text) -> Ranking:
        return ranker.rank(
            text, args.relation, spaces=spaces, shortlist=args.shortlist, seed=args.seed, progress=job.progress
        )

    def solve(text: Text) -> tuple[str, LetterMap]:
        name = next(iter(languages))
        if len(languages) > 1:
            name, *others = (each.name for each in rank(text)[:3])
            job.note(f"the likeliest known source is {name}, then {' and '.join(others)}; --rank lists all")
        options = {"method": args.method, "fixed": fixed(), "effort": args.effort, "seed": args.seed}
        result = map_letters(text, languages[name], args.relation, spaces=spaces, progress=job.progress, **options)
        comment_on(result, job, chosen=args.relation is None and args.method != "sukhotin")
        return name, result

    def key_table(text: Text) -> Columns:
        name, result = solve(text)
        return result.to_table(name if len(known_texts) > 1 else None)

    if args.apply:
        job.answer_rows(texts, lambda text: solve(text)[1].key.apply(text).rows())
    elif args.rank:
        job.answer(texts, rank, digits=4)
    else:
        job.answer(texts, key_table, _key_view)


def _languages(texts: dict[Source, Text], file: str, job: Job) -> dict[str, KnownLanguage]:
    languages = {}
    for source, text in texts.items():
        try:
            languages[source or file] = KnownLanguage(text)
        except InputError as error:
            job.fail(source or file, error)
    if not languages:
        raise SystemExit(1)
    return languages


def _key_view(columns: Columns) -> RenderableType:
    """What holds for the whole key stands once, below it."""
    from rich.console import Group

    from pfilters.cli.views.tables import table_view

    rows = {name: column for name, column in columns.items() if name not in ABOUT_THE_KEY}
    styles = ["yellow" if confidence < 0.9 else "" for confidence in columns["confidence"]]
    about = {name: columns[name][:1] for name in ABOUT_THE_KEY if name in columns and columns[name][0] is not None}
    return Group(table_view(rows, styles=styles), "", table_view(about))
