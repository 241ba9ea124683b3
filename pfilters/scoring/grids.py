"""How well a syllabary's grid agrees with the true one. The labels of rows and columns need not match."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pfilters.core.errors import InputError
from pfilters.core.result import Record, Result
from pfilters.formats.grid_table import Cell
from pfilters.scoring.metrics import percent


@dataclass(frozen=True, repr=False)
class GridScore(Record):
    signs: int
    row_rand_index: float
    row_precision: float
    row_recall: float
    column_rand_index: float
    column_precision: float
    column_recall: float
    missing: int  # gold signs that the result lacks, as it does if the text does


def score_grid(found: Mapping[str, Cell] | Result, gold: Mapping[str, Cell]) -> GridScore:
    """Score a grid, or a (row, column) for each sign, over the signs that `gold` places.

    Returns the adjusted Rand index (Hubert & Arabie 1985), and the precision and recall of the pairs put together.
    An unplaced sign is with no other.

    >>> pf.score_grid({"x": ("1", None), "y": ("1", None)}, {"x": ("k", "a"), "y": ("k", "o")}).row_recall
    100.0
    """
    if isinstance(found, Result):
        table = found.to_table()
        found = dict(zip(table["letter"], zip(table["row"], table["column"], strict=True), strict=True))
    placed = [sign for sign, cell in gold.items() if any(cell)]
    signs = [sign for sign in placed if sign in found]
    if not signs:
        raise InputError("the gold table places none of these signs; check that it is for this text")
    rows, columns = (
        _agreement([(found[sign][side] or (sign,), gold[sign][side]) for sign in signs if gold[sign][side]])
        for side in (0, 1)
    )
    return GridScore(len(signs), *rows, *columns, len(placed) - len(signs))


def _agreement(labels: Sequence[tuple[Hashable, Hashable]]) -> tuple[float, float, float]:
    def pairs(groups: Iterable[Hashable]) -> int:
        return sum(math.comb(size, 2) for size in Counter(groups).values())

    both, found, true = pairs(labels), pairs(said for said, _ in labels), pairs(right for _, right in labels)
    chance = found * true / max(math.comb(len(labels), 2), 1)
    return percent(both - chance, (found + true) / 2 - chance), percent(both, found), percent(both, true)
