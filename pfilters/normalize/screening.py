"""Refusing a text that the rules for prose would ruin. Only the start of each file is judged."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from pfilters.core.errors import excerpt
from pfilters.formats.blocks import Block
from pfilters.normalize.folding import APOSTROPHES, is_invisible, is_letter

JUDGED_CHARACTERS = 30_000
FEWEST_LETTERS = 0.3  # as a share of the visible characters
MOST_MIXED_WORDS = 0.08  # the share of words with a digit after a letter, or a symbol between two
MOST_CONTROLS = 0.02

_SYMBOLIC_PUNCTUATION = "#%&*@\\†‡§¶"


def with_head(blocks: Iterable[Block], judge: Callable[[Block], None]) -> Iterator[Block]:
    """Pass the blocks on, once `judge` has seen the start of their text."""
    blocks = iter(blocks)
    head: list[Block] = []
    length = 0
    while length < JUDGED_CHARACTERS and (block := next(blocks, None)):
        head.append(block)
        length += len(block.text)
    if head:
        judge(head[0]._replace(text="".join(block.text for block in head)[:JUDGED_CHARACTERS]))
    yield from head
    yield from blocks


def refuse_other_formats(head: Block) -> None:
    if head.text.lstrip().startswith("#=IVTFF"):
        raise head.error("this is an IVTFF transliteration; add --from ivtff")
    if match := re.search(r"^1(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}$", head.text, re.MULTILINE):
        raise head.error("this is a CoNLL-U treebank; add --from conllu", match.start())
    if re.match(r"(?:source\t)?text(?:\tcount)?\n", head.text) and "\t" in head.text.partition("\n")[0]:
        raise head.error("this is already a text table; leave normalize out")
    if match := re.search(r"\x1b\[[0-9;]*m", head.text):
        raise head.error(
            "a terminal colour code would be read as letters; save the text without colours", match.start()
        )
    controls = len(re.findall("[\x01-\x08\x0e-\x19\x7f]", head.text))
    if controls > max(2, MOST_CONTROLS * len(head.text)):
        raise head.error("control codes, so this is a binary file; if it is text, name its encoding with --encoding")


def refuse_signs_that_are_not_letters(head: Block, is_declared: Callable[[str], bool]) -> None:
    kinds = head.text.translate({ord(c): "a" if is_declared(c) else _kind(c) for c in set(head.text)})
    advice = "add --verbatim to keep them, --sign-separator if they are codes, or --prose to drop them"
    letters = kinds.count("a") + kinds.count("字")
    # A rule or a row of dots counts once.
    others = len(kinds) - kinds.count(" ") - letters
    if letters < FEWEST_LETTERS * (letters + others):
        others -= sum(len(run[0]) - 1 for run in re.finditer(r"([^\w\s]|_)\1{2,}", head.text))
        if letters < FEWEST_LETTERS * (letters + others):
            raise head.error(f"most of the signs are digits or symbols; {advice}")
    mixed = list(re.finditer(r"a(?:9|\$+(?=a))", kinds))
    if len(mixed) > 2 and len(mixed) > MOST_MIXED_WORDS * (len(re.findall("a+", kinds)) + kinds.count("字")):
        start = mixed[0].start()
        word = head.text[kinds.rfind(" ", 0, start) + 1 :].split(maxsplit=1)[0]
        raise head.error(f"digits or symbols serve as letters, as in {excerpt(word)}; {advice}", start)


def _kind(character: str) -> str:
    """One character for each kind: letter, East Asian letter, digit, symbol, punctuation, space."""
    category = unicodedata.category(character)
    if character.isspace() or character in APOSTROPHES or is_invisible(character):
        return " "
    if is_letter(character):
        # Scripts without spaces set numbers right against their letters.
        unspaced = unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u109f"
        return "字" if unspaced else "a"
    if category[0] == "N":
        return "9"
    return "$" if category[0] == "S" or character in _SYMBOLIC_PUNCTUATION else "."
