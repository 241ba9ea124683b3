"""Screening a whole file at little cost: its stretches are skimmed, and only those that stand out are judged."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product

import numpy as np

from pfilters.core.arrays import Integers, code_points
from pfilters.core.errors import InputError
from pfilters.formats.blocks import Block, batches, peek
from pfilters.normalize.screening import Complaint, Screen

START = 30_000  # characters that are always judged, as one
STRETCH = 6_000
STEP, SNIPPET = 2_000, 100  # of every STEP characters, so many are skimmed
FEW = 2  # oddities of one kind in the snippets of a stretch
ADAPTING = 0.1  # how far each stretch that passes moves what counts as usual
LEAST_SHARE = 0.05  # of the text so far, for one stretch to be refused by itself
# Neighbouring shapes that hint at what the screen tests for: each of the first before each of the second.
ODDITIES = (
    [("aA", "9"), ("9", "a")],
    [(".$", "aA"), ("a", "(")],
    [("a", "A")],
    [("9$.", "9$. ")],
)

_BATCH = 200_000
# After so many, every second batch is skimmed, then every third. What is passed over stays under LEAST_SHARE.
_BATCHES_PER_STRIDE = 40


def screened(blocks: Iterable[Block], screen: Screen) -> Iterator[Block]:
    """Pass the blocks on, up to where the screen objects."""
    head, blocks = peek(blocks, START)
    if complaint := screen.complaint("".join([block.text for block in head])[:START], is_start=True):
        raise _located(complaint, head, 0)
    judge = _Judge(screen)
    rest = ""  # of the batch before, less than a stretch
    for number, batch in enumerate(batches(blocks, _BATCH)):
        if number % (1 + number // _BATCHES_PER_STRIDE) and sum(len(block.text) for block in batch) >= _BATCH:
            rest = ""
            yield from batch
            continue
        text = "".join([rest, *(block.text for block in batch)])
        is_last = len(text) - len(rest) < _BATCH
        end = len(text) if is_last else len(text) - len(text) % STRETCH
        for start, counts in zip(range(0, end, STRETCH), _skimmed(text, end, screen), strict=True):
            if complaint := judge.complaint(text, start, counts):
                start = max(0, start - STRETCH - len(rest))
                yield from _first(batch, start)  # --max-words may want no more than this
                raise _located(complaint, batch, start)
        rest = text[end:]
        yield from batch


class _Judge:
    """Meets the stretches in turn. Late in a text one odd stretch, such as a listing, does no harm: it takes two."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._seen = screen, 0
        self._usual = [0.0] * len(ODDITIES)  # in the stretches that were judged, and passed
        self._suspect = ""  # the stretch before, if it stood out

    def complaint(self, text: str, start: int, counts: Sequence[int]) -> Complaint | None:
        self._seen += 1
        before, self._suspect = self._suspect, ""
        if max(counts) <= FEW or all(n <= FEW + 1.5 * usual for n, usual in zip(counts, self._usual, strict=True)):
            return None
        self._suspect = text[start : start + STRETCH]
        is_late = self._seen * LEAST_SHARE > 1
        if is_late and not before:
            return None
        if complaint := self._screen.complaint(self._suspect, is_start=False):
            return self._screen.complaint(before, is_start=False) if is_late else complaint
        self._usual = [usual + ADAPTING * (n - usual) for n, usual in zip(counts, self._usual, strict=True)]
        return None


def _skimmed(text: str, end: int, screen: Screen) -> list[list[int]]:
    """For each stretch, how many of each of the ODDITIES its snippets have."""
    length = STRETCH // STEP * (SNIPPET + 1)
    snippets = " ".join([text[start : start + SNIPPET] for start in range(0, end, STEP)])
    shape = screen.shapes(code_points(snippets.ljust(-(-end // STRETCH) * length + 1)))
    packed = _packed_oddities().take(shape[:-1] * 128 + shape[1:]).reshape(-1, length).sum(axis=1)
    counts = packed.view(np.uint16).reshape(-1, len(ODDITIES))
    counts[counts[:, -1] < length // 8, -1] = 0  # numbers and rules are everyday things
    return [*counts.tolist()]


@cache
def _packed_oddities() -> Integers:
    """For each pair of shapes, a flag for each oddity, packed so that one sum counts them all."""
    flags = np.zeros((128, 128, len(ODDITIES)), np.uint16)
    for oddity, pairs in enumerate(ODDITIES):
        for before, after in chain(*(product(*pair) for pair in pairs)):
            flags[ord(before), ord(after), oddity] = 1
    return flags.view(np.uint64).ravel()


def _first(blocks: Sequence[Block], length: int) -> Iterator[Block]:
    """The whole lines among the first so many characters."""
    for block in blocks:
        if text := block.text[: block.text.rfind("\n", 0, max(0, length)) + 1]:
            yield block._replace(text=text)
        length -= len(block.text)


def _located(complaint: Complaint, blocks: Sequence[Block], start: int) -> InputError:
    start = max(0, start)
    place = max(start, "".join([block.text for block in blocks]).find(complaint.word, start))
    for block in blocks:
        if place < len(block.text):
            break
        place -= len(block.text)
    return block.error(complaint.message, place)
