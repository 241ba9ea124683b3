"""Write a word list of a known language, for --known.

The lists are those of the package wordfreq, which the extra of that name installs. Several
languages, or all, get a source each. With no language, the codes are listed.

Examples:
  normalize --verbatim cipher.txt | letter-map --known <(pfilters known de)
  pfilters known all > all.tsv
  normalize unknown.txt | letter-map --known all.tsv --rank
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import positive
from pfilters.core.result import Source
from pfilters.decipher.word_lists import WORDS, known_languages, known_words

READS_FILES = False


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("languages", nargs="*", metavar="LANG", help="a code such as en or de, or all")
    parser.add_argument("--words", metavar="N", type=positive, default=WORDS, help=f"at most (default: {WORDS})")


def run(args: argparse.Namespace, job: Job) -> None:
    codes = [code for given in args.languages for code in given.lower().replace(",", " ").split()]
    if not codes:
        job.answer({None: known_languages()}, lambda listed: {"language": listed})
        return
    available = known_languages()  # a missing extra is named once, not for each language
    codes = available if "all" in codes else codes
    sources: dict[Source, str] = {code if len(codes) > 1 else None: code for code in codes}
    job.answer(sources, lambda code: known_words(code, args.words))
