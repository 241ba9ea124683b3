"""Apply a rule written in plain Python to millions of symbols, calling it once for each distinct one."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from pfilters.core.arrays import Integers, distinct, lazy_zeros, places_in, without

CODE_POINTS = 0x110000
SYMBOLS = CODE_POINTS + 200_000  # the rest name strings of several characters
NOTHING = SYMBOLS  # holds the place of a symbol that is gone. Numbers above it stand for longer results


class Lookup:
    """A rule from a symbol to a number above 0."""

    def __init__(self, rule: Callable[[int], int]) -> None:
        self._rule = rule
        self._table = lazy_zeros(SYMBOLS, np.uint32)

    def __call__(self, symbols: Integers) -> Integers:
        found = self._table.take(symbols, mode="wrap")  # "wrap" skips a bounds check
        if not found.min(initial=1):
            for symbol in distinct(symbols[found == 0]).tolist():
                self._table[symbol] = self._rule(symbol)
            found = self._table.take(symbols, mode="wrap")
        return found


class Rewrite:
    """A rule from a symbol to any number of symbols."""

    def __init__(self, rule: Callable[[int], Sequence[int]]) -> None:
        self._rule = rule
        self.number = cache(self._learn)  # one for each result, to be handed to `results`
        self.numbers = Lookup(self.number)
        self._longer: list[Sequence[int]] = [()]
        self._pool = np.zeros(0, np.uint32)
        self._starts = self._lengths = np.zeros(0, np.intp)

    def _learn(self, symbol: int) -> int:
        result = self._rule(symbol)
        if len(result) <= 1:
            return result[0] if result else NOTHING
        self._longer.append(result)
        return NOTHING + len(self._longer) - 1

    def __call__(self, symbols: Integers) -> Integers:
        found = self.results(self.numbers(symbols))
        return without(found, found == NOTHING)

    def results(self, found: Integers) -> Integers:
        """These may hold NOTHING, which `tidy` takes out at no extra cost."""
        return self._expanded(found) if len(self._longer) > 1 and found.max(initial=0) > NOTHING else found

    def _expanded(self, found: Integers) -> Integers:
        if len(self._lengths) < len(self._longer):
            self._lengths = np.array([len(result) for result in self._longer])
            self._starts = np.cumsum(self._lengths) - self._lengths
            self._pool = np.array([symbol for result in self._longer for symbol in result], np.uint32)
        places = np.flatnonzero(found > NOTHING)
        entries = found.take(places, mode="wrap").astype(np.intp) - NOTHING
        lengths = self._lengths.take(entries, mode="wrap")
        ends = places + np.cumsum(lengths - 1) + 1
        if len(places) < len(found) // 30:
            within = places_in(lengths)
            slots = np.repeat(ends - lengths, lengths) + within
            expanded = np.insert(found, np.repeat(places, lengths - 1), 0)
            expanded[slots] = self._pool[np.repeat(self._starts[entries], lengths) + within]
            return expanded
        # Walk along `found` a step at a time, with a jump to the pool and back for each longer result.
        jumps = len(found) + self._starts.take(entries, mode="wrap") - places
        steps = np.ones(len(found) + ends[-1] - places[-1], np.intp)
        steps[0] = 0
        np.add.at(steps, ends - lengths, jumps)
        np.add.at(steps, ends, 1 - jumps - lengths)
        return np.concatenate((found, self._pool)).take(np.cumsum(steps[:-1]), mode="wrap")
