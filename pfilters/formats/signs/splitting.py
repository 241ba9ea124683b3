"""Cutting text into signs, each of one character or several."""

from collections.abc import Callable
from functools import cache

import numpy as np

from pfilters.core.arrays import Flags, Integers, code_points, lazy_zeros, without
from pfilters.core.errors import SignError
from pfilters.formats.signs.lookup import Lookup
from pfilters.formats.signs.symbols import LONGEST_SIGN, Symbols

_MAY_JOIN = 2**32 - 1
_SLOT_BITS = 17
_BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse modulo 2**64


class Splitter:
    """Gives the number that a rule has for each sign of a text.

    `may_join` tells the characters that may belong to a longer sign. Given the code points and where those
    characters are, `joins` marks the ones that do continue the sign before them.
    """

    def __init__(
        self,
        symbols: Symbols,
        rule: Callable[[int], int],
        may_join: Callable[[str], bool],
        joins: Callable[[Integers, Flags], Flags],
    ) -> None:
        self._symbols, self._joins = symbols, joins
        self._of_signs = Lookup(rule)
        self._of_characters = Lookup(lambda point: _MAY_JOIN if may_join(chr(point)) else rule(point))
        self._cached_hashes = lazy_zeros(1 << _SLOT_BITS, np.uint64)
        self._cached_symbols = lazy_zeros(1 << _SLOT_BITS, np.uint32)

    def split(self, text: str) -> tuple[Integers, str]:
        """Unless a line ends the text, its last sign may go on in the next block, and is handed back."""
        points = code_points(text)
        found = self._of_characters(points)
        is_open = text[-1:] not in "\n"
        end = len(text) - is_open
        if found.max(initial=0) < _MAY_JOIN:
            return found[:end], text[end:]
        joined = self._joins(points, found == _MAY_JOIN)
        joined[0] = False
        if is_open:
            end -= int(joined[::-1][: LONGEST_SIGN + 1].argmin())
            if joined[end]:
                _short(text[end - LONGEST_SIGN :])
        points, joined = points[:end], joined[:end]
        if joined.any():
            turns = np.flatnonzero(joined != np.append(joined[1:], False))
            starts, ends = turns[::2], turns[1::2] + 1
            points[starts] = self._numbered(text, points, starts, ends)
        return self._of_signs(without(points, joined)), text[end:]

    def _numbered(self, text: str, points: Integers, starts: Integers, ends: Integers) -> Integers:
        # Running sums give every sign a 64-bit polynomial hash at once, and a cache turns most hashes into
        # symbols. Only the misses are looked at as strings.
        first, last = int(starts[0]), int(ends[-1])
        powers, inverse_powers = _powers(len(points).bit_length())
        sums = np.zeros(last + 1, np.uint64)
        np.cumsum(points[first:last] * powers[first:last], out=sums[first + 1 :])
        hashes = (sums.take(ends, mode="wrap") - sums.take(starts, mode="wrap")) * inverse_powers.take(
            starts, mode="wrap"
        )
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        symbols = self._cached_symbols.take(slots, mode="wrap")
        missed = np.flatnonzero(self._cached_hashes.take(slots, mode="wrap") != hashes)
        if len(missed):
            _, samples, which = np.unique(hashes[missed], return_index=True, return_inverse=True)
            new = missed[samples]
            spans = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
            found = np.array([self._symbols.symbol(_short(text[start:end])) for start, end in spans])
            symbols[missed] = found[which]
            self._cached_hashes[slots[new]], self._cached_symbols[slots[new]] = hashes[new], found
        return symbols


def _short(sign: str) -> str:
    if len(sign) > LONGEST_SIGN:
        raise SignError(sign, f"starts a sign that does not end within the limit of {LONGEST_SIGN} characters")
    return sign


@cache
def _powers(bits: int) -> tuple[Integers, Integers]:
    """_BASE ** (n + 2) and _BASE ** -(n + 1), so that every character of a sign is multiplied at least once."""
    powers, inverses = (np.cumprod(np.full(1 << bits, base, np.uint64)) for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    return powers * np.uint64(_BASE), inverses
