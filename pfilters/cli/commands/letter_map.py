"""Map unknown letters onto those of a known language.

Reads text, and writes what each sign stands for: the key of a cipher, or sound values from a
related language. A verdict says whether the key does better than those found in texts that
have none. If the known table has several sources, the likeliest of them is used.

Examples:
  normalize --verbatim cipher.txt | letter-map --known <(pfilters known en)
  normalize english.txt > known.tsv
  normalize cipher.txt | letter-map --known known.tsv --fix x=e,7=NULL --apply
  normalize cipher.txt | letter-map --known known.tsv --crib 'buried treasure'
  normalize --per-file languages/* > all.tsv
  normalize unknown.txt | letter-map --known all.tsv --rank
"""

import argparse
import math
from typing import TYPE_CHECKING, Any

from pfilters.cli.job import Job, file_name
from pfilters.cli.options.keys import add_mapping_options, comment_on, given_letters, read_inputs
from pfilters.cli.options.parser import add_method, positive
from pfilters.cli.options.sounds import sound_prior
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns, Source
from pfilters.core.text import Text
from pfilters.decipher.key import Key
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import METHODS, LetterMap, map_letters
from pfilters.decipher.ranking import SHORTLIST, LanguageRanker, Ranking
from pfilters.decipher.reading import Glossed, reading
from pfilters.stats.spacing import is_spaced

if TYPE_CHECKING:
    from rich.console import RenderableType

SPACES = {"keep": True, "ignore": False, None: None}
SHOWN_SIGNS = 2000  # of the reading on a terminal


def add_options(parser: argparse.ArgumentParser) -> None:
    add_mapping_options(parser)
    parser.add_argument("--crib", metavar="TEXT", help="words that the plaintext holds; every place is tried")
    parser.add_argument("--crib-at", metavar="N", type=positive, help="the crib starts at the Nth sign of the text")
    parser.add_argument("--sounds", metavar="TABLE", help="lean toward the values in a table from sound-values")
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
    if args.crib_at and args.crib is None:
        raise UsageError("--crib-at is the place of a crib; give --crib too")
    job.check_stdin(args.known, args.key, args.sounds)
    texts, known_texts = read_inputs(args, job)
    fixed = given_letters(args, job, texts)
    languages = _languages(known_texts, file_name(args.known), job)
    ranker, spaces = LanguageRanker(languages), SPACES[args.spaces]
    prior = sound_prior(args, job, texts, [language.text for language in languages.values()])

    def options() -> dict[str, Any]:
        names = "method", "crib", "crib_at", "effort", "seed"
        return {"fixed": fixed(), "spaces": spaces, "progress": job.progress} | {x: getattr(args, x) for x in names}

    def rank(text: Text) -> Ranking:
        ranking = ranker.rank(text, args.relation, shortlist=args.shortlist, **options())
        first, *others = (each.name for each in ranking[:3])
        if not ranking.first.evidence.claimed:
            untried = "; a longer --shortlist tries more" * math.isnan(ranking[-1].score)
            job.note(f"no known source is shown to be the text's language; {first} only comes first{untried}")
        elif not args.rank:
            job.note(f"the likeliest known source is {first}, then {' and '.join(others)}; --rank lists all")
        return ranking

    def solve(text: Text) -> tuple[str, LetterMap]:
        if len(languages) > 1:
            ranking = rank(text)
            name, result = ranking[0].name, ranking.first
        else:
            (name,) = languages
            result = map_letters(text, languages[name], args.relation, prior=prior(), **options())
        if result.crib_at and not args.crib_at:
            job.note(f"the crib fits best at sign {result.crib_at} (--crib-at {result.crib_at})")
        if spaces is None and not result.spaces and languages[name].has_words and is_spaced(text):
            job.note("the spaces do not part the words, and were ignored (--spaces ignore)")
        comment_on(result, job, chosen=args.relation is None and args.method != "sukhotin")
        return name, result

    def deciphered(text: Text) -> list[str]:
        alphabet = next(iter(languages.values())).text.letters
        if len(languages) == 1 and fixed().keys() >= set(text.letters):  # nothing is left to search for
            key = Key.of(fixed(), alphabet)
            key.numbered(text.letters, alphabet)  # refuses a letter that the known text lacks
            return key.apply(text).rows()
        return solve(text)[1].key.apply(text).rows()

    def key_and_reading(text: Text) -> tuple[Columns, list[list[Glossed]]]:
        name, result = solve(text)
        words = reading(text, languages[name], result, SHOWN_SIGNS) if job.rich else []
        return result.to_table(name if len(known_texts) > 1 else None), words

    def show(answer: tuple[Columns, list[list[Glossed]]]) -> None:
        from pfilters.cli.views.keys import key_view

        job.show(key_view(*answer), job.source)

    if args.apply:
        job.answer_rows(texts, deciphered)
    elif args.rank:
        job.answer(texts, rank, _ranking_view, digits=4)
    elif job.rich:
        job.in_parallel(texts, key_and_reading, show)
    else:
        job.answer(texts, lambda text: key_and_reading(text)[0])


def _ranking_view(columns: Columns) -> "RenderableType":
    from pfilters.cli.views.keys import ranking_view

    return ranking_view(columns)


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
