"""The few rules that depend on what stands round a sign, or on the habits of the whole file."""

import re
from dataclasses import replace
from typing import NamedTuple

from pfilters.core.notation import LACUNA
from pfilters.core.patterns import compiled
from pfilters.normalize.rules import Rules


class Context(NamedTuple):
    sign: str  # the one that the rule is about
    pattern: str
    replacement: str
    hint: str = ""  # for speed alone: a simpler pattern that matches at the sign wherever the rule applies


_LOST = r"(?:[.\-–—_](?: ?[.…\-–—_]){1,80}|[…—])"
_EXTENT = r"(?:ca?\.? ?|± ?|[.․])[0-9][0-9 .․\-–]{0,20}"
_LETTER = r"[\p{L}\p{M}\p{Co}\])>](?<![\p{East_Asian_Width=Wide}\p{Line_Break=Complex_Context}])"
_EDGES = "[]<>⟨⟩⟦⟧⌈⌉⌊⌋⌜⌝⸢⸣⸤⸥˹˺"

# [...] [- - -] [?] [ca. 5]
WHOLE = Context(
    "[", rf"\[(?:[ .․‥…·\-‒–—−_?+]{{1,80}}+|[ .․\-–—]{{0,20}}{_EXTENT})\]", LACUNA, r"\[(?:[\W_][\W_\dc]|c[\Wa\d])"
)
# [...abc] and [abc...]. The second is searched for from its end.
OPENING = Context("[", rf"\[ ?{_LOST}", LACUNA + "[", r"\[(?:[…—]|[\W_]{2})")
CLOSING = Context("]", rf"(?r){_LOST} ?\]", "]" + LACUNA, r"\](?:(?<=[.\-–—_… ]{2}\])|(?<=[…—]\]))")
LACUNAE = [WHOLE, OPENING, CLOSING]
# pa?na
QUERIES = Context(
    "?", rf"\?(?<={_LETTER}\?)\?{{0,20}}(?=[\[(<]?[\p{{L}}\p{{Co}}])", LACUNA, r"\?[^\s\"'’”»«“_)\]!?.,;—-]"
)

# Each of these applies only to a file that shows the habit.
DASHES = Context("-", "-{1,200}", LACUNA)  # a dash for each lost letter: ve-----sie
TAGS = Context("<", r"</?[a-zA-Z]+(?: [^<>\n]{0,200})?/?>", " ")  # <i>so</i>, whose brackets are no editor's
CATALAN = Context("·", "·(?<=[lL]·)(?=[lL])", "")  # col·lecció; in inscriptions the dot parts words
HEBREW = Context('"', '"(?<=[א-ת]")(?=[א-ת])', "")  # a gershayim, as keyboards type it


def contexts_for(rules: Rules, head: str) -> list[Context]:
    """The rules for a file that starts so. A declared gap that holds spaces or brackets is found here too."""
    case = "" if rules.is_verbatim or rules.keep_case else "(?i)"
    long_gaps = sorted((gap for gap in rules.gaps if len(gap) > 1 and any(c in "[] " for c in gap)), key=len)
    gaps = [Context("", case + re.escape(gap), LACUNA) for gap in reversed(long_gaps)]
    if rules.verbatim or rules.format == "ivtff":
        return gaps
    if rules.sign_separator:
        return gaps + _in_codes(rules.sign_separator, head)
    habits = {
        DASHES: "---" in head and _has_dashes_for_letters(head),
        TAGS: "</" in head and bool(re.search(r"</[a-zA-Z]+>", head)),
        CATALAN: "·" in head and 2 * head.lower().count("l·l") > head.count("·"),
        HEBREW: "ל" in head,
    }
    return [*gaps, *LACUNAE, QUERIES, *(context for context, is_shown in habits.items() if is_shown)]


def _has_dashes_for_letters(head: str) -> bool:
    """Prose has dashes of one length or two. A damaged text has many, right against its letters."""
    if head.count("---") < max(4, len(head) / 2000):
        return False
    lengths = [len(run) for run in compiled(r"---(?<=\p{L}---)-*+(?!\])|---(?<![-\[]---)-*+(?=\p{L})").findall(head)]
    return len(set(lengths)) >= 4 and len(lengths) > len(head) / 2000


def _in_codes(separators: str, head: str) -> list[Context]:
    """With --sign-separator a bracket has to be taken out of the code that it touches, and ? is a gap by itself."""
    in_code = rf"[^\s{re.escape(separators)}]"
    if len(set(compiled(rf"(?<!{in_code})[!#$%&()*<=>@^~](?!{in_code})").findall(head))) > 2:
        return []  # a cipher of symbols, among which are brackets and ?
    return [
        *LACUNAE,
        *(Context(edge, rf"\{edge}", "") for edge in _EDGES),
        Context("?", rf"\?(?<!{in_code}\?)\?{{0,20}}(?!{in_code})", LACUNA),
    ]


def with_casing(rules: Rules, head: str) -> Rules:
    """A text that uses the dotless ı is cased as Turkish. Names count for less, as any language may quote them."""
    if rules.locale or rules.is_verbatim or "ı" not in head and "İ" not in head:
        return rules
    uses = len(compiled(r"ı(?!\p{M})|İ(?!\p{Ll})").findall(head))
    in_names = len(compiled(r"ı(?<=\b[^\P{Lu}I]\p{Ll}{0,30}ı)").findall(head))
    is_turkish = uses - 0.75 * in_names >= max(0.1, 0.1 * (head.count("i") + head.count("I")))
    return replace(rules, locale="tr") if is_turkish else rules
