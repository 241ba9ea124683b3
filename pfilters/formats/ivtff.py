"""IVTFF 2.0 (Zandbergen), the format of Voynich transliterations."""

import re
import string
from collections.abc import Iterable, Iterator

from pfilters.core.errors import InputError, excerpt
from pfilters.formats.blocks import Block, numbered_lines
from pfilters.formats.selection import Selection

UNREADABLE = "?"
PAIRED_ALPHABETS = ("STA", "IS1")  # STA1 and its drafts, in which every sign is two characters
# A rare letter such as @169; travels as one private-use character, and so does a sign of two.
_RARE_LETTERS = [f"@{number:03};" for number in range(1000)]
_PAIRS = [
    family + member for family in string.ascii_uppercase for member in string.digits + string.ascii_lowercase + "*"
]
STAND_INS = {name: chr(0x10F000 + number) for number, name in enumerate(_RARE_LETTERS + _PAIRS)}

_PAGE = re.compile(r"<(?![A-Z]{2}\d{3}>)[^<>.!;\s]+>\s*(?:<!([^<>]*)>)?\s*")
# <f1r.1,@P0;T> or, in a file without page headers, <AA001;T>. The locator is the character after the comma.
_LOCUS = re.compile(
    r"<(?P<name>[^<>,;.\s]+\.[^<>,;\s]+|[A-Z]{2}\d{3})(?:,(?P<locator>[^<>;\s]?)[^<>;\s]*)?(?:;(?P<by>[^<>\s]+))?>"
)
_PAGE_VARIABLE = re.compile(r"\$(\w)=([^\s@])")  # @ says that tags in the text give the value
_COMMENT = re.compile(r"<![^>]*>")
_TEXT_TAG = re.compile(r"<@(\w)=([^<>])>")
_TAG = re.compile(r"<[^<>]*>")
_READINGS = re.compile(r"\[([^][:]*)(?::[^][]*)?\]")
_RARE_LETTER = re.compile(r"@[0-9]{3};")
_PAIR = re.compile(r"[A-Z][0-9a-z*]")


def alphabet_of(head: str) -> str:
    """The name in the file's header, such as Eva- or STA1."""
    header = re.match(r"\s*#=IVTFF +(\S+)", head)
    return header[1] if header else ""


def with_stand_ins(text: str, alphabet: str) -> str:
    letter = _PAIR if alphabet.startswith(PAIRED_ALPHABETS) else _RARE_LETTER
    return letter.sub(lambda match: STAND_INS[match[0]], text)


def read_loci(
    blocks: Iterable[Block], alphabet: str, selection: Selection, transcriber: str, paragraphs: bool
) -> Iterator[Block]:
    """The text of each locus, or paragraph, as a line. Of several transcriptions of a locus, only one is taken."""
    variables: dict[str, str] = {}
    taken: set[str] = set()
    file = ""
    unfinished: Block | None = None  # a paragraph
    for line in _joined_lines(blocks):
        if locus := _LOCUS.match(line.text):
            file, text = line.file, _COMMENT.sub("", line.text[locus.end() :])
            variables.update(_TEXT_TAG.findall(text))
            variables = {name: value for name, value in variables.items() if value != "@"}
            row = line._replace(text=_words(text, alphabet, line) + "\n", source=selection.source(variables))
            exists = locus["locator"] != "!"
            if (
                not (exists and selection.wants(variables) and transcriber in ("", locus["by"]))
                or locus["name"] in taken
            ):
                continue
            taken.add(locus["name"])
            goes_on = paragraphs and ("<%>" in text or unfinished is not None) and "<$>" not in text
            if unfinished and ("<%>" in text or unfinished.source != row.source):
                yield unfinished
            elif unfinished:
                row = unfinished._replace(text=f"{unfinished.text[:-1]} {row.text}")
            unfinished = row if goes_on else None
            if not goes_on:
                yield row
        elif page := _PAGE.fullmatch(line.text):
            variables = dict(_PAGE_VARIABLE.findall(page[1] or ""))
        else:
            raise line.error(f"{excerpt(line.text)} is no IVTFF comment, page header or locus; is --from ivtff right?")
    if unfinished:
        yield unfinished
    if file and not taken and (selection.where or transcriber):
        option = " and ".join(["--where"] * bool(selection.where) + ["--transcriber"] * bool(transcriber))
        raise InputError(f"{file}: no locus matches {option}; see the file for the values that it uses")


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


def _words(text: str, alphabet: str, line: Block) -> str:
    text = "".join(_TAG.sub("", text.replace("<->", ".").replace("<~>", ".")).split())
    text = _READINGS.sub(r"\1", text)
    if re.search(r"[][<>]", text) or text.count("{") != text.count("}"):
        raise line.error("a bracket is not closed; pair every < >, [ ] and { }")
    text = with_stand_ins(text.replace("{", "").replace("}", ""), alphabet)
    if alphabet.startswith("Eva"):  # interlinear files align their lines with !, and put % for what was not copied
        text = re.sub("%+", UNREADABLE, text.replace("!", ""))
    if alphabet.startswith(PAIRED_ALPHABETS) and (stray := re.search(r"[^.,?\U0010f000-\U0010ffff]", text)):
        raise line.error(f"{excerpt(stray[0])} is half a sign: in {alphabet} each is a capital and one more character")
    if alphabet.startswith("aaa"):
        raise line.error("the alphabet aaa writes strokes, not signs; convert the file to STA1 or Eva with bitrans")
    if "@" in text and alphabet.startswith(("Eva", "v101")):
        raise line.error("@ starts a rare letter, which needs three digits and a semicolon, as in @169;")
    return text.replace("???", UNREADABLE).replace(".", " ").replace(",", " ")
