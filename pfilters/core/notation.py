"""How letters are written where they stand side by side.

In a text table a letter is a character with its combining marks, or anything in braces: `{ch}`.
A column that holds one letter has it bare, except beside the marks of a frames table.
"""

import unicodedata
from functools import cache

from pfilters.core.errors import SignError
from pfilters.core.patterns import compiled

GAP_MARK = "{?}"
EDGE_MARK = "_"
FAILURE_MARK = "{!}"  # a row of its own, for a source that could not be read to its end
LACUNA = "\ufdd0"  # a gap within raw text, as one character. Unicode keeps this one for the inner use of programs

_NAMED = {"{": "left-brace", "}": "right-brace"}


@cache
def is_mark(character: str) -> bool:
    is_plainly_not = character < "\u0300" or character.isalpha() or "\u2000" <= character < "\u20d0"
    return not is_plainly_not and bool(compiled(r"\p{M}").match(character))


def compose(letter: str) -> str:
    """One spelling for a base with its marks. Single characters stay as they are."""
    return unicodedata.normalize("NFC", letter) if len(letter) > 1 else letter


def spell(letter: str) -> str:
    """A letter as it stands in a text table."""
    if letter[0] not in _NAMED and not is_mark(letter[0]) and all(map(is_mark, letter[1:])):
        return letter
    return "{" + letter.translate(str.maketrans(_NAMED)) + "}"


def unspell(sign: str) -> str:
    """The letter that one sign of a text table stands for."""
    if "{" not in sign and "}" not in sign:
        return compose(sign)
    inner = sign[1:-1]
    if sign != f"{{{inner}}}" or inner.split() != [inner] or "{" in inner or "}" in inner:
        raise SignError(sign, "is not one letter in braces, as in {ch}; make the text table with normalize")
    for brace, name in _NAMED.items():
        inner = inner.replace(name, brace)
    return compose(inner)


def spell_neighbour(letter: str) -> str:
    """A letter in a column where `_` is the word edge and `{?}` a gap."""
    return "{_}" if letter == EDGE_MARK else spell(letter) if "{" in letter or "}" in letter else letter
