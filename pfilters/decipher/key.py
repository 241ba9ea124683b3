"""A key: what each sign stands for."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

import regex

from pfilters.core.alphabet import SHIFT
from pfilters.core.arrays import string_of
from pfilters.core.notation import EDGE_MARK, GAP_MARK, spell, spell_neighbour, unspell
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.formats.text_table import text_of

NOTHING_MARK = "NULL"
WORD_SPACE = " "

Value = tuple[str, ...]  # a letter, several letters, WORD_SPACE, or nothing

_LETTER = regex.compile(r"\{[^{}]*\}|.\p{M}*")


class Key(Result, Mapping[str, str]):
    """As a mapping, it gives each value as the column `maps_to` writes it. A sign that it lacks is still open."""

    def __init__(self, letters: Mapping[str, Value]) -> None:
        self.letters = dict(letters)

    @classmethod
    def of(cls, cells: Mapping[str, str], known: Collection[str] = ()) -> Key:
        """Read values such as `e`, `sch`, `_` and `NULL`. `ch` is one letter if it is among the `known` ones."""
        if isinstance(cells, Key):
            return cells
        return cls({sign: _value(cell, known) for sign, cell in cells.items() if cell})

    def __getitem__(self, sign: str) -> str:
        value = self.letters[sign]
        if len(value) == 1 and value != (WORD_SPACE,):
            return spell_neighbour(value[0])
        return "".join({WORD_SPACE: EDGE_MARK, EDGE_MARK: "{_}"}.get(x) or spell(x) for x in value) or NOTHING_MARK

    def __iter__(self) -> Iterator[str]:
        return iter(self.letters)

    def __len__(self) -> int:
        return len(self.letters)

    def to_table(self) -> dict[str, Column]:
        return {"letter": list(self), "maps_to": list(self.values())}

    def apply(self, text: Text) -> Text:
        """The text in the key's letters. An open sign becomes a gap."""
        values = {spell(sign): "".join(map(spell, value)) for sign, value in self.letters.items()}
        table = ["", GAP_MARK, "\n", " ", *(values.get(spell(sign), GAP_MARK) for sign in text.letters)]
        return text_of(string_of(text.codes + SHIFT).translate(table).split("\n")[:-1], text.row_counts.tolist())


def _value(cell: str, known: Collection[str]) -> Value:
    if cell == NOTHING_MARK:
        return ()
    if cell in known and cell != EDGE_MARK:
        return (cell,)
    return tuple(WORD_SPACE if letter == EDGE_MARK else unspell(letter) for letter in _LETTER.findall(cell))
