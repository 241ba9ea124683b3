"""The letters of a text. Methods see only their numbers, from 0, and the negative codes below."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pfilters.core.arrays import Flags, Integers, distinct, string_of
from pfilters.core.errors import InputError
from pfilters.core.notation import GAP_MARK, spell

SPACE = -1
ROW_END = -2
GAP = -3  # an unreadable stretch: no letter, no neighbour and no word edge
SHIFT = 1 - GAP  # lifts every code above 0, as tables and strings need

Word = tuple[int, ...]
Codes = NDArray[np.signedinteger[Any]]

MOST_LETTERS = 60_000


class Alphabet(tuple[str, ...]):
    """The labels of the letters, in the order of `Frames.standard_order`."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {letter: number for number, letter in enumerate(self)}

    def spell(self, codes: Codes) -> str:
        """The codes as a text table writes them."""
        return string_of(codes + SHIFT).translate(self._spellings)

    @cached_property
    def _spellings(self) -> list[str]:
        return ["", GAP_MARK, "\n", " ", *map(spell, self)]


def recoded(codes: Integers, letters: ArrayLike) -> NDArray[np.int32]:
    """Each letter's number replaced by its entry in `letters`. The negative codes stay."""
    return np.append(letters, (GAP, ROW_END, SPACE)).astype(np.int32)[codes]


def own_letters(letters: Sequence[str], codes: Integers) -> tuple[list[str], Integers]:
    """The letters that occur, and the codes numbered among those. One source has few of the letters of thousands."""
    used = distinct(codes[codes >= 0])
    return [letters[code] for code in used.tolist()], np.where(codes < 0, codes, used.searchsorted(codes))


def check_letters(count: int) -> None:
    if count > MOST_LETTERS:
        raise InputError(f"past the limit of {MOST_LETTERS:,} distinct letters; see normalize --inventory")


def hidden(codes: Codes, unwanted: Flags) -> NDArray[np.int32]:
    """As if these letters were unreadable."""
    return recoded(codes, np.where(unwanted, GAP, np.arange(len(unwanted))))


def without_empty_words(codes: Codes) -> Codes:
    """Rows with no space at either end or beside another, such as are left where signs have been dropped."""
    in_word = (codes != SPACE) & (codes != ROW_END)
    codes = codes[(codes != SPACE) | np.roll(in_word, 1)]
    return np.asarray(codes[(codes != SPACE) | (np.roll(codes, -1) != ROW_END)])
