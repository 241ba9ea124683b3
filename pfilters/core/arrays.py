"""Names for kinds of array, and small routines that numpy lacks or is slow at."""

import mmap
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Indices = NDArray[np.intp]
Counts = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.array([text], f"U{len(text) or 1}").view(np.uint32)[: len(text)]


def string_of(points: NDArray[np.integer]) -> str:
    """The reverse of `code_points`, for points above 0."""
    return str(np.ascontiguousarray(points, np.uint32).view(f"U{len(points)}").item()) if len(points) else ""


def lazy_zeros(size: int, dtype: type[np.integer[Any]]) -> Integers:
    """A large table of which a text uses little. Mapped memory costs nothing until it is written to."""
    return np.frombuffer(mmap.mmap(-1, size * np.dtype(dtype).itemsize or 1, access=mmap.ACCESS_COPY), dtype, size)


def run_starts(ordered: Integers) -> NDArray[np.intp]:
    """Where each run of equal values starts."""
    differs = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return np.flatnonzero(differs)


def distinct(values: Integers) -> Integers:
    """As np.unique, whose first call costs more than a small book does."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def dense_ranks(values: Integers) -> Indices:
    """For each value from 0, its place among the distinct ones. Small values need no sorting."""
    if values.max(initial=0) > 16 * len(values):
        return np.unique(values, return_inverse=True)[1]
    present = np.zeros(values.max(initial=0) + 1, bool)
    present[values] = True
    kinds = np.flatnonzero(present)
    numbers = np.empty(len(present), np.intp)
    numbers[kinds] = np.arange(len(kinds))
    return numbers[values]


def without(values: Integers, unwanted: NDArray[np.bool_]) -> Integers:
    """`values[~unwanted]`, in the quickest way for so many unwanted values."""
    count = np.count_nonzero(unwanted)
    if not count:
        return values
    if count > len(values) // 40:
        return values.take(np.flatnonzero(~unwanted), mode="wrap")
    if count > len(values) // 2000:
        return values[~unwanted]
    cuts = [-1, *np.flatnonzero(unwanted).tolist(), len(values)]
    return np.concatenate([values[start + 1 : end] for start, end in pairwise(cuts)])


def sum_by_key(keys: Integers, counts: Integers) -> tuple[Integers, NDArray[np.int64]]:
    """The distinct keys in order, and the sum of each one's counts."""
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    return keys[order[starts]], np.add.reduceat(counts[order], starts, dtype=np.int64)


def numbered(items: Iterable[Hashable]) -> Indices:
    """Number things from 0 by their first appearance, so that their names make no difference."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.intp)


def starts_of(lengths: Integers) -> Indices:
    """Where each of these runs starts, if they lie end to end."""
    return np.asarray(np.cumsum(lengths) - lengths, np.intp)


def places_in(lengths: Integers) -> Indices:
    """For each item of such runs, how many stand before it in its own."""
    return np.arange(lengths.sum()) - np.repeat(starts_of(lengths), lengths)


class Groups:
    """Sums by group, as np.bincount gives, but for many rows of values at once."""

    def __init__(self, groups: Integers, size: int) -> None:
        self._order = None if (groups[1:] >= groups[:-1]).all() else np.argsort(groups, kind="stable")
        ordered = groups if self._order is None else groups[self._order]
        self._starts, self._size = run_starts(ordered), size
        self._present = ordered[self._starts]

    def sum(self, values: Floats) -> Floats:
        sums = np.zeros((*values.shape[:-1], self._size), values.dtype)
        ordered = values if self._order is None else values.take(self._order, axis=-1)
        sums[..., self._present] = np.add.reduceat(ordered, self._starts, axis=-1)
        return sums
