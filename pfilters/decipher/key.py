"""A key: what each sign stands for."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
import regex

from pfilters.core.alphabet import GAP, ROW_END, SHIFT, SPACE, Alphabet, Codes
from pfilters.core.arrays import Indices, string_of
from pfilters.core.errors import InputError
from pfilters.core.notation import EDGE_MARK, GAP_MARK, compose, spell, spell_neighbour, unspell
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.formats.text_table import text_of

NOTHING_MARK = "NULL"
WORD_SPACE = " "

Value = tuple[str, ...]  # a letter, several letters, WORD_SPACE, or nothing
Spelling = tuple[int, ...]  # the same in the numbers of the known letters, as the searches have it
NULL: Spelling = ()
WORD_END: Spelling = (SPACE,)

_LETTER = regex.compile(r"\{[^{}]*\}|.\p{M}*")
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{N}]")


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
        return written(self.letters[sign])

    def __iter__(self) -> Iterator[str]:
        return iter(self.letters)

    def __len__(self) -> int:
        return len(self.letters)

    def to_table(self) -> dict[str, Column]:
        return {"letter": list(self), "maps_to": list(self.values())}

    def numbered(self, signs: Alphabet, known: Alphabet) -> dict[int, Spelling]:
        """The key as the searches have it, for those of its signs that the text has."""
        spellings = {sign: _spelling(value, known, f"{sign}={self[sign]}") for sign, value in self.letters.items()}
        return {signs.numbers[sign]: spelling for sign, spelling in spellings.items() if sign in signs.numbers}

    def apply(self, text: Text) -> Text:
        """The text in the key's letters. An open sign becomes a gap."""
        values = {spell(sign): "".join(map(spell, value)) for sign, value in self.letters.items()}
        table = ["", GAP_MARK, "\n", " ", *(values.get(spell(sign), GAP_MARK) for sign in text.letters)]
        return text_of(string_of(text.codes + SHIFT).translate(table).split("\n")[:-1], text.row_counts.tolist())


def written(value: Value) -> str:
    """A value as the column `maps_to` has it."""
    if len(value) == 1 and value != (WORD_SPACE,):
        return spell_neighbour(value[0])
    return "".join({WORD_SPACE: EDGE_MARK, EDGE_MARK: "{_}"}.get(x) or spell(x) for x in value) or NOTHING_MARK


def value_of(spelling: Spelling, known: Alphabet) -> Value:
    return tuple(WORD_SPACE if letter == SPACE else known[letter] for letter in spelling)


def crib_spelling(crib: str, known: Alphabet) -> Spelling:
    """As people type one: capitals and punctuation that the known text lacks make no difference."""
    letters = (unspell(letter) for letter in _LETTER.findall(compose(crib)))
    value = tuple(x if x in known else x.lower() for x in letters if x in known or _WORD_CHARACTER.match(x))
    if not value:
        raise InputError("the crib has no letters; give some words of the plaintext")
    return _spelling(value, known, "the crib")


def _spelling(value: Value, known: Alphabet, place: str) -> Spelling:
    for letter in value:
        if letter not in known.numbers and letter != WORD_SPACE:
            raise InputError(f"{place}: the known text has no letter '{letter}'; write it as normalize does")
    return tuple(known.numbers.get(letter, SPACE) for letter in value)


def _spellings(values: Sequence[Spelling | None]) -> WordList:
    """Negative codes index the marks at the end, which spell themselves."""
    return WordList.of([*((GAP,) if value is None else value for value in values), (GAP,), (ROW_END,), (SPACE,)])


def spelled_out(codes: Codes, values: Sequence[Spelling | None]) -> Codes:
    """Each sign replaced by its value, or by a gap if it is open."""
    spellings = _spellings(values)
    return spellings.codes[spellings.places_of(codes.astype(np.intp))]


def spelled_lengths(codes: Codes, values: Sequence[Spelling | None]) -> Indices:
    return _spellings(values).lengths[codes]


def _value(cell: str, known: Collection[str]) -> Value:
    if cell == NOTHING_MARK:
        return ()
    if cell in known and cell != EDGE_MARK:
        return (cell,)
    return tuple(WORD_SPACE if letter == EDGE_MARK else unspell(letter) for letter in _LETTER.findall(cell))
