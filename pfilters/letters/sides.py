"""Given the letters in two classes, which class is the vowels?"""

import numpy as np

from pfilters.core.arrays import Flags
from pfilters.core.frames import EDGE, Frames
from pfilters.stats.information import entropy

NO_NEIGHBOURS = "no two letters are neighbours in a word; if spaces part the letters, use normalize --no-spaces"

# Weights of the log odds that a word starts with a side, ends with it, or is one letter of it.
STARTS, ENDS, ALONE = -0.7, 0.1, 0.1


def side_with_commonest_letter(frames: Frames, side: Flags) -> Flags:
    """The rule of Thaine & Penn (2019, section 2). It swaps the classes in a tenth of languages."""
    return side if side[frames.letter_counts().argmax()] else ~side


def vowel_evidence(frames: Frames, side: Flags, other: Flags) -> float:
    """Above 0 if `side`, and not `other`, is the vowels: they are fewer, and words start with them less."""

    def log_odds(places: Flags) -> float:
        counts = frames.where(places).letter_counts()
        # Each side gets a few for free, so that one or two unspaced lines are judged by entropy alone.
        return float(np.log((counts[side].sum() + 5) / (counts[other].sum() + 5)))

    counts, starts = frames.letter_counts(), frames.left == EDGE
    ends = (frames.right == EDGE) & (frames.context == "frame")
    places = STARTS * log_odds(starts) + ENDS * log_odds(ends) + ALONE * log_odds(starts & ends)
    return entropy(counts[other]) - entropy(counts[side]) + places


def vowel_side(frames: Frames, side: Flags) -> Flags:
    """`side` or its complement, whichever is the vowels. A letter that does not occur is never one."""
    present = frames.letter_counts() > 0
    side, other = side & present, ~side & present
    evidence = vowel_evidence(frames, side, other)
    if abs(evidence) < 1e-9:
        return side_with_commonest_letter(frames, side) & present
    return side if evidence > 0 else other
