"""Letters of several signs, found from left to right, the longest first."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from pfilters.core.arrays import Integers, without
from pfilters.core.errors import InputError
from pfilters.formats.signs.lookup import Lookup

LARGEST_TRIE = 20_000_000  # cells

_OTHER = 1  # the column for every sign that is part of no digraph


class Digraphs:
    """A trie, walked from every position of a block at once. Node 0 is the dead end."""

    def __init__(self, merged: Mapping[tuple[str, ...], int], sign_of: Callable[[int], str]) -> None:
        """`merged` gives the symbol that replaces each sequence of signs."""
        columns = {sign: n for n, sign in enumerate({sign for signs in merged for sign in signs}, _OTHER + 1)}
        self._column = Lookup(lambda symbol: columns.get(sign_of(symbol), _OTHER))
        self._longest = max(map(len, merged))
        self._width = len(columns) + _OTHER + 1
        # A single sign's node is its column, so the first two signs of a match take one step.
        nodes: dict[tuple[str, ...], int] = {(sign,): column for sign, column in columns.items()}
        prefixes = sorted({signs[:length] for signs in merged for length in range(2, len(signs) + 1)})
        nodes |= {prefix: node for node, prefix in enumerate(prefixes, self._width)}
        if (len(nodes) + 2) * self._width > LARGEST_TRIE:
            raise InputError(f"the digraphs are past the limit of {LARGEST_TRIE:,} signs times prefixes; declare fewer")
        self._next = np.zeros((len(nodes) + 2) * self._width, np.uint32)
        self._symbol = np.zeros(len(nodes) + 2, np.uint32)
        for prefix in prefixes:
            self._next[nodes[prefix[:-1]] * self._width + columns[prefix[-1]]] = nodes[prefix]
            self._symbol[nodes[prefix]] = merged.get(prefix, 0)

    def merge(self, parts: Iterable[Integers]) -> Iterator[Integers]:
        held: Integers = np.zeros(0, np.uint32)
        for part in parts:
            symbols = np.concatenate((held, part))
            # A match that starts near the end may go on in the next part, unless the line ends here.
            settled = len(symbols) if ord("\n") in symbols[-1:] else max(0, len(symbols) - self._longest)
            starts, lengths, found = self._matches(symbols, settled)
            settled = max([settled, *(starts + lengths)[-1:]])
            swallowed = np.zeros(settled, bool)
            for offset in range(1, self._longest):
                swallowed[starts[lengths > offset] + offset] = True
            symbols[starts], held = found, symbols[settled:]
            yield without(symbols[:settled], swallowed)
        yield held

    def _matches(self, symbols: Integers, settled: int) -> tuple[Integers, Integers, Integers]:
        columns = np.append(self._column(symbols), np.full(self._longest, _OTHER, np.uint32))
        nodes = self._next.take(columns[:settled] * self._width + columns[1 : settled + 1], mode="wrap")
        starts = np.flatnonzero(nodes != 0)
        nodes, alive = nodes.take(starts), np.arange(len(starts))
        lengths, found = np.full(len(starts), 2), self._symbol.take(nodes)
        for offset in range(2, self._longest):
            nodes = self._next.take(nodes * self._width + columns.take(starts.take(alive) + offset))
            going_on = np.flatnonzero(nodes != 0)
            nodes, alive = nodes.take(going_on), alive.take(going_on)
            complete = np.flatnonzero(self._symbol.take(nodes) != 0)
            lengths[alive[complete]], found[alive[complete]] = offset + 1, self._symbol.take(nodes[complete])
        matched = np.flatnonzero(found != 0)
        chosen = matched[_leftmost(starts[matched], starts[matched] + lengths[matched])]
        return starts[chosen], lengths[chosen], found[chosen]


def _leftmost(starts: Integers, ends: Integers) -> Integers:
    """Of matches that overlap, as the two in `aaa` do, keep the one that reading from the left meets."""
    kept = np.ones(len(starts), bool)
    contested = np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1
    reach, previous = 0, -1
    spans = zip(
        contested.tolist(),
        starts[contested].tolist(),
        ends[contested].tolist(),
        ends[contested - 1].tolist(),
        strict=True,
    )
    for match, start, end, end_before in spans:
        if match - 1 != previous:
            reach = end_before
        if start < reach:
            kept[match] = False
        else:
            reach = end
        previous = match
    return np.flatnonzero(kept)
