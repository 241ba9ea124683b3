"""Refusing a text that the rules for prose would ruin: one in which digits, punctuation or capitals are letters.

The tests look at the shape of a stretch of text, in which every character stands as the letter of its kind: the shape
of `Ho4 i!` is `Aa9 a.`. They count distinct words, so that a name or a formula that recurs is one piece of evidence.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from pfilters.core.arrays import code_points, string_of
from pfilters.core.errors import excerpt
from pfilters.formats.signs.lookup import Lookup
from pfilters.normalize.kinds import BRACKETS, kind_of
from pfilters.normalize.rewriting import Normalizer

SHAPES = {"space": " ", "capital": "A", "letter": "a", "gap": "a", "unspaced": "w", "digit": "9", "symbol": "$"}
SHAPES |= {"punctuation": ".", "bracket": "(", "mark": "'", "apostrophe": '"', "invisible": "'"}
HYPHENS = "-‐‑"
# Prose has these between two letters: in compounds, as word dividers, or where a space was left out.
JOINERS = HYPHENS + '–—―….,:·•|_"“”„«»‹›'

LETTERS_PER_WORD = 5  # the shares below are of words of this length, so that they hold for text without spaces
FEWEST_LETTERS = 0.3  # as a share of the visible characters
MOST_MIXED_WORDS = 0.08  # with a digit after a letter, or a symbol between two
MOST_INNER_SIGNS = 0.03  # with one symbol between two letters
MOST_ODD_WORDS = 0.004  # with a sign in a place where prose hardly ever has it
MOST_ODD_CAPITALS = 0.05  # of all kinds together, as science has many: mRNA, pH, kDa
MOST_LOOSE_HYPHENS = 0.015  # that start a word, or end one
FEWEST_ODD_WORDS = 8
PLAINLY_ODD = 0.3  # at this share, three odd words are enough
LONGEST_COUNTED = 2000  # words; in a longer stretch the distinct ones no longer grow in proportion
MOST_HYPHENATED_WORDS = 0.4

_LINK = re.compile(r"(?:://|www\.|@[\w-]+\.\w|\.(?:com|org|net|edu|gov|html?|txt|pdf)\b)\S*")
_LEIDEN = "--from leiden for an edition, or "
_DROP = "or --prose to drop them"
_KEEP = f"add --verbatim to keep them, --sign-separator if they are codes, {_DROP}"


class Complaint(NamedTuple):
    message: str
    word: str = ""  # where it shows


def _unwrapped(pair: re.Match[str]) -> str:
    """Restored letters belong to their word. A note's number, or an acronym, does not."""
    return f" {pair[1]} " if pair[1][:1].isdigit() or pair[1][:1].isupper() else pair[1]


