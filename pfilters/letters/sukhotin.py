"""The first algorithm of Sukhotin (1988), "Optimization algorithms of deciphering as the elements of a
linguistic theory": the division D of the letters that maximises Q(D), the number of times that a vowel
and a consonant are neighbours. This is the maximum cut of the graph of neighbours.

The greedy procedure that the literature uses is that of Guy (1991), "Vowel identification".
"""

from functools import partial

import numpy as np

from pfilters.core.arrays import Flags, Floats
from pfilters.core.classes import LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.text import Text, as_frames
from pfilters.letters.confidence import trusted_split
from pfilters.letters.max_cut import greedy_cut, maximum_cut
from pfilters.letters.sides import NO_NEIGHBOURS, vowel_side
from pfilters.stats.pairs import letter_bigrams

MOST_LETTERS = 4000


def sukhotin_split(text: Text | Frames, paper: bool = False) -> LetterClasses:
    """Split the letters so that vowels and consonants alternate most.

    Takes a `Text` or its `Frames`, and returns `LetterClasses` with `confidence` and `score`: a letter's
    neighbours that are consonants, less those that are vowels.
    With `paper` the split is greedy, and a vowel keeps its score when chosen.

    >>> pf.sukhotin_split(pf.normalize(pf.sample())).by_letter()["e"]
    'vowel'
    """
    frames = as_frames(text)
    return trusted_split(frames, partial(_split, frames, paper), paper)


def _split(frames: Frames, paper: bool, is_stray: Flags) -> LetterClasses:
    main = frames.without(is_stray)
    adjacency = adjacency_matrix(main)
    if not adjacency.any():
        raise InputError(NO_NEIGHBOURS)
    if paper:
        is_vowel, score = greedy_cut(adjacency)
    else:
        is_vowel = vowel_side(main.without(adjacency.sum(axis=1) == 0), maximum_cut(adjacency))
        score = adjacency @ np.where(is_vowel, -1, 1)
    columns = {"score": score.astype(np.int64)}
    return LetterClasses(frames.letters, frames.letter_counts(), vowel_or_consonant(is_vowel), is_stray, score, columns)


def adjacency_matrix(frames: Frames) -> Floats:
    """f(i, j): how often two different letters are neighbours within a word, in either order."""
    if len(frames.letters) > MOST_LETTERS:
        raise InputError(f"past the limit of {MOST_LETTERS:,} letters, so this is no alphabet; try script-type")
    adjacency = letter_bigrams(frames).either_order().matrix(len(frames.letters))
    np.fill_diagonal(adjacency, 0)
    return adjacency
