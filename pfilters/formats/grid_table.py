"""Grid tables: `letter row column`, as syllable-grid writes them and users edit them."""

from collections.abc import Iterable

from pfilters.core.errors import excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table

Cell = tuple[str | None, str | None]  # a row and a column; None is unknown


def grid_label(written: str) -> str | None:
    return None if written.strip() in ("", "?") else compose(written.strip())


def read_grids(tables: Iterable[Table]) -> dict[Source, dict[str, Cell]]:
    """Each source's cells by sign."""
    found: dict[Source, dict[str, Cell]] = {}
    for table in tables:
        table.need("letter", "row", "column", made_by="syllable-grid")
        for line, row in table.rows():
            sign, cell = compose(row["letter"].strip()), (grid_label(row["row"]), grid_label(row["column"]))
            if found.setdefault(row.get("source"), {}).setdefault(sign, cell) != cell:
                raise located(table.file, line, f"{excerpt(sign)} has two places in the grid; keep one")
    return found
