"""Interlinear texts and dictionaries from SIL's Toolbox, in which each field starts with a marker such as \\tx."""

from collections.abc import Iterable, Iterator

from pfilters.core.errors import InputError
from pfilters.formats.blocks import Block, numbered_lines

TEXT_MARKERS = ("tx", "t", "lx")
SENTENCE_MARKER = "ref"


def read_field(blocks: Iterable[Block], marker: str) -> Iterator[Block]:
    """One field of each record: by default the text. Toolbox wraps a sentence into several, which are joined."""
    wanted = (marker.removeprefix("\\"),) if marker else TEXT_MARKERS
    markers: dict[str, None] = {}
    current, file = "", ""
    pieces: list[Block] = []
    for line in numbered_lines(blocks):
        text, file = line.text, line.file
        if text.startswith("\\"):
            current, text, *_ = *text[1:].split(maxsplit=1), "", ""
            markers[current] = None
            if pieces and (current == SENTENCE_MARKER or SENTENCE_MARKER not in markers):
                yield _row(pieces)
                pieces = []
        if current in wanted:
            wanted = (current,)
            pieces.append(line._replace(text=text))
    if pieces:
        yield _row(pieces)
    if file and not markers.keys() & wanted:
        advice = f"name one of {', '.join(list(markers)[:20])} with --column" if markers else "is --from toolbox right?"
        raise InputError(f"{file} has no field \\{wanted[0]}; {advice}")


def _row(pieces: list[Block]) -> Block:
    return pieces[0]._replace(text=" ".join(piece.text for piece in pieces) + "\n")
