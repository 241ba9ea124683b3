"""Frequency lists of letters, words, n-grams and word lengths, and what sets one text apart from others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pfilters.core.alphabet import SPACE
from pfilters.core.arrays import Counts
from pfilters.core.errors import InputError, check_choice, check_whole
from pfilters.core.frames import EDGE
from pfilters.core.notation import EDGE_MARK
from pfilters.core.result import Column, Result, Source
from pfilters.core.text import Text
from pfilters.stats.information import pmi
from pfilters.stats.ngrams import distinct_ngrams
from pfilters.stats.summary import LONGEST_ORDER, running_characters, undamaged_words

UNITS = ("letter", "word", "ngram", "length")
PLACES = ("first", "middle", "last", "alone")
LEAST_KEYNESS = 10.83  # chi-squared with one degree of freedom passes this once in a thousand times


@dataclass(frozen=True, repr=False, eq=False)
class Frequencies(Result):
    unit: str
    items: Sequence[str]
    counts: Counts
    columns: Mapping[str, Column]  # those after the count

    def to_table(self) -> dict[str, Column]:
        rank = {} if self.unit == "length" else {"rank": np.arange(1, len(self.items) + 1)}
        return {self.unit: self.items, **rank, "count": self.counts, **self.columns}


def frequencies(text: Text, by: str = "word", n: int = 2) -> Frequencies:
    """List the letters, words, n-grams of `n` characters or word lengths of a `Text`, with their counts.

    Letters also get their counts as first, middle, last and alone, in words and in lines.

    >>> pf.frequencies(pf.normalize("ab ab ba"), "ngram").to_table()["ngram"][:3]
    ['_a', 'b_', 'ab']
    """
    check_choice("by", by, UNITS)
    check_whole("n", n, 1, LONGEST_ORDER)
    more: dict[str, Column] = {}
    if by == "letter":
        items, counts, more = list(text.letters), text.frames.letter_counts(), _places(text)
    elif by == "length":
        words = undamaged_words(text)
        distinct, counts = np.bincount(words.lengths), np.bincount(words.lengths, words.counts).astype(np.int64)
        items, counts, more = (
            list(map(str, np.flatnonzero(distinct))),
            counts[distinct > 0],
            {"distinct": distinct[distinct > 0]},
        )
    elif by == "word":
        items, counts = undamaged_words(text).spelled(text.letters), undamaged_words(text).counts
    else:
        items, counts = _ngrams(text, n)
    return Frequencies(by, items, counts, {"share": counts / max(1, counts.sum()), **more})


def contrast(lists: Mapping[Source, Frequencies]) -> dict[Source, Frequencies]:
    """For each text's `frequencies`, keep the items that it has clearly more of than the others together do.

    They are ranked by `keyness`, the log-likelihood ratio G² of Dunning (1993).

    >>> lists = {name: pf.frequencies(pf.text_of([f"{name} x"] * 20)) for name in "ab"}
    >>> pf.contrast(lists)["b"].items
    ['b']
    """
    if len(lists) < 2:
        raise InputError("a contrast needs several sources; make them with normalize --per-file or --by")
    pooled: Counter[str] = Counter()
    for one in lists.values():
        pooled.update(dict(zip(one.items, one.counts.tolist(), strict=True)))
    return {source: _key_items(one, pooled) for source, one in lists.items()}


def _key_items(one: Frequencies, pooled: Counter[str]) -> Frequencies:
    everywhere, size, total = np.array([pooled[item] for item in one.items], float), one.counts.sum(), pooled.total()
    observed = np.array(
        [one.counts, everywhere - one.counts, size - one.counts, total - everywhere - size + one.counts]
    )
    expected = np.array(
        [row * column / total for row in (everywhere, total - everywhere) for column in (size, total - size)]
    )
    keyness = 2 * (observed * pmi(observed, expected, 1e-12)).sum(axis=0)
    order = np.argsort(-keyness, kind="stable")
    order = order[(keyness[order] > LEAST_KEYNESS) & (observed[0] > expected[0])[order]]
    columns = {"share": observed[0] / size, "share_elsewhere": observed[1] / max(1, total - size), "keyness": keyness}
    items = [one.items[number] for number in order]
    return Frequencies(one.unit, items, one.counts[order], {name: column[order] for name, column in columns.items()})


def _ngrams(text: Text, n: int) -> tuple[list[str], Counts]:
    codes, weights = running_characters(text)
    start = int(n == 1 and codes[0] == SPACE)
    ngrams = distinct_ngrams(codes[start:], n, None if weights is None else weights[start:])
    if weights is not None:  # a word list does not say which words meet
        ngrams = ngrams.take(~(ngrams.padded()[1:-1] == SPACE).any(axis=0))
    ngrams = ngrams.take(np.argsort(-ngrams.counts, kind="stable"))
    return [
        ngram.replace(EDGE_MARK, "{_}").replace(" ", EDGE_MARK) for ngram in ngrams.spelled(text.letters)
    ], ngrams.counts


def _places(text: Text) -> dict[str, Column]:
    """A letter beside a gap has no known place."""
    lines = Text(text.letters, text.codes[text.codes != SPACE], text.row_counts)
    columns: dict[str, Column] = {}
    for prefix, frames in ("", text.frames.readable()), ("line_", lines.frames.readable()):
        first, last = frames.left == EDGE, frames.right == EDGE
        for name, kept in zip(PLACES, (first & ~last, ~first & ~last, last & ~first, first & last), strict=True):
            columns[prefix + name] = frames.where(kept).letter_counts()
    return columns
