"""Text as an array with one number, a symbol, for each sign, however many characters the sign has."""

from functools import cached_property

from pfilters.core.arrays import Integers, string_of
from pfilters.core.errors import InputError
from pfilters.formats.signs.lookup import CODE_POINTS, SYMBOLS, Rewrite

LONGEST_SIGN = 100  # characters


class Symbols:
    """A character's symbol is its code point. Longer strings are numbered as they are met."""

    def __init__(self) -> None:
        self._strings: list[str] = []
        self._numbers: dict[str, int] = {}

    def symbol(self, string: str) -> int:
        if len(string) == 1:
            return ord(string)
        if string not in self._numbers:
            if CODE_POINTS + len(self._strings) == SYMBOLS:
                raise InputError(f"past the limit of {SYMBOLS - CODE_POINTS:,} distinct signs of several characters")
            self._numbers[string] = CODE_POINTS + len(self._strings)
            self._strings.append(string)
        return self._numbers[string]

    def string(self, symbol: int) -> str:
        return chr(symbol) if symbol < CODE_POINTS else self._strings[symbol - CODE_POINTS]

    def join(self, symbols: Integers) -> str:
        if self._strings and symbols.max(initial=0) >= CODE_POINTS:
            symbols = self._spell(symbols)
        return string_of(symbols)

    @cached_property
    def _spell(self) -> Rewrite:
        return Rewrite(lambda symbol: [ord(character) for character in self.string(symbol)])
