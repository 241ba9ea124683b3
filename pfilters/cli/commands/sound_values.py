"""Guess what each letter of an alphabet sounds like.

Reads text, and gives each letter its likeliest broad sound, its manner and its place, each with a confidence.
These are leads to check: even in a long text, many are wrong.

Examples:
  normalize book.txt | sound-values
  normalize book.txt | sound-values --fix x=n,q=a --top 3
  normalize --verbatim unknown.txt | sign-roles --apply | sound-values --apply
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_fix, fixed_signs, positive
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.letters.sounds.guess import SoundValues
from pfilters.letters.sounds.inventory import checked_sound
from pfilters.writing.sound_values import sound_values

if TYPE_CHECKING:
    from rich.console import RenderableType


def add_options(parser: argparse.ArgumentParser) -> None:
    add_fix(parser, "LETTER=SOUND", "x=n,q=a", "pin a letter's sound, in IPA")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--top", metavar="N", type=positive, help="a row for each of a letter's N likeliest sounds")
    output.add_argument("--apply", action="store_true", help="write the text in the likeliest sounds")


def run(args: argparse.Namespace, job: Job) -> None:
    for _, symbol in args.fix:
        try:
            checked_sound(symbol)
        except InputError as error:
            raise UsageError(f"--fix: {error}") from None
    texts = job.texts() if args.apply else job.word_lists()
    fixes = fixed_signs(args.fix, {sign for text in texts.values() for sign in text.letters})

    def values(text: Text) -> SoundValues:
        found = sound_values(text, {letter: sound for letter, sound in fixes.items() if letter in text.letters})
        if found.doubt:
            job.note(f"{found.doubt}, so do not rely on any value")
        return found

    if args.apply:
        job.answer_rows(texts, lambda text: values(text).apply(text))
    elif args.top:
        job.answer(texts, lambda text: values(text).alternatives(args.top), digits=3)
    else:
        job.answer(texts, values, _view, digits=3)


def _view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.sounds import sounds_view

    return sounds_view(columns)
