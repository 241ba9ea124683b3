"""Files as streams of decoded blocks, so that memory stays flat however long a file or a line is."""

import codecs
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, NamedTuple

import numpy as np

from pfilters.core.errors import InputError, located

BLOCK_BYTES = 1 << 18  # the arrays made from one block stay in the processor's cache
LONGEST_LINE = 10_000_000  # characters, where a format needs whole lines
_BATCH = 50_000  # characters
BOM = "\ufeff"


class Block(NamedTuple):
    text: str
    file: str
    line: int  # the line on which `text` starts
    source: str = ""  # for --by
    counts: Sequence[int] | None = None  # in a word list, of each line

    def error(self, message: str, offset: int = 0) -> InputError:
        return located(self.file, self.line + self.text.count("\n", 0, offset), message)


def read_blocks(stream: IO[bytes], file: str, encoding: str | None = None) -> Iterator[Block]:
    """Decode a stream. Every line end becomes LF, the last line gets one, and a leading BOM goes.

    Only raw text has an `encoding` that users can choose. Every other file is UTF-8.
    """
    advice = "name its encoding with --encoding (cp1252 or utf-16-le, say)" if encoding else "save it as UTF-8"
    encoding = encoding or "utf-8"
    decoder = codecs.getincrementaldecoder(encoding)()
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    line, last = 1, ""
    while True:
        raw = stream.read(BLOCK_BYTES)
        if len(raw) == BLOCK_BYTES:
            raw += stream.readline(BLOCK_BYTES // 16)
        ended = len(raw) < BLOCK_BYTES
        try:
            text = decoder.decode(raw, final=ended)
        except UnicodeError as error:
            line += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
            raise located(file, line, f"not valid {encoding}; if it is text, {advice}") from None
        # In UTF-8 a line feed is one byte and no part of another character, and bytes are quicker to search.
        plain = encoding == "utf-8"
        if "\r" in text or line_ends.getstate()[1]:
            text, plain = line_ends.decode(text, final=ended), False
        block = Block(text if last else text.removeprefix(BOM), file, line)
        if b"\0" in raw and "\0" in text:
            raise block.error(f"NUL bytes, so this is a binary file; if it is text, {advice}", text.index("\0"))
        if block.text:
            yield block
            line += int(np.count_nonzero(np.frombuffer(raw, np.uint8) == ord("\n"))) if plain else text.count("\n")
            last = text[-1]
        if ended:
            break
    if last not in "\n":
        yield Block("\n", file, line)


def string_blocks(text: str, file: str = "text") -> Iterator[Block]:
    return read_blocks(io.BytesIO(text.encode()), file)


def whole_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """The same text, in blocks that end where a line does."""
    held = ""
    for block in blocks:
        text = held + block.text
        end = text.rfind("\n") + 1
        held = text[end:]
        if len(held) > LONGEST_LINE:
            raise block.error(f"this line is past the limit of {LONGEST_LINE:,} characters", len(block.text))
        if end:
            yield block._replace(text=text[:end])


def numbered_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """One line at a time, without its line end."""
    for block in whole_lines(blocks):
        for number, text in enumerate(block.text[:-1].split("\n"), block.line):
            yield Block(text.removeprefix(BOM), block.file, number)


def joined(blocks: Sequence[Block]) -> Block:
    return blocks[0]._replace(text="".join([block.text for block in blocks]))


def batches(blocks: Iterable[Block], length: int) -> Iterator[list[Block]]:
    """The blocks in lists that hold at least so many characters, but for the last."""
    batch, size = [], 0
    for block in blocks:
        batch.append(block)
        size += len(block.text)
        if size >= length:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def batched(blocks: Iterable[Block]) -> Iterator[Block]:
    """Single lines joined into blocks that are long enough for array routines."""
    return map(joined, batches(blocks, _BATCH))


def peek(blocks: Iterable[Block], length: int) -> tuple[list[Block], Iterator[Block]]:
    """The blocks that hold the first so many characters, and all the blocks."""
    blocks = iter(blocks)
    head = next(batches(blocks, length), [])
    return head, chain(head, blocks)
