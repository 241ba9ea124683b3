"""The first algorithm of Sukhotin (1988), "Optimization algorithms of deciphering as the elements of a
linguistic theory": the division D of the letters that maximises Q(D), the number of times that a vowel
and a consonant are neighbours. This is the maximum cut of the graph of neighbours.

The greedy procedure that the literature uses is that of Guy (1991), "Vowel identification".
"""

import numpy as np

from pfilters.core.arrays import Flags, Floats
from pfilters.core.classes import LetterClasses, vowel_or_consonant
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.text import Text, as_frames
from pfilters.letters.sides import NO_NEIGHBOURS, vowel_side
from pfilters.letters.strays import find_strays
from pfilters.stats.pairs import letter_bigrams

MOST_LETTERS = 4000
EXACT_LETTERS = 22  # up to this many, every division is tried
SEARCHES = 64  # beyond that, the best of so many climbs is taken


def sukhotin_split(text: Text | Frames, paper: bool = False) -> LetterClasses:
    """Split the letters so that vowels and consonants alternate most.

    Takes a `Text` or its `Frames`, and returns `LetterClasses` with `score`: a letter's neighbours that are
    consonants, less those that are vowels. With `paper` the split is greedy, and a vowel keeps its score when chosen.

    >>> pf.sukhotin_split(pf.normalize(pf.sample())).by_letter()["e"]
    'vowel'
    """
    frames = as_frames(text)
    is_stray = np.zeros(len(frames.letters), bool) if paper else find_strays(frames)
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


def greedy_cut(adjacency: Floats) -> tuple[Flags, Floats]:
    """Make the letter with the greatest sum a vowel, and take twice its row from the rest, while a sum is positive."""
    sums = adjacency.sum(axis=1)
    is_vowel = np.zeros(len(sums), bool)
    while (candidates := np.where(is_vowel, 0, sums)).max() > 0:
        vowel = candidates.argmax()
        is_vowel[vowel] = True
        sums -= 2 * adjacency[vowel] * ~is_vowel
    return is_vowel, sums


def maximum_cut(adjacency: Floats) -> Flags:
    """One side of the best division. With sides as signs s, Q(D) is greatest where s·f·s is least."""
    signs = _best_of_all(adjacency) if len(adjacency) <= EXACT_LETTERS else _best_of_climbs(adjacency)
    return signs > 0


def _best_of_all(adjacency: Floats) -> Floats:
    # Each half of the alphabet has its own divisions, and one matrix product scores every pair of them.
    half = (len(adjacency) + 1) // 2
    first, second = _divisions(half)[::2], _divisions(len(adjacency) - half)
    within = _agreement(first, adjacency[:half, :half])[:, None] + _agreement(second, adjacency[half:, half:])
    i, j = divmod(int((within + 2 * first @ adjacency[:half, half:] @ second.T).argmin()), len(second))
    return np.concatenate((first[i], second[j]))


def _best_of_climbs(adjacency: Floats) -> Floats:
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (SEARCHES, len(adjacency)))
    signs[0] = np.where(greedy_cut(adjacency)[0], 1, -1)
    pull = signs @ adjacency
    while len(climbing := np.flatnonzero((gains := signs * pull).max(axis=1) > 0)):
        letters = gains.argmax(axis=1)[climbing]
        signs[climbing, letters] *= -1
        pull[climbing] += 2 * signs[climbing, letters, None] * adjacency[letters]
    best: Floats = signs[gains.sum(axis=1).argmin()]
    return best


def _divisions(letters: int) -> Floats:
    return 1.0 - 2 * (np.arange(1 << letters)[:, None] >> np.arange(letters) & 1)


def _agreement(signs: Floats, adjacency: Floats) -> Floats:
    agreement: Floats = (signs @ adjacency * signs).sum(axis=1)
    return agreement
