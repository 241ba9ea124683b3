"""The figures that a study of an unknown script opens with.

The entropies are those of Shannon (1951), in bits, with the word space as one more character.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.alphabet import ROW_END, SPACE, Codes
from pfilters.core.arrays import Counts
from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Column, Result
from pfilters.core.text import Text, row_weights
from pfilters.core.words import WordList
from pfilters.stats.information import coincidence, entropy
from pfilters.stats.ngrams import distinct_ngrams
from pfilters.stats.pairs import letter_bigrams
from pfilters.stats.resampling import expanded, shuffled_letters
from pfilters.stats.spacing import is_spaced

LONGEST_ORDER = 8
FEWEST_FOR_ZIPF = 10  # words that occur more than once


@dataclass(frozen=True, repr=False)
class TextStats(Result):
    figures: dict[str, float]

    def __getattr__(self, name: str) -> float:
        if name not in vars(self).get("figures", ()):
            raise AttributeError(name)
        return self.figures[name]

    def to_table(self) -> dict[str, Column]:
        return {name: [value] for name, value in self.figures.items()}


def text_stats(text: Text, order: int = 3, seed: int = 0) -> TextStats:
    """Measure a `Text`: sizes, entropies up to h of this `order`, word lengths and repetition, each as an attribute.

    A figure that depends on order has beside it the value for the same text shuffled.

    >>> found = pf.text_stats(pf.normalize("ab ab ba"))
    >>> found.words, found.distinct_words, found.word_length
    (3, 2, 2.0)
    """
    check_whole("order", order, 2, LONGEST_ORDER)
    check_whole("seed", seed, 0)
    counts, words = text.frames.letter_counts(), undamaged_words(text)
    letters, characters = int(counts.sum()), running_characters(text)
    figures: dict[str, float] = {
        "letters": letters,
        "words": int(text.vocabulary.counts.sum()),
        "distinct_words": len(words),
        "hapaxes": int(np.count_nonzero(words.counts == 1)),
        "signs": len(counts),
        "signs_once": float(np.mean(counts == 1)),
        "lines": int(text.row_counts.sum()),
        "h0": math.log2(len(counts) + bool((characters.codes == SPACE).any())),
        "h1": conditional_entropy(characters, 1),
    }
    control = None
    with suppress(InputError):  # a word list with huge counts is not shuffled
        control = _characters(shuffled_letters(expanded(text), np.random.default_rng(seed)), None, is_spaced(text))
    for n in range(2, order + 1):
        known = n == 2 or not text.has_counts()  # a word list does not say what stands before a space
        figures[f"h{n}"] = conditional_entropy(characters, n) if known else math.nan
        figures[f"h{n}_shuffled"] = conditional_entropy(control, n) if known and control else math.nan
    pairs = letter_bigrams(text.frames)
    figures |= {
        "coincidence": coincidence(counts),
        "doubled_letters": _share(pairs.counts[pairs.first == pairs.second].sum(), pairs.counts.sum()),
        **_word_figures(text, words),
    }
    return TextStats(figures)


class Characters(NamedTuple):
    codes: Codes  # letters, SPACE and GAP
    weights: Counts | None


def running_characters(text: Text) -> Characters:
    """The end of a row is a space, unless the text has no words."""
    weights = row_weights(text.codes == ROW_END, text.row_counts) if text.has_counts() else None
    return _characters(text.codes, weights, is_spaced(text))


def _characters(codes: Codes, weights: Counts | None, spaced: bool) -> Characters:
    if spaced or weights is not None:
        # The first space is context only.
        return Characters(
            np.append(np.int32(SPACE), np.where(codes == ROW_END, SPACE, codes)),
            None if weights is None else np.append(0, weights),
        )
    return Characters(codes[(codes != SPACE) & (codes != ROW_END)], None)


def conditional_entropy(characters: Characters, order: int) -> float:
    """Of a character, given the `order` - 1 before it."""
    start = int(order == 1 and characters.codes[0] == SPACE)
    ngrams = distinct_ngrams(
        characters.codes[start:], order, None if characters.weights is None else characters.weights[start:]
    )
    if not len(ngrams):
        return math.nan
    contexts = ngrams.padded()[:-1]  # the n-grams are sorted, so those with one context are together
    starts = np.flatnonzero(np.append(True, (contexts[:, 1:] != contexts[:, :-1]).any(axis=0)))
    return max(entropy(ngrams.counts) - entropy(np.add.reduceat(ngrams.counts, starts)), 0) / math.log(2)


def undamaged_words(text: Text) -> WordList:
    return text.vocabulary.take(~text.vocabulary.has_gap())


def _word_figures(text: Text, words: WordList) -> dict[str, float]:
    names = "word_length", "word_length_sd", "distinct_word_length", "zipf_slope", "repeats", "repeats_shuffled"
    if not len(words) or not is_spaced(text):
        return dict.fromkeys(names, math.nan)
    mean = float(np.average(words.lengths, weights=words.counts))
    spread = math.sqrt(np.average((words.lengths - mean) ** 2, weights=words.counts))
    recurring = words.counts[words.counts > 1]
    points = np.log(np.arange(1, len(recurring) + 1)), np.log(recurring)
    slope = float(np.polyfit(*points, 1)[0]) if len(recurring) >= FEWEST_FOR_ZIPF else math.nan
    tokens, rows = text.vocabulary.tokens, text.vocabulary.rows
    is_whole = ~text.vocabulary.has_gap()[tokens]
    side_by_side = (rows[1:] == rows[:-1]) & is_whole[1:] & is_whole[:-1]
    repeats = _share(np.count_nonzero(side_by_side & (tokens[1:] == tokens[:-1])), np.count_nonzero(side_by_side))
    return dict(
        zip(names, (mean, spread, float(words.lengths.mean()), slope, repeats, coincidence(words.counts)), strict=True)
    )


def _share(part: Any, whole: Any) -> float:
    return float(part / whole) if whole else math.nan
