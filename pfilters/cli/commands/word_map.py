"""Map unknown words onto those of a known language.

Reads text, and writes each word's likeliest partners in the known language, best first: cognates,
found by their spelling under a letter key, or translations, found by their contexts.

Examples:
  normalize hebrew.txt > known.tsv
  normalize ugaritic.txt | word-map --known known.tsv --top 1
  normalize ugaritic.txt | word-map --known known.tsv --key key.tsv
  normalize unknown.txt | word-map --known known.tsv --by context
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.cli.options.keys import add_mapping_options, comment_on, given_letters, read_inputs, warn_of
from pfilters.cli.options.parser import positive
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.decipher.context import WORDS, map_by_context
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import map_letters
from pfilters.decipher.relations import relation_by_words
from pfilters.decipher.spelling import map_by_spelling
from pfilters.decipher.word_map import WordMap
from pfilters.stats.spacing import is_spaced

if TYPE_CHECKING:
    from rich.console import RenderableType

MOST_CANDIDATES = 100


def add_options(parser: argparse.ArgumentParser) -> None:
    add_mapping_options(parser)
    parser.add_argument(
        "--by",
        choices=("spelling", "context"),
        default="spelling",
        help="cognates, or translations (default: spelling)",
    )
    parser.add_argument("--top", metavar="N", type=positive, default=3, help="candidates for each word (default: 3)")
    parser.add_argument(
        "--words",
        metavar="N",
        type=positive,
        help=f"only the N commonest (default: all by spelling, {WORDS} by context)",
    )


def run(args: argparse.Namespace, job: Job) -> None:
    if args.by == "context" and (args.fix or args.key or args.relation):
        raise UsageError("--fix, --key and --relation are about letters, and go with --by spelling")
    if args.top > MOST_CANDIDATES:
        raise UsageError(f"--top goes up to {MOST_CANDIDATES}")
    texts, known_texts = read_inputs(args, job)
    if len(known_texts) > 1:
        raise InputError(f"{args.known} has {len(known_texts)} sources; give one (letter-map --rank tells which)")
    (known,) = known_texts.values()
    by_spelling = _speller(args, job, known, given_letters(args, job, texts)) if args.by == "spelling" else None

    def by_context(text: Text) -> WordMap:
        found = map_by_context(text, known, args.top, args.words or WORDS, job.progress)
        if found.evidence and not found.evidence.claimed:
            warn_of(found.evidence, job)
        return found

    def mapping_view(columns: Columns) -> RenderableType:
        from pfilters.cli.views.keys import mapping_view

        return mapping_view(columns)

    job.answer(texts, by_spelling or by_context, mapping_view)


def _speller(
    args: argparse.Namespace, job: Job, known_text: Text, fixed: Callable[[], dict[str, str]]
) -> Callable[[Text], WordMap]:
    known = KnownLanguage(known_text)

    def by_spelling(text: Text) -> WordMap:
        if not (is_spaced(text) and known.has_words):
            name = "unknown" if known.has_words else "known"
            raise InputError(f"the {name} text is not divided into words; divide it first, as with morphemes")
        key = fixed()
        # With a whole key there is no relation to find, and the one by words judges it best.
        relation = args.relation or (relation_by_words(text, known) if key.keys() >= set(text.letters) else None)
        options = {"spaces": True, "effort": args.effort, "seed": args.seed}
        result = map_letters(text, known, relation, fixed=key, progress=job.progress, **options)
        comment_on(result, job, chosen=relation is None)
        return map_by_spelling(text, known, result, args.top, args.words, job.progress)

    return by_spelling
