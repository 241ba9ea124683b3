"""Cut a text without spaces into words or morphemes.

Reads text, and writes it with a space at each cut. Letters and rows never change, and spaces already there stay.

Examples:
  normalize unspaced.txt | morphemes | pframes | svd-split
  normalize unspaced.txt | morphemes --lexicon
  normalize --from wordlist words.txt | morphemes --level morph
  normalize unspaced.txt | morphemes --method sukhotin --brackets
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_method
from pfilters.core.text import Text
from pfilters.morphemes.brackets import bracketed_rows
from pfilters.morphemes.segment import LEVELS, segment
from pfilters.morphemes.segmentation import Segmentation
from pfilters.morphemes.sukhotin import sukhotin_segment

FEW_NEW_CUTS = 0.05  # for each word that the text already had


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default="word", help="the units to find (default: word)")
    add_method(parser, ("learned", "sukhotin"), "sukhotin is the paper's q(m), which ignores --level")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--brackets", action="store_true", help="show the nested constituents")
    output.add_argument("--lexicon", action="store_true", help="list the units found, with counts and scores")


def run(args: argparse.Namespace, job: Job) -> None:
    def cut(text: Text) -> Segmentation:
        if args.method == "sukhotin":
            found = sukhotin_segment(text, args.brackets, job.progress)
            if found.doubt:
                job.note(f"{found.doubt}; these cuts mean nothing")
            return found
        found, had = segment(text, args.level, args.brackets, job.progress), len(text.vocabulary.tokens)
        if found.doubt:
            job.note(f"{found.doubt}; no cuts were made")
        elif args.level == "word" and not args.brackets and len(found.scores) - had < FEW_NEW_CUTS * had:
            job.note("found few new word edges or none; to cut inside words, use --level morph")
        return found

    if args.lexicon:
        job.answer(job.texts(), lambda text: cut(text).lexicon(), digits=4)
    elif args.brackets:
        job.answer_rows(job.texts(), lambda text: bracketed_rows(cut(text)), "brackets")
    else:
        job.answer_rows(job.texts(), lambda text: cut(text).text.rows())
