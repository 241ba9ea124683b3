"""What becomes of each sign of a raw text. These rules see one sign at a time, and each distinct sign once."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pfilters.core.errors import InputError
from pfilters.core.notation import compose, is_mark
from pfilters.formats.blocks import BOM

if TYPE_CHECKING:
    import regex


APOSTROPHES = "'’‘‛`´′՚׳״"
UNREADABLE = "\ufffd"  # what other programs leave where they could not decode
FINAL_FORMS = str.maketrans("ςךםןףץܤ", "σכמנפצܣ")
DOTLESS_I_LOCALES = ("tr", "az")

_STRETCHERS = "\u0640\u07fa"  # tatweel, and its like in N'Ko
_PLAIN_VARIANTS = ("<compat>", "<font>", "<initial>", "<medial>", "<final>", "<isolated>", "<wide>", "<narrow>")
_OPTIONAL_POINTS = (  # first and last code points; only the combining marks among them count
    (0x0591, 0x05C7),  # Hebrew
    (0xFB1E, 0xFB1E),
    (0x0610, 0x061A),  # Arabic
    (0x064B, 0x065F),
    (0x0670, 0x0670),
    (0x06D6, 0x06ED),
    (0x0897, 0x08FF),
    (0x0711, 0x074A),  # Syriac
    (0x0816, 0x082D),  # Samaritan
)


def is_invisible(character: str) -> bool:
    if character in _STRETCHERS or character == "\u034f" or unicodedata.category(character) == "Cf":
        return True
    return is_mark(character) and "VARIATION SELECTOR" in unicodedata.name(character, "")


def is_letter(character: str) -> bool:
    """Undeciphered scripts live in the private-use areas, and scripts newer than this Python look unassigned.

    Subscript digits tell signs apart in transliterations, as in ra₂.
    """
    category = unicodedata.category(character)
    if category == "Cn":
        return not "\U0001f000" <= character <= "\U0001ffff"  # new emoji
    return category[0] in "LM" or category == "Co" or "₀" <= character <= "₉"


def _is_optional_point(mark: str, base: str) -> bool:
    # Syriac takes its plural dots and other points from the general combining marks.
    return "\u0710" <= base <= "\u074f" or any(first <= ord(mark) <= last for first, last in _OPTIONAL_POINTS)


def _plain(character: str) -> str:
    """Ligatures, presentation forms and full-width forms as the plain letters. NFKC does far more."""
    if not unicodedata.decomposition(character).startswith(_PLAIN_VARIANTS):
        return character
    plain = unicodedata.normalize("NFKC", character)
    if unicodedata.decomposition(character).startswith("<compat>"):
        # Not the compatibility forms of symbols, nor the Thai and Korean letters that NFKC takes apart.
        if not character.isalpha() or is_mark(plain[0]) or "\u3131" <= character <= "\u318e":
            return character
        return plain.replace("·", "")
    return plain.lstrip() or plain


def _units(text: str) -> list[str]:
    """Characters, each with its combining marks."""
    units: list[str] = []
    for character in text:
        if units and is_mark(character) and not units[-1].isspace():
            units[-1] += character
        else:
            units.append(character)
    return units


class Folding:
    def __init__(self, verbatim: bool, keep_case: bool, locale: str, marks: str | None, scripts: Sequence[str]) -> None:
        self._verbatim = verbatim
        self._keep_case = keep_case
        self._dotless_i = locale.lower().replace("-", "_").partition("_")[0] in DOTLESS_I_LOCALES
        self._marks = marks
        self._in_script = _script_pattern(scripts).match if scripts else None

    def continues(self, character: str) -> bool:
        """Whether a character belongs with the one before it."""
        if is_mark(character) or character == BOM:
            return True
        composes = "\u1160" <= character <= "\u11ff" or character in "\uff9e\uff9f"  # Korean jamo, half-width kana
        return not self._verbatim and (composes or is_invisible(character))

    def fold(self, sign: str) -> list[str]:
        """A sign in its ordinary form: no units, one, or several for a ligature."""
        if self._verbatim:
            units = [compose(unit) for unit in _units(sign.replace(BOM, ""))]
        else:
            text = "".join(c for c in "".join(map(_plain, unicodedata.normalize("NFC", sign))) if not is_invisible(c))
            units = _units(unicodedata.normalize("NFC", self._lower(text).translate(FINAL_FORMS)))
        return [part for unit in units for part in self._with_marks(unit)]

    def _lower(self, text: str) -> str:
        if self._keep_case:
            return text
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        return (text.replace("I", "ı") if self._dotless_i else text).lower()

    def _with_marks(self, unit: str) -> list[str]:
        if self._marks is None and not self._verbatim:
            unit = "".join(c for c in unit if not (is_mark(c) and _is_optional_point(c, unit[0])))
            return [compose(unit)] if unit else []
        parts = unicodedata.normalize("NFD", unit)
        if self._marks in (None, "keep") or not any(map(is_mark, parts)):
            return [unit]
        if "\u0622" <= unit[0] <= "\u06d3":  # a hamza on its seat is a letter, and no vowel sign
            parts = unit
        return [part for part in parts if self._marks == "split" or not is_mark(part)]

    def fate(self, unit: str) -> str:
        """What a folded unit is in the text: itself if a letter, white space if it parts words, else nothing."""
        base = unit[0]
        if base.isspace():
            return "\n" if base == "\n" else " "
        if not self._verbatim:
            if base in APOSTROPHES or is_mark(base) and self._marks != "split":
                return ""
            if not is_letter(base):
                return " "
        return unit if self._in_script is None or self._in_script(base) else " "


def _script_pattern(scripts: Sequence[str]) -> regex.Pattern[str]:
    import regex

    for name in scripts:
        try:
            regex.compile(rf"\p{{scx={name if name.replace('_', '').isalpha() else '?'}}}")
        except regex.error:
            raise InputError(f"Unicode has no script '{name}'; give a name such as Greek, Arabic or Linear_B") from None
    return regex.compile("|".join([*(rf"\p{{scx={name}}}" for name in scripts), r"\p{sc=Common}|\p{sc=Inherited}"]))
