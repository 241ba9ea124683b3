"""CoNLL-U, the format of Universal Dependencies treebanks."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from pfilters.core.errors import excerpt
from pfilters.formats.blocks import Block, numbered_lines

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class Token(NamedTuple):
    file: str
    line: int
    id: str  # "3" for a word, "3-4" for a multiword token, "3.1" for an empty node
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


def read_sentences(blocks: Iterable[Block]) -> Iterator[list[Token]]:
    """Every token line of each sentence."""
    sentence: list[Token] = []
    for line in chain(numbered_lines(blocks), [Block("", "", 0)]):
        if line.text.startswith("#"):
            continue
        fields = line.text.rstrip("\t").split("\t")
        if line.text.strip() and len(fields) != 10:
            raise line.error(f"{len(fields)} tab-separated fields, where CoNLL-U has 10; is --from conllu right?")
        if line.text.strip() and not _ID.fullmatch(fields[0]):
            raise line.error(f"{excerpt(fields[0])} is no CoNLL-U word number; is --from conllu right?")
        restarts = fields[0].partition("-")[0] == "1" and any(token.id.isdecimal() for token in sentence[-2:])
        if sentence and (restarts or not line.text.strip()):
            yield sentence
            sentence = []
        if line.text.strip():
            sentence.append(Token(line.file, line.line, *fields))


def _written_words(sentence: list[Token]) -> Iterator[str]:
    """The tokens as they were written: `del`, and not its parts `de` and `el`."""
    covered = 0
    for token in sentence:
        first, _, last = token.id.partition("-")
        if "." not in first and int(first) > covered:
            covered = int(last or first)
            yield token.form


def read_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each sentence as a line of its written words."""
    for sentence in read_sentences(blocks):
        yield Block(" ".join(_written_words(sentence)) + "\n", sentence[0].file, sentence[0].line)
