"""Find the vowels, with a confidence for each letter.

Reads text, with or without word spaces. The confidence runs from 0.5, a guess, to 1.
This is the most accurate of the splits, above all on short texts.

Examples:
  normalize book.txt | vowels
  normalize --verbatim cipher.txt | vowels --fix 4=vowel,7=consonant
  normalize --per-file *.txt | vowels > letters.tsv
"""

import argparse

from pfilters.cli.doubts import with_doubts
from pfilters.cli.job import Job
from pfilters.cli.options.classes import check_rows_match
from pfilters.cli.options.parser import add_fix, fixed_signs
from pfilters.core.classes import CONSONANT, VOWEL, LetterClasses
from pfilters.core.errors import UsageError
from pfilters.core.text import Text
from pfilters.formats.letters_table import read_classes
from pfilters.letters.vowels import find_vowels

FIXABLE = {"v": "vowel", "vowel": "vowel", "c": "consonant", "consonant": "consonant"}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_fix(parser, "LETTER=CLASS", "a=vowel,b=c", "a letter known to be a vowel (v) or a consonant (c)")
    parser.add_argument(
        "--classes", metavar="TABLE", help="fix the letters of this table, with columns letter and class"
    )
    parser.add_argument(
        "--ignore-glyphs",
        action="store_true",
        help="do not expect a and á to share a class, as in a cipher they need not",
    )


def run(args: argparse.Namespace, job: Job) -> None:
    if unknown := [name for _, name in args.fix if name.lower() not in FIXABLE]:
        raise UsageError(f"--fix: '{unknown[0]}' is no class; write vowel or consonant")
    job.check_stdin(args.classes)
    tables = job.some(read_classes([job.table(args.classes)]), [args.classes], "vowels") if args.classes else {}
    texts = job.word_lists()
    check_rows_match(tables, texts, args.classes, job)
    signs = {sign for text in texts.values() for sign in text.letters}
    fixes = fixed_signs([(sign, FIXABLE[name.lower()]) for sign, name in args.fix], signs)
    if tables.keys() & texts.keys():  # a source that the table leaves out has no letter fixed
        tables.setdefault(None, {})

    def table(text: Text) -> LetterClasses:
        classes = {**(job.for_source(tables, args.classes) if tables else {}), **fixes}
        fixed = {x: classes[x] == "vowel" for x in text.letters if classes.get(x) in (VOWEL, CONSONANT)}
        return find_vowels(text, fixed, glyphs=not args.ignore_glyphs)

    job.answer(texts, with_doubts(job, table), digits=3)
