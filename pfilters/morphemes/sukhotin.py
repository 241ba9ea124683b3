"""Sukhotin's second algorithm (1988, "Optimization algorithms of deciphering", COLING): morphemes.

A string is a good morpheme if its letters predict each other better than they predict their neighbours:

    q(aXb) = f(aXb)² / max(f(aX), f(Xb)) - max(f(aXbx), f(yaXb))

where f is a frequency and x and y are any letters. The paper maximises the sum of q over the morphemes but gives
no procedure. Here each occurrence earns its share, q / f, and the best division is found exactly.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Floats, Indices
from pfilters.core.errors import InputError
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.morphemes.control import doubt_about
from pfilters.morphemes.segmentation import Segmentation, check_length, segmentation_of
from pfilters.stats.repeats import repeated_strings

LONGEST_MORPHEME = 20
MOST_LETTERS = 20_000_000
PLACES_AT_ONCE = 100_000


class Morphemes:
    """The candidates: every letter, and every string that occurs at least twice. Tables are by length and start."""

    def __init__(self, words: WordList, progress: Progress) -> None:
        self.q = np.zeros((LONGEST_MORPHEME + 1, len(words.edges)), np.float32)
        self.shares = np.full_like(self.q, -np.inf)
        for length, (q, frequency) in enumerate(islice(qualities(words), LONGEST_MORPHEME), 1):
            self.q[length] = q
            # A gap has no frequency and earns nothing.
            np.divide(q, frequency.clip(1), out=self.shares[length], where=(frequency > 1) | (length == 1))
            progress(length / LONGEST_MORPHEME)

    def best_division(self, start: int, end: int, longest: int, progress: Progress) -> Indices:
        """The cuts, from `start` to `end`, whose candidates earn the most (Viterbi)."""
        size = end - start
        earned, previous = np.full(size + 1, -np.inf).data, np.zeros(size + 1, np.intp).data
        earned[0] = 0
        for offset in range(0, size, PLACES_AT_ONCE):
            shares = self.shares[: longest + 1, start + offset : min(start + offset + PLACES_AT_ONCE, end)].T
            places, lengths = np.nonzero(shares > -np.inf)
            columns = places + offset, places + offset + lengths, shares[places, lengths]
            for place, reach, share in zip(*(column.tolist() for column in columns), strict=True):
                if reach <= size and earned[place] + share > earned[reach]:
                    earned[reach], previous[reach] = earned[place] + share, place
            progress(offset / size)
        cuts = [size]
        while cuts[-1]:
            cuts.append(previous[cuts[-1]])
        return np.asarray(start + np.array(cuts[::-1]))


def qualities(words: WordList) -> Iterator[tuple[Floats, Floats]]:
    """For lengths 1, 2, 3...: q and f of the string that starts at each place. Both are 0 where none fits."""
    room, repeats = words.room(), np.repeat(words.counts, words.lengths)
    frequencies = (
        (numbers, counts[numbers] * (room >= length))
        for length, (numbers, counts) in enumerate(repeated_strings(words, repeats), 1)
    )
    shorter = np.full(len(room), repeats[words.codes != GAP].sum(dtype=float))  # f of the empty string
    for (numbers, frequency), (_, longer) in pairwise(frequencies):
        extension = np.maximum(longer, np.roll(longer, 1))
        greatest = np.zeros(numbers.max() + 1)
        np.maximum.at(greatest, numbers, extension)
        extension = np.where(numbers > 0, greatest[numbers], extension)
        q = frequency**2 / np.maximum(shorter, np.roll(shorter, -1)).clip(1) - extension
        yield np.where(frequency > 0, q, 0), frequency
        shorter = frequency


def sukhotin_segment(text: Text, nested: bool = False, progress: Progress = no_progress) -> Segmentation:
    """Cut a `Text` into morphemes. The result's `text` has a space at each cut, and `scores` has each unit's q.

    With `nested`, each morpheme is divided again in the same way, down to letters.

    >>> text = pf.normalize(pf.sample(), no_spaces=True)
    >>> "the" in pf.sukhotin_segment(text).lexicon()["unit"][:5]
    True
    """
    words = text.vocabulary
    places = words.places_of(words.tokens)
    check_length(words)
    if (size := len(words.codes)) > MOST_LETTERS:
        raise InputError(
            f"past this method's limit of {MOST_LETTERS:,} letters; take a part with normalize --max-words"
        )
    morphemes = Morphemes(words, lambda done: progress(0.7 * done))
    division = morphemes.best_division(0, size, LONGEST_MORPHEME, lambda done: progress(0.7 + 0.3 * done))
    cuts = np.zeros(size + 1, bool)
    cuts[division] = True
    cuts &= words.edges | ~words.beside_gap()
    q = np.zeros(size)
    q[division[:-1]] = morphemes.q[np.diff(division), division[:-1]]
    found = segmentation_of(text, cuts[np.append(places, -1)], q[places[cuts[places]]])
    found = replace(found, doubt=doubt_about(words))
    if nested:
        starts, ends = _constituents(words, morphemes, division).T
        opening, closing = np.bincount(starts, minlength=size), np.bincount(ends - 1, minlength=size)
        return replace(found, opening=opening[places], closing=closing[places])
    return found


def _constituents(words: WordList, morphemes: Morphemes, division: Indices) -> Indices:
    """The strings with q above 0. As in the paper's example, a single letter has no brackets."""
    shapes: dict[bytes, Indices] = {}  # a string is divided alike wherever it stands

    def among(cuts: Indices) -> Indices:
        spans = (within(start, end) for start, end in pairwise(cuts.tolist()) if end - start > 1)
        return np.concatenate([np.zeros((0, 2), np.intp), *spans])

    def within(start: int, end: int) -> Indices:
        string = words.codes[start:end].tobytes()
        if string not in shapes:
            spans = among(morphemes.best_division(start, end, end - start - 1, no_progress))
            if morphemes.q[end - start, start] > 0:
                spans = np.append(spans, [[start, end]], axis=0)
            shapes[string] = spans - start
        return np.asarray(shapes[string] + start)

    return among(division)
