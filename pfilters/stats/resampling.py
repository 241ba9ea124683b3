"""Random copies of a text: controls in which its order is destroyed, and samples that give error bars.

The bootstrap is that of Efron (1979). It draws whole rows, so that what holds within a line or sentence is kept.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Codes
from pfilters.core.arrays import Counts, places_in
from pfilters.core.errors import InputError, UsageError, check_choice, check_whole
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.stats.spacing import is_spaced

METHODS = ("bootstrap", "sample", "shuffle letters", "shuffle words")
FEWEST_PIECES = 50  # a row that is more than one part in so many of the text is drawn in pieces
SHORTEST_PIECE = 12  # letters and spaces
MOST_EXPANDED = 20_000_000  # letters and spaces that the counts of a word list may stand for


def resample(text: Text, method: str = "bootstrap", *, words: int | None = None, seed: int | Sequence[int] = 0) -> Text:
    """Make one random copy of a `Text`. `method` is one of METHODS, and "sample" draws so many `words`.

    >>> copy = pf.resample(pf.normalize("the fat cat"), "shuffle letters")
    >>> sorted(copy.rows()[0]) == sorted("the fat cat")
    True
    """
    check_choice("method", method, METHODS)
    if (method == "sample") != (words is not None):
        raise UsageError("the method 'sample', and no other, takes a number of words")
    rng = np.random.default_rng(seed)
    if words is not None:
        check_whole("words", words)
        return _sample(text, words, rng)
    if method == "bootstrap":
        return _bootstrap(text, rng)
    if method == "shuffle letters":
        return Text.from_codes(text.letters, shuffled_letters(expanded(text), rng))
    return _shuffled_words(text, rng)


def shuffled_letters(codes: Codes, rng: np.random.Generator) -> Codes:
    """The spaces, row ends and gaps stay where they are."""
    shuffled, is_letter = codes.copy(), codes >= 0
    shuffled[is_letter] = rng.permutation(codes[is_letter])
    return shuffled


def expanded(text: Text) -> Codes:
    """The codes, with each row as often as its count says."""
    if not text.has_counts():
        return text.codes
    rows = _rows(text.codes)
    if rows.lengths @ text.row_counts.astype(float) > MOST_EXPANDED:
        limit = f"the counts stand for more than the limit of {MOST_EXPANDED:,} letters"
        raise InputError(f"{limit}; first take a part with pfilters resample --sample")
    return rows.take(np.repeat(np.arange(len(rows)), text.row_counts)).codes


def _rows(codes: Codes) -> WordList:
    """Each row with its ROW_END, as if it were a word."""
    lengths = np.diff(np.flatnonzero(codes == ROW_END), prepend=-1)
    return WordList(codes.astype(np.int32, copy=False), lengths, np.ones(len(lengths), np.int64))


def _pieces(text: Text) -> WordList:
    """The rows, with the long ones cut: at spaces if there are any, and else with a gap on both sides of the cut."""
    codes, longest = text.codes.copy(), max(len(text.codes) // FEWEST_PIECES, SHORTEST_PIECE)
    stretch = places_in(_rows(codes).lengths) // longest
    if np.count_nonzero(codes == SPACE) * longest < len(codes):
        cuts = np.flatnonzero((np.diff(stretch) > 0) & (codes[:-1] >= 0) & (codes[1:] >= 0)) + 1
        return _rows(np.insert(codes, cuts.repeat(3), np.tile([GAP, ROW_END, GAP], len(cuts))))
    breaks = np.flatnonzero((codes == SPACE) | (codes == ROW_END))
    before = np.where(np.roll(codes[breaks], 1) == ROW_END, 0, np.roll(stretch[breaks], 1))
    codes[breaks[stretch[breaks] > before]] = ROW_END
    return _rows(codes)


def _with_counts(text: Text, counts: Counts) -> Text:
    return Text.from_codes(text.letters, _rows(text.codes).take(counts > 0).codes, counts[counts > 0])


def _bootstrap(text: Text, rng: np.random.Generator) -> Text:
    if text.has_counts():
        total = int(text.row_counts.sum())
        return _with_counts(text, rng.multinomial(total, text.row_counts / total))
    pieces = _pieces(text)
    return Text.from_codes(text.letters, pieces.take(rng.integers(len(pieces), size=len(pieces))).codes)


def _sample(text: Text, words: int, rng: np.random.Generator) -> Text:
    """Rows drawn without replacement, the last of them cut short."""
    if words > (total := int(text.vocabulary.counts.sum())):
        raise InputError(f"the text has only {total:,} words; ask for a smaller sample")
    if text.has_counts():
        drawn = rng.choice(int(text.row_counts.sum()), min(words, int(text.row_counts.sum())), replace=False)
        return _with_counts(
            text, np.bincount(text.row_counts.cumsum().searchsorted(drawn, "right"), minlength=len(text.row_counts))
        )
    pieces = _pieces(text) if is_spaced(text) else _rows(text.codes)
    codes = pieces.take(rng.permutation(len(pieces))).codes
    end = np.flatnonzero((codes == SPACE) | (codes == ROW_END))[words - 1]
    return Text.from_codes(text.letters, np.append(codes[:end], ROW_END))


def _shuffled_words(text: Text, rng: np.random.Generator) -> Text:
    if text.has_counts():
        raise InputError("a word list has no order of words to shuffle; use --shuffle letters")
    words = text.vocabulary.take(rng.permutation(text.vocabulary.tokens))
    codes = words.joined()
    codes[codes == SPACE] = text.codes[text.word_spans()[1]]
    return Text.from_codes(text.letters, codes)
