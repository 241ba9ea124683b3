"""Cuneiform transliterations in ATF, as the CDLI and Oracc write them (Tinney, ATF Quick Reference)."""

import re
from collections.abc import Iterable, Iterator

from pfilters.core.errors import excerpt
from pfilters.core.notation import LACUNA
from pfilters.formats.blocks import Block, numbered_lines
from pfilters.formats.leiden import applied, one_gap_for_each_run, with_restorations

SEPARATORS = "-"  # between the signs that are handed on

_NOT_TEXT = ("&", "@", "$", "#", ">>", "<<", "||", "=")
_LINE = re.compile(r"(?:[^\s.]+\.)+\s+|\s+")  # a line number; an indented line goes on from the one before

# Each rule is a pattern and what replaces it, and they apply in this order.
BEFORE_RESTORATIONS = [
    (
        r"\([$#].{0,500}?[$#]\)|<<[^<>]*>>|\{\{.{0,500}?\}\}|(?<!\S)%\w+",
        "",
    ),  # notes, deletions, glosses, a change of language
    (r"!\([^()]*\)|[#?!*_⸢⸣]", ""),  # flags of damage, doubt, correction and collation, and the marks of logograms
    (r"(?<=[\[<])\((.{0,500}?)\)(?=[\]>])", r"\1"),  # perhaps broken away
    (r"\.\.\.|…|(?<![\w|(])x(?![\w|(])", LACUNA),
    (r"\|[^|\s]*\|(*SKIP)(*FAIL)|\{\+?|[}.:+]", "-"),  # determinatives are signs, and a |compound| is one sign
]
SUPPLIED = r"\[[^][]*\]|<[^<>]*>"


def read_lines(blocks: Iterable[Block], keep_restorations: bool) -> Iterator[Block]:
    """Each line of text, without its number. Structure, translations and comments are left out."""
    in_text = in_translation = False
    for line in numbered_lines(blocks):
        if line.text.startswith(("&", "@translation")):
            in_translation = line.text.startswith("@")
        if line.text[:1].strip():
            in_text = not in_translation and not line.text.startswith(_NOT_TEXT)
        if in_text and line.text.strip():
            if not (number := _LINE.match(line.text + " ")):
                raise line.error(f"{excerpt(line.text)} has no line number, such as 1. or 2'.; is --from atf right?")
            text = applied(BEFORE_RESTORATIONS, line.text[number.end() :])
            text = applied([(r"[][]", LACUNA)], with_restorations(text, SUPPLIED, keep_restorations, SEPARATORS))
            yield line._replace(text=one_gap_for_each_run(text, SEPARATORS) + "\n")
