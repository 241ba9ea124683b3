"""Editions of inscriptions and papyri in the Leiden conventions."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator

import regex

from pfilters.core.notation import LACUNA
from pfilters.core.patterns import compiled
from pfilters.formats.blocks import Block

UNDERDOT = "\u0323"
# Two characters that no text has: where two codes part, and where a restoration ends within a word.
_SEPARATOR, _CUT = "\ufdee", "\ufdef"

_NOTE = r"(?i:sic|vac(?:at)?\.?(?: ?\d+)?|vv*\.?|leaf|hedera|[!?])"
_IN_GAP = r"(?:[ .…·\-–—_?+]|(?:\bca?\.? ?|± ?|(?<=\.))\d{1,3}+(?:[-–]\d{1,3}+)?)"
_LINE_END = r"(?<![-–—] ?)[-‐][ \t]*\n[ \t]*"  # in a word that runs on

# Each rule is a pattern and what replaces it, and they apply in this order.
BEFORE_RESTORATIONS = [
    (r"[․‥]+", ".."),  # the dots and dashes of typeset editions
    (r"[‒−]", "-"),
    (r"‹([^‹›]{1,200})›", r"<\1>"),
    (r"(?m)^[ \t]*(?:\.[0-9A-Za-z]{1,3}|\d+[a-z]?['′]?[.)])[ \t]+", ""),  # the number of a line: 5. or .A
    (rf"\({_NOTE}\)(?<!\w\(v\))|\b(?:vacat|vac\.)(?: ?\d+\b)?", ""),  # an editor's note
    (r"\[\[|\]\]|[⟦⟧〚〛⌈⌉⌊⌋⌜⌝⸢⸣⸤⸥˹˺†\\`´]", ""),  # letters that are erased, damaged or added, but can be read
    (r"\{[^{}]{0,200}\}|<<[^<>]{0,200}>>", ""),  # deleted by the editor
    (r"<(\w+)=\w+>", r"<\1>"),  # a correction, and what it replaces
    (rf"\[{_IN_GAP}{{0,200}}+\]|\([ .…\-–—]{{1,80}}\)", LACUNA),  # [...] [- - -] [ca. 5] (---)
]
IN_LETTERS = [
    (r"\[[\d .\-–]{1,20}\]|\++", LACUNA),  # so many lost letters; traces of letters
    (rf"{_LINE_END}(?:\d+[ \t]+)?(?=\S)", ""),
    (r"(?<=[\w\])])(?:\|\|?\d*|//?)(?=[\w\[(])", ""),  # a line of the stone ends within the word
]
# Where signs are codes, a number is a sign, + makes a ligature, and a line ends between two signs.
IN_CODES = [(r"(?<!\w)\++", LACUNA), (rf"{_LINE_END}(?=\S)|(?<=[\w\])])(?:\|\|?|//?)(?=[\w\[(])", _SEPARATOR)]
# Supplied by the editor: restored, expanded or added. Only brackets that touch their text may run over a line.
SUPPLIED = r"\[[^][\n]*\]|\[(?=\S)[^][]{0,1000}(?<=\S)\]|\([^()]{0,200}\)|[<⟨〈][^<>⟨⟩〈〉]{0,200}[>⟩〉]"
HALF_RESTORED = r"(?m)\[(?=\w)[^][\n]*$|^[^][\n]*(?<=\w)\]"  # the other bracket is past the edge
AFTER_RESTORATIONS = [
    (r"[][]", LACUNA),  # a broken edge
    (r"\.(?: ?\.)+|…|[-–—](?: ?[-–—])+", LACUNA),  # letters that cannot be read
    (r"(?<=\w)\?(?![\w?])", ""),  # a doubtful reading
    (r"(?<!\S)(?:\|\|?\d*|//?|[,:·•])(?!\S)|[·•]", " "),  # a line ends between words; a word divider
]


def read_edition(
    blocks: Iterable[Block], keep_restorations: bool, separators: str, letters: Collection[str]
) -> Iterator[Block]:
    """Each block is a whole text. `letters` are declared, so that a dot below them is no mark of doubt."""
    dotted = {unicodedata.normalize("NFD", letter).lower() for letter in letters}

    def undotted(letter: regex.Match[str]) -> str:
        return letter[0] if letter[0].lower() in dotted else letter[0].replace(UNDERDOT, "")

    for block in blocks:
        text = unicodedata.normalize("NFD", block.text)
        if UNDERDOT in text:
            text = compiled(r"\P{M}\p{M}+").sub(undotted, text)
        text = applied(
            BEFORE_RESTORATIONS + (IN_CODES if separators else IN_LETTERS), unicodedata.normalize("NFC", text)
        )
        text = text.replace(_SEPARATOR, separators[:1])
        for pattern in SUPPLIED, HALF_RESTORED:
            text = with_restorations(text, pattern, keep_restorations, separators)
        yield block._replace(text=one_gap_for_each_run(applied(AFTER_RESTORATIONS, text), separators))


def applied(rules: Iterable[tuple[str, str]], text: str) -> str:
    for pattern, replacement in rules:
        text = compiled(pattern).sub(replacement, text)
    return text


def with_restorations(text: str, pattern: str, keep: bool, separators: str) -> str:
    """Without their brackets, or as gaps. A sign that is partly restored, as in k[o]-no, is lost whole."""
    inner_brackets = compiled(r"[][()<>⟨⟩〈〉]")
    if keep:
        return str(compiled(pattern).sub(lambda match: inner_brackets.sub("", match[0]), text))

    def lost(match: regex.Match[str]) -> str:
        inside = inner_brackets.sub("", match[0])
        start, end = (
            " " if edge.isspace() else edge if edge in separators else _CUT for edge in (inside[:1], inside[-1:])
        )
        return start + compiled(r"\S+").sub(LACUNA, inside.strip() or LACUNA) + end

    rest_of_sign = rf"[^\s{regex.escape(separators)}{LACUNA}]{{0,30}}" if separators else ""
    return applied([(f"{rest_of_sign}{_CUT}{rest_of_sign}", "")], compiled(pattern).sub(lost, text))


def one_gap_for_each_run(text: str, separators: str) -> str:
    return applied([(f"{LACUNA}[{LACUNA}{regex.escape(separators.strip())}]*{LACUNA}", LACUNA)], text)
