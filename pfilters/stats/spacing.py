"""Whether a text is divided into words. Every command asks here, so that all agree."""

import numpy as np

from pfilters.core.text import Text

LONGEST_MEAN_WORD = 16  # letters
FEWEST_GROUPS = 6  # fewer words may have one length by chance


def is_spaced(text: Text) -> bool:
    """Whether spaces and row ends mark words, rather than phrases, groups of five or the lines of a grid."""
    lengths, counts = text.vocabulary.lengths, text.vocabulary.counts
    # The last group may be short.
    in_groups = counts.sum() >= FEWEST_GROUPS and np.bincount(lengths, counts).max() >= counts.sum() - 1
    return bool(len(counts) and np.average(lengths, weights=counts) <= LONGEST_MEAN_WORD and not in_groups)
