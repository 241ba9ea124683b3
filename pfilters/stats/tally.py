"""The answers for many copies of a text, summed up: the commonest ones with their shares, and means with intervals."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from pfilters.core.errors import InputError, check_choice
from pfilters.core.result import Column, Columns, Result, format_column

KEYS = (
    ("left", "letter", "right"),
    ("letter", "other"),
    ("word", "rank"),
    ("letter",),
    ("word",),
    ("ngram",),
    ("unit",),
    ("length",),
    ("known",),
)
LABELS = ("class", "maps_to", "runner_up", "base", "row", "column", "sound", "known", "head")  # even if they are digits
PROSE = ("evidence",)
INTERVAL = 2.5, 97.5  # percentiles

Summary = dict[str, float] | tuple[float, float, float]  # each answer's share, or a mean with its interval


@dataclass(frozen=True, repr=False)
class Tally(Result):
    by: tuple[str, ...]
    copies: dict[tuple[str, ...], int]  # for each value of the columns `by`, how many copies have such a row
    summaries: dict[tuple[str, ...], dict[str, Summary]]  # and a summary of each other column

    def to_table(self) -> dict[str, Column]:
        table: dict[str, list[Any]] = defaultdict(list)
        for key, summaries in self.summaries.items():
            row: dict[str, Any] = dict(zip(self.by, key, strict=True))
            for name, summary in summaries.items():
                names = (name, f"{name}_share") if isinstance(summary, dict) else (name, f"{name}_low", f"{name}_high")
                row |= zip(names, next(iter(summary.items())) if isinstance(summary, dict) else summary, strict=True)
            for name, value in (row | {"copies": self.copies[key]}).items():
                table[name].append(value)
        return dict(table)

    def long_table(self) -> dict[str, Column]:
        """A row for each column of numbers, and for each different answer in the other columns."""
        rows: list[tuple[Any, ...]] = []
        for key, summaries in self.summaries.items():
            for name, summary in summaries.items():
                if isinstance(summary, dict):
                    rows += [(*key, name, *answer, None, None, None, self.copies[key]) for answer in summary.items()]
                else:
                    rows.append((*key, name, None, None, *summary, self.copies[key]))
        names = (*self.by, "measure", "answer", "share", "mean", "low", "high", "copies")
        return dict(zip(names, zip(*rows, strict=True), strict=True))


def tally(
    results: Iterable[Result | Columns], by: Sequence[str] | None = None, columns: Sequence[str] | None = None
) -> Tally:
    """Sum up one method's results for many copies of a text. Returns the commonest answers, and means with intervals.

    Rows are matched `by` these columns, by default the letter or word. `columns` chooses among the others.

    >>> text = pf.normalize(pf.sample())
    >>> table = pf.tally(pf.svd_split(pf.resample(text, seed=n)) for n in range(5)).to_table()
    >>> table["letter"][0], table["class"][0], table["class_share"][0]
    ('a', 'vowel', 1.0)
    """
    tables = [result.to_table() if isinstance(result, Result) else result for result in results]
    if not tables:
        raise InputError("there are no results to tally; make copies with pfilters resample")
    names = list(tables[0])
    by = tuple(next((key for key in KEYS if set(key) <= set(names)), ()) if by is None else by)
    chosen = [name for name in columns or names if name not in by and (columns or name not in PROSE)]
    for name in (*by, *chosen):
        check_choice("a column", name, names)
    if not chosen:
        raise InputError("there is no column left to tally; give the result of a command")
    cells = {name: [cell for table in tables for cell in format_column(table[name], 12)] for name in (*by, *chosen)}
    rows: dict[tuple[str, ...], list[int]] = defaultdict(list)
    copy = [number for number, table in enumerate(tables) for _ in table[chosen[0]]]
    for row in range(len(copy)):
        same = rows[tuple(cells[name][row] for name in by)]
        if same and copy[same[-1]] == copy[row]:
            raise InputError("a copy has several rows for one item; name the columns that tell them apart with --by")
        same.append(row)
    summarise = {name: _summariser(name, cells[name]) for name in chosen}
    summaries = {key: {name: summarise[name](members) for name in chosen} for key, members in rows.items()}
    return Tally(by, {key: len(members) for key, members in rows.items()}, summaries)


def _is_numeric(name: str, cells: Sequence[str]) -> bool:
    with suppress(ValueError):
        return name not in LABELS and np.array([cell or "nan" for cell in cells], float).ndim == 1
    return False


def _summariser(name: str, cells: Sequence[str]) -> Callable[[list[int]], Summary]:
    def shares(rows: list[int]) -> Summary:
        return {answer: count / len(rows) for answer, count in Counter(cells[row] for row in rows).most_common()}

    def mean(rows: list[int]) -> Summary:
        values = [float(cells[row]) for row in rows if cells[row]]
        low, high = np.percentile(values, INTERVAL).tolist() if len(values) > 1 else (math.nan, math.nan)
        return math.fsum(values) / len(values) if values else math.nan, low, high

    return mean if _is_numeric(name, cells) else shares
