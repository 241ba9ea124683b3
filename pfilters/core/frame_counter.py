"""Counting frames in a stream of codes, in memory that grows only with the distinct frames."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pfilters.core.alphabet import ROW_END, SHIFT, own_letters
from pfilters.core.arrays import Integers, lazy_zeros, run_starts, sum_by_key
from pfilters.core.errors import InputError
from pfilters.core.frames import EDGE, Frames

MOST_FRAMES = 20_000_000

_LARGEST_CUBE = 160  # with more codes than this, a cell for every possible frame would take too much room
_CELLS_PER_CODE = 10  # a shorter text is quicker to sort than its cube is to read
_WAITING_KEYS = 2_000_000


def check_frames(count: int) -> None:
    if count > MOST_FRAMES:
        raise InputError(f"past the limit of {MOST_FRAMES:,} distinct frames; take a part with normalize --max-words")


class _Tally:
    """Counts of three codes in a row, packed into one number in base `size`."""

    def __init__(self, size: int, in_cube: bool) -> None:
        self.size, self.in_cube = size, in_cube
        self._cube = lazy_zeros(size**3 if in_cube else 0, np.int64)
        self._keys: Integers = np.zeros(0, np.int64)
        self._counts = np.zeros(0, np.int64)
        self._waiting: list[Integers] = []

    def add_text(self, codes: Integers, weights: Integers | None) -> None:
        keys = np.multiply(codes[:-2], self.size, dtype=np.uint32 if self.size**3 < 2**32 else np.uint64)
        keys += codes[1:-1]
        keys *= self.size
        keys += codes[2:]
        self.add(keys, weights)

    def add(self, keys: Integers, weights: Integers | None) -> None:
        if self.in_cube:
            np.add.at(self._cube, keys.astype(np.intp), 1 if weights is None else weights)
        elif weights is not None:
            self._merge(keys, weights)
        else:
            self._waiting.append(keys)
            if sum(map(len, self._waiting)) > _WAITING_KEYS:
                self._merge_waiting()

    def _merge(self, keys: Integers, counts: Integers) -> None:
        self._keys, self._counts = sum_by_key(
            np.append(self._keys, keys.astype(np.int64)), np.append(self._counts, counts)
        )
        check_frames(len(self._keys))

    def _merge_waiting(self) -> None:
        if self._waiting:
            keys, self._waiting = np.concatenate(self._waiting), []
            keys.sort()
            starts = run_starts(keys)
            self._merge(keys[starts], np.diff(starts, append=len(keys)))

    def entries(self) -> tuple[tuple[Integers, ...], Integers]:
        self._merge_waiting()
        keys = np.flatnonzero(self._cube != 0) if self.in_cube else self._keys
        return np.unravel_index(keys, (self.size,) * 3), self._cube[keys] if self.in_cube else self._counts

    def enlarged(self, size: int, in_cube: bool) -> _Tally:
        larger = _Tally(size, in_cube)
        codes, counts = self.entries()
        larger.add(np.ravel_multi_index(codes, (size,) * 3), counts)
        return larger


class FrameCounter:
    """Counts the frames of a text that comes in parts, cut anywhere between two codes."""

    def __init__(self) -> None:
        self._tally, self._length = _Tally(0, False), 0
        self._last_two: Integers = np.full(2, ROW_END + SHIFT, np.uint32)

    def add(self, shifted: Integers, weights: Integers | None, letters: int) -> None:
        """Count codes with SHIFT added, of so many `letters`. `weights` says how often the row of each occurs."""
        codes = np.concatenate((self._last_two, shifted))
        self._last_two = codes[-2:].copy()
        self._length += len(shifted)
        needed = SHIFT + letters
        size = self._tally.size if needed <= self._tally.size else needed + needed // 16
        in_cube = size <= _LARGEST_CUBE and size**3 < _CELLS_PER_CODE * self._length
        if (size, in_cube) != (self._tally.size, self._tally.in_cube):
            self._tally = self._tally.enlarged(size, in_cube)
        # A letter's frame is complete at the next code, which is in the same row and has the same weight.
        self._tally.add_text(codes, weights)

    def result(self, letters: Sequence[str], renumber: bool = False) -> Frames:
        """Unless they are to be renumbered, the letters keep their numbers, even those that do not occur."""
        (left, letter, right), counts = self._tally.entries()
        centred = letter >= SHIFT
        left, letter, right = (codes[centred] - SHIFT for codes in (left, letter, right))
        left[left == ROW_END] = right[right == ROW_END] = EDGE
        if renumber:
            letters, (left, letter, right) = own_letters(letters, np.stack((left, letter, right)))
        return Frames.collect(letters, left, letter, right, counts[centred])
