"""What becomes of each sign of a raw text. These rules see one sign at a time, and each distinct sign once."""

import unicodedata
from collections.abc import Sequence

from pfilters.core.errors import InputError
from pfilters.core.notation import GAP_MARK, compose, is_mark
from pfilters.core.patterns import compiled
from pfilters.formats.blocks import BOM
from pfilters.normalize.kinds import LETTERS, REMOVED, kind_of
from pfilters.normalize.rules import Rules

TIE_BARS = "\u0361\u035c"  # these make one letter of two, as in t͡ʃ
FINAL_FORMS = str.maketrans("ςךםןףץܤ", "σכמנפצܣ")
DOTLESS_I_LOCALES = ("tr", "az")
# Malayalam chillus and the Bengali khanda ta were once typed as a consonant, a virama and a joiner.
OLD_SPELLINGS = {f"{old}\u0d4d\u200d": new for old, new in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)} | {"ত্\u200d": "ৎ"}

_PLAIN_VARIANTS = ("<compat>", "<font>", "<initial>", "<medial>", "<final>", "<isolated>", "<wide>", "<narrow>")
_OPTIONAL_POINTS = (  # first and last code points; only the combining marks among them count
    (0x0591, 0x05C7),  # Hebrew
    (0xFB1E, 0xFB1E),
    (0x0610, 0x061A),  # Arabic
    (0x064B, 0x065F),
    (0x0670, 0x0670),
    (0x06D6, 0x06ED),
    (0x0897, 0x08FF),
    (0x10EFA, 0x10EFF),
    (0x0711, 0x074A),  # Syriac
    (0x0816, 0x082D),  # Samaritan
)
_CASE_REACH = 128  # code points between a newly encoded capital and its small letter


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


def _small(character: str) -> str:
    """Python cannot lower the capitals that are newer than its tables, but `regex` can tell what matches them."""
    if character.isprintable() or kind_of(character) != "capital":
        return character.lower()
    near = "".join(map(chr, range(ord(character) - _CASE_REACH, ord(character) + _CASE_REACH)))
    return next((small for small in compiled(f"(?i){character}").findall(near) if small != character), character)


def _units(text: str, ties: str = "") -> list[str]:
    """Characters, each with its combining marks, and with the letter that one of `ties` binds to it."""
    units: list[str] = []
    for character in text:
        if units and (is_mark(character) or units[-1][-1] in ties) and not units[-1].isspace():
            units[-1] += character
        else:
            units.append(character)
    return units


class Folding:
    def __init__(self, rules: Rules) -> None:
        self._verbatim, self._keep_case, self._marks = rules.is_verbatim, rules.keep_case, rules.marks
        self._dotless_i = rules.locale.lower().replace("-", "_").partition("_")[0] in DOTLESS_I_LOCALES
        self._in_script = compiled(_script_pattern(rules.scripts)).match if rules.scripts else None

    def continues(self, character: str) -> bool:
        """Whether a character belongs with the one before it."""
        if is_mark(character) or character == BOM:
            return True
        composes = "\u1160" <= character <= "\u11ff" or character in "\uff9e\uff9f"  # Korean jamo, half-width kana
        return not self._verbatim and (composes or kind_of(character) == "invisible")

    def fold(self, sign: str, keep_case: bool = False) -> list[str]:
        """A sign in its ordinary form: no units, one, or several for a ligature."""
        if self._verbatim:
            units = [compose(unit) for unit in _units(sign.replace(BOM, ""))]
        else:
            text = "".join(map(_plain, unicodedata.normalize("NFC", OLD_SPELLINGS.get(sign[:3], sign[:3]) + sign[3:])))
            text = unicodedata.normalize("NFC", "".join(c for c in text if kind_of(c) != "invisible"))
            text = text if keep_case or self._keep_case else self._lower(text)
            units = _units(unicodedata.normalize("NFC", text.translate(FINAL_FORMS)), TIE_BARS)
        return [part for unit in units for part in self._with_marks(unit)]

    def _lower(self, text: str) -> str:
        text = text.replace("İ", "i")
        return "".join(map(_small, text.replace("I", "ı") if self._dotless_i else text))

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
        """What a folded unit is in the text: itself if a letter, white space if it parts words, a gap, or nothing."""
        base, kind = unit[0], kind_of(unit[0])
        if base.isspace():
            return "\n" if base == "\n" else " "
        if not self._verbatim:
            if kind in REMOVED or kind == "mark" and self._marks != "split":
                return ""
            if kind not in (*LETTERS, "mark"):
                return GAP_MARK if kind == "gap" else " "
        return unit if self._in_script is None or self._in_script(base) else " "


def _script_pattern(scripts: Sequence[str]) -> str:
    for name in scripts:
        try:
            compiled(rf"\p{{scx={name if name.replace('_', '').isalpha() else '?'}}}")
        except InputError:
            raise InputError(f"Unicode has no script '{name}'; give a name such as Greek, Arabic or Linear_B") from None
    return "|".join([*(rf"\p{{scx={name}}}" for name in scripts), r"\p{sc=Common}|\p{sc=Inherited}"])
