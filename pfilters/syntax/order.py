"""Whether the words of a text stand in any order, which is all the evidence that there is for classes and trees.

Two words that meet more than once in a language nearly always meet the same way round. In a shuffled text it is a
toss-up, even if each passage has words of its own. Classes cannot be tested so, as they were chosen to fit the order.
"""

from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Indices, dense_ranks
from pfilters.syntax.sentences import with_edges

LOOSE, FIRM = 0.6, 0.75  # agreements that earn no trust, and all of it; most languages have over 0.8
STANDARD_ERRORS = 2


class WordOrder(NamedTuple):
    agreement: float  # how often two meetings of the same two words are in the same order; 0.5 by chance
    error: float  # its standard error in a shuffled text

    @property
    def trust(self) -> float:
        """From 0, if the text may be a shuffle for all that it shows, to 1."""
        return float(np.interp(self.agreement - STANDARD_ERRORS * self.error, [LOOSE, FIRM], [0, 1]))

    @property
    def doubt(self) -> str:
        """Why the text earns little trust, if it does."""
        if self.trust > 0.5:
            return ""
        if self.agreement + STANDARD_ERRORS * self.error > FIRM:
            return "too few pairs of words recur, outside repeated passages, to tell this text from a shuffled one"
        return (
            f"two words that meet again keep their order {self.agreement:.0%} of the time, "
            "against 50% in a shuffled text and over 80% in most languages"
        )


def word_order(words: Indices, rows: Indices) -> WordOrder:
    """For the number of each running word, and that of its row."""
    running, size = with_edges(words, rows), words.max() + 2
    before, first, second, after = running[:-3], running[1:-2], running[2:-1], running[3:]
    pairs, forward = dense_ranks(np.minimum(first, second) * size + np.maximum(first, second)), first < second
    counted = (first != second) & (np.maximum(first, second) < size - 1)
    # A repeated passage is one piece of evidence, so a meeting counts only if both words have new neighbours.
    for beside in np.where(forward, before, after), np.where(forward, after, before):
        is_new = np.zeros(len(pairs), bool)
        is_new[np.unique(pairs * size + beside, return_index=True)[1]] = True
        counted &= is_new
    meetings, lead = np.bincount(pairs[counted]), np.bincount(pairs[counted], 2 * forward[counted] - 1)
    meetings, lead = meetings[meetings > 1], lead[meetings > 1]
    if not len(meetings):
        return WordOrder(0.5, 0.5)
    # Of a pair's n(n - 1) couples of meetings, lead² - n more agree than differ. Each pair weighs n.
    excess, variance = (lead**2 - meetings) / (meetings - 1), 2 * meetings / (meetings - 1)
    return WordOrder(float(0.5 + excess.sum() / meetings.sum() / 2), float(variance.sum() ** 0.5 / meetings.sum() / 2))
