"""Algorithm 1 of Thaine & Penn (2019), "Vocalic and Consonantal Grapheme Classification
through Spectral Decomposition", section 2.

A is the binary matrix of p-frames by letters. Its first two right singular vectors are x and y,
and the sign of y splits the letters.
"""

from functools import partial

import numpy as np

from pfilters.core.arrays import Flags, Floats
from pfilters.core.classes import LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.text import Text, as_frames
from pfilters.letters.confidence import trusted_split
from pfilters.letters.sides import side_with_commonest_letter, vowel_side

LARGEST_DENSE_MATRIX = 4_000_000  # cells; beyond this, importing scipy pays
GREATEST_TILT = 35  # degrees
ROUNDING = 12  # decimals; what lies beyond them is noise, and must not decide a sign


def svd_split(text: Text | Frames, paper: bool = False) -> LetterClasses:
    """Split the letters into vowels and consonants by the SVD of their frames.

    Takes a `Text` or its `Frames`, and returns `LetterClasses` with `x`, `y` and `confidence`.
    With `paper`, strays are analysed too and the commonest letter is taken for a vowel.

    >>> text = pf.normalize(pf.sample())
    >>> [letter for letter, y in zip(text.letters, pf.svd_split(text).y) if y > 0]
    ['e', 'a', 'o', 'i', 'u']
    """
    frames = as_frames(text)
    return trusted_split(frames, partial(spectral_classes, frames, paper), paper)


def spectral_classes(frames: Frames, paper: bool, is_stray: Flags) -> LetterClasses:
    main = frames.without(is_stray)
    x, y = singular_vectors(main.readable())
    if not paper:
        x, y = _straightened(x, y)
    undecided = y == 0
    is_vowel = (side_with_commonest_letter if paper else vowel_side)(main.without(undecided), y > 0) & ~undecided
    y = -y if y[is_vowel].sum() < y[~is_vowel].sum() else y
    return LetterClasses(
        frames.letters, frames.letter_counts(), vowel_or_consonant(is_vowel), is_stray, y, {"x": x, "y": y}
    )


def _straightened(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Where the classes share almost no frame, one lies along y = 0. Turn the plane to put that line between them."""
    above = y > 0
    tilt = np.mean([np.arctan2(y[side].sum(), x[side].sum()) for side in (above, ~above)])
    if abs(tilt) < np.radians(GREATEST_TILT):
        return x, y
    cos, sin = np.cos(tilt), np.sin(tilt)
    return np.round(cos * x + sin * y, ROUNDING), np.round(cos * y - sin * x, ROUNDING)


def singular_vectors(frames: Frames) -> tuple[Floats, Floats]:
    """x and y, as the two leading eigenvectors of AᵀA."""
    rows = frames.frame_numbers()
    if len(rows) == 0 or np.bincount(rows).max() < 2:
        raise InputError("no two letters share a frame, so there is nothing to split by; this needs more text")
    shape = int(rows.max()) + 1, len(frames.letters)
    if max(shape) * shape[1] <= LARGEST_DENSE_MATRIX:
        a = np.zeros(shape)
        a[rows, frames.letter] = 1
        _, vectors = np.linalg.eigh(a.T @ a)
    else:
        from scipy.sparse import csr_array
        from scipy.sparse.linalg import aslinearoperator, eigsh

        sparse = aslinearoperator(csr_array((np.ones(len(rows)), (rows, frames.letter)), shape))
        _, vectors = eigsh(sparse.T @ sparse, k=2, which="LA", v0=1 / np.arange(1, shape[1] + 1))
    x, y = (np.round(vector * np.sign(vector[abs(vector).argmax()]), ROUNDING) for vector in vectors.T[:-3:-1])
    return x, y
