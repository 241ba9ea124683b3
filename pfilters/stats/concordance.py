"""A concordance: every occurrence of a pattern of signs, or of the longest repeated passages, in its context."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SHIFT, SPACE, Alphabet
from pfilters.core.arrays import Indices, places_in, run_starts, string_of
from pfilters.core.errors import InputError, UsageError, check_whole, excerpt
from pfilters.core.notation import GAP_MARK, unspell
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.stats.repeats import longest_repeats
from pfilters.stats.spacing import is_spaced

LONGEST_RUN = 40  # signs that one * stands for
MOST_RUNS = 3  # each multiplies the work
MOST_UNITS = 10_000_000  # words or letters, in which repeats are sought

_ANY_LETTER = f"[^{chr(GAP + SHIFT)}-{chr(SPACE + SHIFT)}]"
_EDGE = f"[{chr(ROW_END + SHIFT)}{chr(SPACE + SHIFT)}]"
_TYPED_LETTER = re.compile(r"\{[^{}]+\}|\\.", re.DOTALL)


class UnknownSign(InputError):
    pass


@dataclass(frozen=True, repr=False, eq=False)
class Concordance(Result):
    text: Text
    spans: Indices  # where each match starts and ends in the text's codes
    width: int  # signs of context
    columns: Mapping[str, Column] = field(default_factory=dict)

    def to_table(self) -> dict[str, Column]:
        codes, (starts, ends) = self.text.codes, self.spans.reshape(-1, 2).T
        row_ends = np.flatnonzero(codes == ROW_END)
        rows = row_ends.searchsorted(starts)
        first = np.maximum(starts - self.width, np.append(0, row_ends + 1)[rows])
        last = np.minimum(ends + self.width, row_ends[row_ends.searchsorted(ends)])
        table: dict[str, Column] = {"line": rows + 1}
        for name, (start, end) in {"left": (first, starts), "match": (starts, ends), "right": (ends, last)}.items():
            cut = codes[np.repeat(start, end - start) + places_in(end - start)]
            table[name] = WordList(np.where(cut == ROW_END, SPACE, cut), end - start, rows).spelled(self.text.letters)
        return {**table, **self.columns, **({"count": self.text.row_counts[rows]} if self.text.has_counts() else {})}


def concord(text: Text, pattern: str, width: int = 25) -> Concordance:
    """Find every occurrence of a pattern in a `Text`, and return each with `width` signs on either side.

    `?` is any letter, `*` any run of letters, `[ab]` one of these, `_` a word edge and `{?}` a gap.

    >>> pf.concord(pf.normalize("the fat cat sat"), "_?at_").to_table()["match"]
    ['fat', 'cat', 'sat']
    """
    check_whole("width", width, 0)
    # Looking ahead also finds the matches that overlap.
    matches = re.finditer(
        f"(?=({_expression(pattern, text.letters)}))", string_of(np.append(ROW_END, text.codes) + SHIFT)
    )
    spans = np.array([match.span(1) for match in matches if match[1]], np.intp).reshape(-1, 2) - 1
    return Concordance(text, spans[run_starts(spans[:, 1])] if pattern.startswith("*") else spans, width)


def _expression(pattern: str, letters: Alphabet) -> str:
    """A regular expression over the text's codes as characters."""
    rest, parts, in_set = unicodedata.normalize("NFC", pattern), [], False
    longest_first = sorted(letters, key=len, reverse=True)
    marks = {
        GAP_MARK: chr(GAP + SHIFT),
        "?": _ANY_LETTER,
        "*": f"{_ANY_LETTER}{{0,{LONGEST_RUN}}}",
        "_": _EDGE,
        " ": _EDGE,
    }
    while rest:
        if typed := next((mark for mark in marks if rest.startswith(mark) and not in_set), ""):
            parts.append(marks[typed])
        elif rest[0] == "[]"[in_set]:
            typed, in_set = rest[0], not in_set
            parts.append(typed)
        elif rest[0] == "-" and "-" not in letters.numbers:  # as in ko-no-so
            typed = "-"
        else:
            match = _TYPED_LETTER.match(rest)
            typed = (
                match[0] if match else next((letter for letter in longest_first if rest.startswith(letter)), rest[0])
            )
            letter = typed if not match else typed[1] if typed[0] == "\\" else unspell(typed)
            if letter not in letters.numbers:
                raise UnknownSign(f"the text has no sign {excerpt(letter)}; text-stats --by letter lists its signs")
            parts.append(re.escape(chr(letters.numbers[letter] + SHIFT)))
        rest = rest[len(typed) :]
    if in_set or ("[", "]") in pairwise(parts) or not set(parts) - {_EDGE} or parts.count(marks["*"]) > MOST_RUNS:
        raise UsageError(f"a pattern needs a sign or wildcard, letters between [ and ], and at most {MOST_RUNS} of *")
    parts[0] = f"(?<={_EDGE})" if parts[0] == _EDGE else parts[0]
    parts[-1] = f"(?={_EDGE})" if parts[-1] == _EDGE else parts[-1]
    return "".join(chr(SPACE + SHIFT) if part == _EDGE else part for part in parts)


def repeated_passages(text: Text, top: int = 20, width: int = 25) -> Concordance:
    """Find the `top` longest passages that recur in a `Text`, and return every occurrence of each, in its context.

    They are of whole words if the text has words, and may run over the end of a row. None holds a gap.

    >>> pf.repeated_passages(pf.normalize("a big cat saw a big cat")).to_table()["match"]
    ['a big cat', 'a big cat']
    """
    check_whole("top", top)
    check_whole("width", width, 0)
    if text.has_counts():
        raise InputError("a word list has no passages; give running text")
    if is_spaced(text):
        (starts, ends), words = text.word_spans(), text.vocabulary
        units = np.where(words.has_gap()[words.tokens], GAP, words.tokens)
    else:
        starts = np.flatnonzero((text.codes != SPACE) & (text.codes != ROW_END))
        ends, units = starts + 1, text.codes[starts].astype(np.intp)
    if len(units) > MOST_UNITS:
        raise InputError(f"past the limit of {MOST_UNITS:,} words or letters; take a part with normalize --max-words")
    found = list(islice(longest_repeats(units), top))
    rows = [(number, length, place) for number, (length, places) in enumerate(found, 1) for place in places]
    numbers, lengths, places = np.array(rows, np.intp).reshape(-1, 3).T
    spans = np.column_stack((starts[places], ends[places + lengths - 1]))
    return Concordance(text, spans, width, {"passage": numbers, "length": lengths})
