"""Frames as a table, `left letter right count`, and frames from a text table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

import numpy as np

from pfilters.core.alphabet import GAP, Alphabet, check_letters
from pfilters.core.arrays import Indices
from pfilters.core.errors import InputError, SignError, excerpt
from pfilters.core.frame_counter import FrameCounter, check_frames
from pfilters.core.frames import EDGE, Context, Frames
from pfilters.core.notation import EDGE_MARK, FAILURE_MARK, GAP_MARK, unspell
from pfilters.core.result import Source
from pfilters.formats.text_table import OnFailure, Part, TextReader, raise_failure
from pfilters.formats.tsv import Batch, Table

GATHERED_CODES = 4_000_000
PART_OVERHEAD = 100  # the room that a part or a share takes when empty, in codes or entries


def read_frames(tables: Iterable[Table], on_failure: OnFailure = raise_failure) -> dict[Source, Frames]:
    """Each source's frames, from frames tables or text tables."""
    reader = TextReader(on_failure)
    found: dict[Source, list[Frames]] = {}
    for table in tables:
        for source, frames in _counted(table, reader) if table.has("text") else _listed(table, reader):
            shares = found.setdefault(source, [])
            shares.append(frames)
            # Adding up whenever the new shares outgrow the sum keeps both time and memory in proportion.
            if sum(len(share.counts) + PART_OVERHEAD for share in shares[1:]) > max(len(shares[0].counts), 10_000):
                found[source] = [_added(shares)]
    return {source: _added(found.pop(source)) for source in list(found) if source not in reader.failed}


def _counted(table: Table, reader: TextReader) -> Iterator[tuple[Source, Frames]]:
    for source, parts in groupby(_gathered(reader.parts(table)), lambda part: part.source):
        counter = FrameCounter()
        for part in parts:
            counter.add(part.codes, part.weights(), len(reader.letters))
        yield source, counter.result(reader.letters, renumber=True)


def _gathered(parts: Iterable[Part]) -> Iterator[Part]:
    """Bring each source's parts together, as far as memory allows. Interleaved sources come in many small ones."""
    waiting: dict[Source, list[Part]] = {}
    size, in_long_row = 0, False
    for part in parts:
        was_in_long_row, in_long_row = in_long_row, not part.cells.endswith("\n")
        urgent = part.source is None or was_in_long_row or in_long_row
        if urgent or size > GATHERED_CODES:
            yield from chain.from_iterable(waiting.values())
            waiting, size = {}, 0
        if urgent:
            yield part
        else:
            waiting.setdefault(part.source, []).append(part)
            size += len(part.codes) + PART_OVERHEAD
    yield from chain.from_iterable(waiting.values())


def _listed(table: Table, reader: TextReader) -> Iterator[tuple[Source, Frames]]:
    table.need("left", "letter", "right", "count", made_by="normalize or normalize | pframes")
    for batch in table.batches():
        if FAILURE_MARK in batch.cells["letter"]:
            reader.fail(batch, batch.cells["letter"].index(FAILURE_MARK))
        else:
            yield batch.source, _parsed(batch)


def _parsed(batch: Batch) -> Frames:
    left, letter, right = (batch.cells[column] for column in ("left", "letter", "right"))
    context: Context = "frame"
    if not any(right):
        context = "trigram" if " " in left[0].strip() else "bigram"
        right = [EDGE_MARK] * len(left)
    if context == "trigram":
        right, _, left = zip(*(cell.strip().partition(" ") for cell in left), strict=True)
    letters: dict[str, int] = {}

    def code(cell: str, marks_allowed: bool) -> int:
        sign = cell.strip()
        if len(sign.split()) != 1 or sign in (EDGE_MARK, GAP_MARK) and not marks_allowed:
            raise SignError(cell, "is not one letter; make the table with pframes, in a single --context")
        return (
            EDGE if sign == EDGE_MARK else GAP if sign == GAP_MARK else letters.setdefault(unspell(sign), len(letters))
        )

    def codes(cells: Sequence[str], marks_allowed: bool) -> Indices:
        numbers = {}
        for cell in dict.fromkeys(cells):
            try:
                numbers[cell] = code(cell, marks_allowed)
            except SignError as error:
                raise batch.error(cells.index(cell), str(error)) from None
        return np.array([numbers[cell] for cell in cells], np.intp)

    columns = codes(left, True), codes(letter, False), codes(right, True)
    return Frames(Alphabet(letters), *columns, batch.counts(), context)


def _added(shares: Sequence[Frames]) -> Frames:
    contexts = sorted({share.context for share in shares})
    if len(contexts) > 1:
        raise InputError(f"the table mixes the contexts {excerpt(', '.join(contexts))}; give pframes one --context")
    letters: dict[str, int] = {}
    columns = []
    for share in shares:
        numbers = np.array([*(letters.setdefault(letter, len(letters)) for letter in share.letters), *range(GAP, 0)])
        columns.append((numbers[share.left], numbers[share.letter], numbers[share.right], share.counts))
    check_letters(len(letters))
    left, letter, right, counts = map(np.concatenate, zip(*columns, strict=True))
    total = Frames.collect(list(letters), left, letter, right, counts, contexts[0]).ordered()
    check_frames(len(total.counts))
    return total
