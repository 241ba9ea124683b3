"""Whether a text is divided into words. Every command asks here, so that all agree."""

import numpy as np

from pfilters.core.alphabet import ROW_END, SPACE
from pfilters.core.frames import EDGE, Frames
from pfilters.core.text import Text

LONGEST_MEAN_WORD = 16  # letters
FEWEST_GROUPS = 6  # fewer words may have one length by chance
SHORTEST_MEAN_WORD = 1.25  # letters; spaced-out letters are a little over 1 where some are typed as digraphs
FEWEST_LETTERS = 12
SPACED_OUT = (
    "nearly every word is one letter; if the letters were typed with spaces between them, "
    "use normalize --no-spaces, or --sign-separator ' ' where a sign may be several characters"
)


def is_spaced(text: Text) -> bool:
    """Whether spaces and row ends mark words, rather than phrases, groups of five or the lines of a grid."""
    lengths, counts = text.vocabulary.lengths, text.vocabulary.counts
    # The last group may be short.
    in_groups = counts.sum() >= FEWEST_GROUPS and np.bincount(lengths, counts).max() >= counts.sum() - 1
    return bool(len(counts) and np.average(lengths, weights=counts) <= LONGEST_MEAN_WORD and not in_groups)


def is_spaced_out(text: Text | Frames) -> bool:
    """Whether spaces stand between the letters, as in `t h e`, so that letters have no neighbours."""
    if isinstance(text, Frames):
        letters, words = text.counts.sum(), text.counts[text.left == EDGE].sum()
    else:
        codes, weights = next(text.parts(), (text.codes, None))
        weights = np.ones(len(codes), np.int64) if weights is None else weights
        ends = (codes == SPACE) | (codes == ROW_END)
        letters, words = weights[~ends].sum(), weights[ends].sum()
    return bool(FEWEST_LETTERS <= letters < SHORTEST_MEAN_WORD * words)
