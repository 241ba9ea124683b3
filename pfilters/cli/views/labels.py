"""Users' text made safe and legible on a terminal."""

import unicodedata

DOUBTFUL = 0.8  # a letter with less confidence is marked

_LEFT_TO_RIGHT_MARK = "\u200e"


def _has_no_glyph(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs", "Cn", "Zl", "Zp")


def printable(text: str) -> str:
    """Control, invisible, private-use and unassigned characters become code points, as in <U+E000>."""
    if text.isprintable():
        return text
    return "".join(f"<U+{ord(c):04X}>" if _has_no_glyph(c) else c for c in text)


def label(text: str) -> str:
    """A letter or word for a table cell: a lone mark gets a base, and right-to-left text stays in its cell."""
    if len(text) == 1 and _has_no_glyph(text):
        return f"U+{ord(text):04X}"
    text = printable(text)
    if text and unicodedata.category(text[0])[0] == "M":
        text = "\u25cc" + text
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return _LEFT_TO_RIGHT_MARK + text + _LEFT_TO_RIGHT_MARK
    return text
