"""Rows that are sentences or paragraphs, for prose that is hard-wrapped."""

from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from pfilters.formats.blocks import Block

_REACH = 200  # no pattern looks further than this, so it does not matter where a block ends

_PARAGRAPH = r"\n(?=[^\S\n]{0,100}\n)|\u2029"
_CLOSERS = r"[\p{Pe}\p{Pf}\p{Pi}\"'_]{0,4}+"
_ABBREVIATION = r"\b(?:\p{Sentence_Break=Upper}[b-df-hj-np-tv-xz]{0,2}|\p{L}\.\p{L})"  # J. Mrs. e.g.
_SMALL = r"\p{Sentence_Break=Lower}"  # not Georgian, whose sentences start with small letters
_BORROWED = r";(?<=\p{Greek};)|:(?<=\p{Armenian}:)"  # as the Greek question mark and the Armenian full stop are typed
_OTHER_ENDS = r"\u0f0d-\u0f12\u10fb"  # the Tibetan shads, and the Georgian paragraph mark
_SENTENCE = (
    # A full stop or its like, before white space, unless a small letter follows.
    rf"(?:\.(?<!{_ABBREVIATION}\.)|[!?\u037e]|{_BORROWED}){_CLOSERS}(?=\s)(?!\s{{1,100}}{_SMALL})"
    rf"|(?![.!?])[\p{{Sentence_Terminal}}{_OTHER_ENDS}]{_CLOSERS}"
)


def rewrap(blocks: Iterable[Block], sentences: bool) -> Iterator[Block]:
    """Turn line ends into spaces, and end a line after each paragraph or sentence instead."""
    pattern = regex.compile(f"{_PARAGRAPH}|{_SENTENCE}" if sentences else _PARAGRAPH)
    text, start, latest = "", 0, Block("", "", 1)
    for block in chain(blocks, [None]):
        latest = block or latest
        text += block.text if block else ""
        settled = len(text) - _REACH if block else len(text)
        rows = []
        for match in pattern.finditer(text, start):
            if match.start() >= settled:
                break
            rows.append(text[start : match.end()])
            start = match.end()
        settled = max(start, settled)
        rows.append(text[start:settled])
        yield latest._replace(text="\n".join(row.replace("\n", " ") for row in rows) + "\n" * (block is None))
        text, start = text[max(0, settled - _REACH) :], min(settled, _REACH)