class Stretch:
    """Some text without its links, paired brackets and marks, and its shape."""

    def __init__(self, text: str, shapes: Lookup) -> None:
        self.raw = text
        if any(hint in text for hint in ("/", "@", "www.")):
            text = " ".join(word for word in text.split(" ") if word.isalpha() or not _LINK.search(word))
        for opening, closing in zip(BRACKETS[::2], BRACKETS[1::2], strict=True):
            if opening in text:
                text = re.sub(rf"\{opening}([^\{opening}\{closing}]{{0,2000}})\{closing}", _unwrapped, text)
        points = code_points(f" {text} ")
        shape = shapes(points)
        kept = shape != ord("'")
        self.text, self.shape = string_of(points[kept]), string_of(shape[kept])
        if self.shape.count("A") > 2 * self.shape.count("a"):  # in a text in capitals, it is small letters that are odd
            self.shape = self.shape.swapcase().replace("W", "w")
        self.letters = sum(map(self.shape.count, "aAw"))
        self.words = self.letters / LETTERS_PER_WORD

    def find(self, pattern: str) -> dict[str, dict[str, None]]:
        """For each sign at which the pattern matches the shape, the distinct words in which it does."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for match in re.finditer(pattern, self.shape):
            found[self.text[match.start()]][self.word_at(match.start())] = None
        return found

    def word_at(self, place: int) -> str:
        """In a text without spaces, a few letters on either side."""
        start = max(self.shape.rfind(" ", max(0, place - 12), place) + 1, place - 12)
        return self.text[start : place + 12].split(maxsplit=1)[0]

    def is_many(self, words: Collection[str], share: float = MOST_ODD_WORDS, fewest: int = FEWEST_ODD_WORDS) -> bool:
        enough = max(fewest, share * min(self.words, LONGEST_COUNTED))
        return len(words) >= min(enough, max(3, PLAINLY_ODD * self.words))


def _all(found: dict[str, dict[str, None]]) -> list[str]:
    return list(dict.fromkeys(word for words in found.values() for word in words))


def _about(words: Iterable[str], cause: str, advice: str) -> Complaint:
    word = next(iter(words))
    return Complaint(f"{cause}, as in {excerpt(word)}; {advice}", word)


def few_letters(stretch: Stretch, is_start: bool) -> Iterator[Complaint]:
    """`53‡‡†305))6*` or `12-7-104`. After some prose, a table of numbers is no cipher."""
    others = len(stretch.shape) - sum(map(stretch.shape.count, ' "')) - stretch.letters
    if stretch.letters >= FEWEST_LETTERS * (stretch.letters + others):
        return
    text = re.sub(r"([^\w\s]|_)\1{2,}", r"\1", stretch.text)  # a rule or a row of dots counts once
    others -= len(stretch.text) - len(text)
    numbers, lines = re.findall(r"\d+", text), text.count("\n") + 1
    are_codes = len(numbers) > max(12 * lines, 4 * len(set(numbers))) and not re.search(r"[\t|]|\d\.\d+[\s,;]", text)
    symbols = Counter(re.sub(r"[\w\s.,:;|+\-=%/()\u2500-\u257f]", "", text))
    are_symbols = sum(count > 0.02 * others for count in symbols.values()) >= 3
    if stretch.letters < FEWEST_LETTERS * (stretch.letters + others) and (is_start or are_codes or are_symbols):
        yield Complaint(f"most of the signs are digits or symbols; {_KEEP}")


def syllables(stretch: Stretch) -> Iterator[Complaint]:
    """`ko-no-so`, `a-na be-li2-ia`, `ko.no.so`"""
    words = stretch.shape.count(" a") + stretch.shape.count(" A") + stretch.shape.count("w")
    if stretch.shape.count("a.a") + stretch.shape.count("A.A") < MOST_HYPHENATED_WORDS * words:
        return
    for separator in HYPHENS + ".":
        part, join = r"(?:[^\W\d_]{1,5}\d{0,2}|\*\d{2,3})", re.escape(separator)
        found = re.findall(rf"(?<![\w{join}]){part}(?:{join}{part})+(?![\w{join}])", stretch.text)
        # Some spellings of Chinese and Vietnamese join half of their words so, but seldom more than two parts.
        long = {word for word in found if word.count(separator) > 1}
        is_syllabic = len(long) >= 2 and sum(word in long for word in found) > 0.2 * words
        if len(found) > MOST_HYPHENATED_WORDS * words and (is_syllabic or len(found) > max(3, 0.75 * words)):
            advice = f"add --sign-separator {separator} to make each a sign, or --prose to make each a word"
            yield _about(found, f"the words are syllables joined by '{separator}'", advice)


def digits(stretch: Stretch) -> Iterator[Complaint]:
    """`4OFCC89`, `bet4een ho4 4as`, `mar7aba`. Not `4th`, `H2O`, a verse number or a footnote."""
    cause = "digits or symbols serve as letters"
    mixed = r"9(?<=[aA]9)|\$(?<=[aA]\$)\$*[aA]"
    count = len(re.findall(mixed, stretch.shape)) if "9" in stretch.shape or "$" in stretch.shape else 0
    if count > 2 and count > MOST_MIXED_WORDS * len(re.findall("[aA]+|w", stretch.shape)):
        yield _about(_all(stretch.find(mixed)), cause, _KEEP)
    inner = _all(stretch.find("9(?<=a9)(?<!9a9)(?<!9aa9)9?a(?!a?9)"))
    if stretch.is_many(inner):
        yield _about(inner, cause, _KEEP)
    beside = stretch.find("9(?<!99)(?:(?=aa)|(?<=aa9)(?!9))")
    for digit, words in beside.items():
        # One digit is everywhere and the others are not, which rules out numbering. A footnote only ends words.
        is_alone = stretch.is_many(words, fewest=4) and len(words) > 0.8 * len(_all(beside))
        if is_alone and (any(digit in word for word in inner) or stretch.is_many([w for w in words if w[0] == digit])):
            advice = f"add --letters {digit} or --verbatim to keep it, or --prose to drop it"
            yield _about(words, f"the digit {digit} serves as a letter", advice)


def punctuation(stretch: Stretch) -> Iterator[Complaint]:
    """`th/ c!t !t/`. A letter also starts words, which sets it apart from a hyphen or a word divider."""
    inner = stretch.find(r"[.$(](?<=a.)[.$(]?a")
    initial = stretch.find(r"[.$(](?<= .)a")
    for sign in dict.fromkeys([*inner, "?"]):
        words = initial[sign] if sign == "?" else inner[sign]  # between letters, ? is a gap by now
        if not stretch.is_many(words):
            continue
        is_divider = sign in JOINERS or not sign.isascii() and kind_of(sign) == "punctuation"
        is_common = stretch.is_many(words, MOST_INNER_SIGNS)
        edges = initial[sign], stretch.find(r"[.$(](?<=a.) ")[sign]
        at_edges = MOST_LOOSE_HYPHENS if sign in HYPHENS else MOST_ODD_WORDS
        is_at_edges = all(stretch.is_many(edge, at_edges, fewest=3) for edge in edges)
        if (is_common and is_at_edges) if is_divider else (is_common or is_at_edges):
            advice = "add --verbatim to keep such signs, --gap if they mark lost letters, " + _DROP
            if sign in BRACKETS:
                advice = f"add {_LEIDEN}--verbatim to keep such signs, {_DROP}"
            yield _about(words, f"{excerpt(sign)} serves as a letter", advice)


def capitals(stretch: Stretch) -> Iterator[Complaint]:
    """`thN cTt`, `betQeen hoQ`. Not `McKay`, `isiZulu` or `iPhone`, whose capital starts a name."""

    def cased(words: Iterable[str]) -> list[str]:  # in most scripts, a letter before a capital says nothing
        return [word for word in words if word.lower() != word != word.upper()]

    found = stretch.find("A(?<=aA)(?:A?(?![aA])|a{0,2}A)")
    odd = cased(_all(found))
    is_one_sign = any(stretch.is_many(cased(words), 2 * MOST_ODD_WORDS) for words in found.values())
    # In prose that was copied from the wrong end, the capitals stand last and nowhere else.
    if (is_one_sign or stretch.is_many(odd, MOST_ODD_CAPITALS, 20)) and stretch.shape.count("Aa") > 0.2 * len(odd):
        yield _about(odd, "capitals and small letters are different signs", "add --keep-case, or --prose to fold them")


def underdots(stretch: Stretch) -> Iterator[Complaint]:
    """Greek and Coptic have no letters with a dot below, so there it is an editor's."""
    dotted = re.findall(r"\S{0,20}[\u0370-\u03ff\u1f00-\u1fff\u2c80-\u2cff]\u0323\S*", stretch.raw)
    if len(dotted) > 2:
        advice = f"add {_LEIDEN}--marks keep to keep them"
        yield _about(dotted, "dots mark uncertain letters, which would count as other letters", advice)


class Screen:
    def __init__(self, normalizer: Normalizer) -> None:
        self._rules = normalizer.rules
        self._declared = {character for grapheme in normalizer.declared for character in grapheme} - {" "}
        self.shapes = Lookup(self._shape)

    def _shape(self, point: int) -> int:
        shape = "$" if chr(point) in "<>" else SHAPES[kind_of(chr(point))]  # unless in a pair, and so gone
        is_accounted_for = chr(point) in self._declared and shape in "9$.(" or shape == "A" and self._rules.keep_case
        return ord("a" if is_accounted_for else shape)

    def complaint(self, text: str, is_start: bool) -> Complaint | None:
        stretch = Stretch(text, self.shapes)
        tests = [few_letters(stretch, is_start), syllables(stretch), digits(stretch), punctuation(stretch)]
        if not any(map(str.isupper, self._declared)):
            tests.append(capitals(stretch))
        if "\u0323" in text and "\u0323" not in self._declared and self._rules.marks is None:
            tests.append(underdots(stretch))
        found = next((complaint for test in tests for complaint in test), None)
        if found and self._rules.format not in ("text", "csv", "tsv"):  # no other format can be an edition too
            return found._replace(message=found.message.replace(_LEIDEN, ""))
        return found
