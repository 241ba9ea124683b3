"""Moler & Morrison (1983), "Singular value analysis of cryptograms".

A counts how often each letter is followed by each other. Its second left and right singular vectors are
x and y. Where vowels and consonants alternate, the vowels fall in the fourth quadrant and the consonants
in the second. The other letters are "neuter".
"""

from functools import partial

import numpy as np

from pfilters.core.arrays import Flags
from pfilters.core.classes import NEUTER, LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.text import Text, as_frames
from pfilters.letters.confidence import trusted_split
from pfilters.letters.sides import vowel_evidence
from pfilters.letters.spectral import ROUNDING
from pfilters.stats.pairs import letter_bigrams

MOST_LETTERS = 2_000


def moler_morrison(text: Text | Frames, paper: bool = False) -> LetterClasses:
    """Split the letters into vowels, consonants and neuter ones by the SVD of their bigrams.

    Takes a `Text` or its `Frames`, and returns `LetterClasses` with `x`, `y` and `confidence`.
    With `paper`, strays are analysed too and the commonest classed letter is a vowel.

    >>> pf.moler_morrison(pf.normalize(pf.sample())).by_letter()["h"]
    'neuter'
    """
    frames = as_frames(text)
    if len(frames.letters) > MOST_LETTERS:
        raise InputError(f"past the limit of {MOST_LETTERS:,} letters, so this is no alphabet; try script-type")
    return trusted_split(frames, partial(_split, frames, paper), paper)


def _split(frames: Frames, paper: bool, is_stray: Flags) -> LetterClasses:
    main = frames.without(is_stray)
    a = letter_bigrams(main).matrix(len(frames.letters))
    left, values, right = np.linalg.svd(a)
    if len(values) < 2 or values[1] <= 1e-9 * values[0]:
        raise InputError("too few different pairs of letters within words; this needs more text")
    x, y = np.round(left[:, 1], ROUNDING), np.round(right[1], ROUNDING)

    # The decomposition leaves the common sign of x and y open.
    counts, classed = frames.letter_counts(), x * y < 0
    evidence = 0.0 if paper else vowel_evidence(main, classed & (x > 0), classed & (x < 0))
    if abs(evidence) < 1e-9:
        evidence = x[np.argmax(counts * classed)]
    if evidence < 0:
        x, y = -x, -y
    classes = np.where(classed, vowel_or_consonant(x > 0), NEUTER)
    return LetterClasses(frames.letters, counts, classes, is_stray, (x - y) * classed, {"x": x, "y": y})
