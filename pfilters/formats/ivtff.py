"""IVTFF 2.0 (Zandbergen), the format of Voynich transliterations."""

import re
from collections.abc import Iterable, Iterator

from pfilters.core.errors import InputError, excerpt
from pfilters.formats.blocks import Block, numbered_lines
from pfilters.formats.selection import Selection

UNREADABLE = "?"
# A rare letter such as @169; travels as one private-use character.
STAND_INS = {f"@{number:03};": chr(0x10F000 + number) for number in range(1000)}

_PAGE = re.compile(r"<[^<>.!\s]+>\s*(?:<!([^<>]*)>)?\s*")
_LOCUS = re.compile(r"<([^<>,;.\s]+\.[^<>,;\s]+)(?:,[^<>;\s]*)?(?:;([^<>\s]+))?>")
_PAGE_VARIABLE = re.compile(r"\$(\w)=(\S)")
_TEXT_TAG = re.compile(r"<@(\w)=([^<>])>")
_TAG = re.compile(r"<[^<>]*>")
_READINGS = re.compile(r"\[([^][:]*)(?::[^][]*)?\]")
_RARE_LETTER = re.compile(r"@[0-9]{3};")


def with_stand_ins(text: str) -> str:
    return _RARE_LETTER.sub(lambda match: STAND_INS[match[0]], text)


def read_loci(blocks: Iterable[Block], selection: Selection, transcriber: str) -> Iterator[Block]:
    """The text of each locus as a line of words. Of several transcriptions of a locus, only one is taken."""
    variables: dict[str, str] = {}
    taken: set[str] = set()
    file = ""
    for line in _joined_lines(blocks):
        if locus := _LOCUS.match(line.text):
            file, text = line.file, line.text[locus.end() :]
            variables.update(_TEXT_TAG.findall(text))
            words = _words(text, line)
            if selection.wants(variables) and locus[1] not in taken and transcriber in ("", locus[2]):
                taken.add(locus[1])
                yield line._replace(text=words + "\n", source=selection.source(variables))
        elif page := _PAGE.fullmatch(line.text):
            variables = {name: value for name, value in _PAGE_VARIABLE.findall(page[1] or "") if value != "@"}
        else:
            raise line.error(f"{excerpt(line.text)} is no IVTFF comment, page header or locus; is --from ivtff right?")
    if file and not taken:
        raise InputError(f"{file}: no locus matches --where and --transcriber; see the page headers for the values")


def _joined_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """Without comments and blank lines, and with each line that ends in / joined to the next."""
    pieces: list[Block] = []
    for line in numbered_lines(blocks):
        text = line.text.strip()
        if not text or line.text.startswith("#"):
            continue
        pieces.append(line._replace(text=text.removeprefix("/" if pieces else "").removesuffix("/")))
        if not text.endswith("/"):
            yield pieces[0]._replace(text="".join(piece.text for piece in pieces))
            pieces = []
    if pieces:
        raise pieces[-1].error("the line ends in / but nothing follows; is the file cut short?")


def _words(text: str, line: Block) -> str:
    text = "".join(_TAG.sub("", text.replace("<->", ".").replace("<~>", ".")).split())
    text = _READINGS.sub(r"\1", text)
    if re.search(r"[][<>]", text) or text.count("{") != text.count("}"):
        raise line.error("a bracket is not closed; pair every < >, [ ] and { }")
    text = with_stand_ins(text.replace("{", "").replace("}", ""))
    return text.replace("???", UNREADABLE).replace(".", " ").replace(",", " ")
