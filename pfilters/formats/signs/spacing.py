"""The white space and the rows of a text held as symbols."""

from collections.abc import Iterable, Iterator

import numpy as np

from pfilters.core.arrays import Integers, without
from pfilters.core.errors import InputError
from pfilters.formats.signs.lookup import NOTHING

BLANK, NEWLINE = ord(" "), ord("\n")
LONGEST_REVERSED_ROW = 10_000_000  # letters


def tidy(
    parts: Iterable[Integers], keep_empty_rows: bool = False, blank: int = BLANK, row_end: int = NEWLINE
) -> Iterator[Integers]:
    """Leave one space between words, and none at either end of a row. NOTHING goes too."""
    last = row_end  # the latest symbol seen; if it is a space, it has not been written yet
    for symbols in parts:
        if len(symbols) and symbols[-1] == NOTHING:
            symbols = without(symbols, symbols == NOTHING)
        if not len(symbols):
            continue
        written = 0
        if last == blank or (last == row_end and symbols[0] in (blank, row_end, NOTHING)):
            symbols, written = np.concatenate((np.array([last], symbols.dtype), symbols)), int(last == row_end)
        symbols = _collapsed(symbols, keep_empty_rows, blank, row_end)
        last = int(symbols[-1])
        yield symbols[written : len(symbols) - (last == blank)]


def _collapsed(symbols: Integers, keep_empty_rows: bool, blank: int, row_end: int) -> Integers:
    """Each run of white space shrinks to its last symbol, which ends a row if any symbol of the run did."""
    newline = symbols == row_end
    white = newline | (symbols == blank)
    holes = np.flatnonzero(symbols == NOTHING)
    if len(holes):  # each counts as what follows it, so that it does not break a run
        following = holes[np.append(np.diff(holes) > 1, True)] + 1
        white[holes] = white[following[following.searchsorted(holes)]]
    surplus = np.zeros(len(symbols), bool)
    np.logical_and(white[:-1], white[1:], out=surplus[:-1])
    surplus[holes] = True
    if not (lost := newline & surplus).any():
        return without(symbols, surplus)
    kept = np.flatnonzero(~surplus)
    collapsed, row_ends = symbols.take(kept, mode="wrap"), kept.searchsorted(np.flatnonzero(lost))
    collapsed[row_ends] = row_end
    if keep_empty_rows:
        lost_rows = np.bincount(row_ends, minlength=len(kept))
        return np.repeat(collapsed, np.maximum(lost_rows + newline[kept], 1))
    return collapsed


def reversed_rows(symbols: Integers, unfinished: list[Integers]) -> Integers:
    """The rows that end in this part, each turned round. The rest waits in `unfinished` for the next part."""
    unfinished.append(symbols)
    if NEWLINE not in symbols:
        if sum(map(len, unfinished)) > LONGEST_REVERSED_ROW:
            raise InputError(f"a row is past the limit of {LONGEST_REVERSED_ROW:,} letters for --reverse")
        return symbols[:0]
    symbols = np.concatenate(unfinished)
    ends = np.flatnonzero(symbols == NEWLINE)
    unfinished[:] = [symbols[ends[-1] + 1 :]]
    lengths = np.diff(ends, prepend=-1)
    mirrored = np.repeat(2 * ends - lengths, lengths) - np.arange(ends[-1] + 1)
    mirrored[ends] = ends
    return symbols.take(mirrored)
