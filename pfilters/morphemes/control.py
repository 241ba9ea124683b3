"""Whether strings recur in a text more than in its shuffle. If they do not, it shows no units to find."""

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Flags, Indices, distinct
from pfilters.core.words import WordList
from pfilters.stats.copies import Spellings, originals
from pfilters.stats.information import entropy

SAMPLE = 10_000  # letters
ENOUGH_FOR_PAIRS = 3000  # from so many letters on, the shuffle keeps the pairs, so that mere babble fails too
LONG_REPEAT = 12  # letters on both sides of a place; a passage that is repeated is one piece of evidence
SHUFFLES = 3
LEAST_EXCESS = 2.0  # standard deviations


def doubt_about(words: WordList) -> str:
    """Why there may be no units to find, unless the start, the middle or the end of the text shows that there are."""
    starts = distinct(np.linspace(0, max(len(words.codes) - SAMPLE, 0), 3).astype(int))
    if any(excess_of_repeats(words.part(start, start + SAMPLE)) > LEAST_EXCESS for start in starts):
        return ""
    return "outside repeated passages, strings recur no more than in a shuffled text, so it shows no units"


def excess_of_repeats(words: WordList) -> float:
    """How many fewer different strings there are than if their last letters are shuffled, in standard deviations."""
    letters = words.codes[(words.codes != GAP) & _is_new(words, LONG_REPEAT)[:-1]]
    if len(letters) < 2 * LONG_REPEAT:
        return 0
    keeps_pairs = len(letters) >= ENOUGH_FOR_PAIRS
    # Strings so long that most would occur once by chance.
    length = max(2 + keeps_pairs, round(np.log(len(letters) + 1) / max(entropy(np.bincount(letters)), 0.5)))
    starts = np.flatnonzero((words.room() >= length) & _is_new(words, max(LONG_REPEAT, length)))
    ends = starts + length - 1
    groups = words.codes[ends - 1] * keeps_pairs
    order = np.argsort(groups, kind="stable")
    beginnings = Spellings(words.codes).numbers(starts, ends)[order] * (words.codes.max() + 1)
    last_letters, groups, random = words.codes[ends][order], groups[order], np.random.default_rng(0)

    def kinds(last_letters: Indices) -> int:
        return len(distinct(beginnings + last_letters))

    expected = np.mean([kinds(last_letters[np.argsort(groups + random.random(len(groups)))]) for _ in range(SHUFFLES)])
    return float((expected - kinds(last_letters)) / np.sqrt(min(expected, len(starts) - expected) + 1))


def _is_new(words: WordList, reach: int) -> Flags:
    """For each place, whether it lies outside every long passage that occurred before."""
    copies = originals(words, reach) != np.arange(len(words.edges))
    return np.asarray(np.convolve(copies, np.ones(2 * reach), "same") == 0)
