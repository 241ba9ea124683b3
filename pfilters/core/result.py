"""What every method returns: an object that can lay itself out as the table of its command."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Source = str | None  # None where a table has no `source` column
Column = Sequence[Any] | NDArray[Any]
Columns = Mapping[str, Column]
Progress = Callable[[float], None]  # is told what share of the work is done

COPY_MARK = "#"  # the source A#7 is the seventh random copy of A
SHOWN_ROWS, SHOWN_CHARACTERS = 12, 60


def no_progress(done: float) -> None:
    pass


class Result:
    """Subclasses are dataclasses with repr=False."""

    def to_table(self) -> dict[str, Column]:
        """The columns that the command writes, by name. `pandas.DataFrame` takes them as they are."""
        raise NotImplementedError

    def __repr__(self) -> str:
        table = self.to_table()
        rows = max(map(len, table.values()))
        columns = [[name, *map(_shown, format_column(cells[:SHOWN_ROWS], 3))] for name, cells in table.items()]
        lines = columns if rows == 1 else list(map(list, zip(*columns, strict=True)))
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        more = [f"... and {rows - SHOWN_ROWS:,} more rows"] * (rows > SHOWN_ROWS)
        return "\n".join([type(self).__name__, *body, *more])


@dataclass(frozen=True, repr=False)
class Record(Result):
    """A result of one row, whose fields are its columns."""

    def to_table(self) -> dict[str, Column]:
        return {field.name: [getattr(self, field.name)] for field in fields(self)}


def _shown(cell: str) -> str:
    cell = cell if cell.isprintable() else repr(cell)[1:-1]
    return cell if len(cell) <= SHOWN_CHARACTERS else cell[:SHOWN_CHARACTERS] + "..."


def format_column(column: Column, digits: int) -> list[str]:
    values = column.tolist() if isinstance(column, np.ndarray) else column
    if set(map(type, values)) <= {str, int}:
        return list(map(str, values))
    return [_format_cell(value, digits) for value in values]


def _format_cell(value: object, digits: int) -> str:
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else f"{value + 0.0:.{digits}g}"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def copy_name(source: Source, number: int) -> str:
    return f"{source or ''}{COPY_MARK * (source is not None)}{number}"


def original_of(copy: Source) -> Source:
    """The source of which this is a copy, if it names one."""
    source, mark, number = (copy or "").rpartition(COPY_MARK)
    return source if mark and number.isdecimal() else None
