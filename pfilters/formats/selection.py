"""Choosing and grouping the lines of a file by what it says of them: IVTFF variables, or other columns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Selection(NamedTuple):
    where: Sequence[tuple[str, str]] = ()
    by: str = ""

    def names(self) -> list[str]:
        return [name for name, _ in self.where] + [self.by] * bool(self.by)

    def wants(self, values: Mapping[str, str]) -> bool:
        """Every name in `where` must have one of the values that are listed for it."""
        return all((name, values.get(name)) in self.where for name, _ in self.where)

    def source(self, values: Mapping[str, str]) -> str:
        return values.get(self.by, "")
