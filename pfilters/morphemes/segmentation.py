"""What both methods return: a text cut into units, and the constituents that nest around and inside them."""

from dataclasses import dataclass, replace

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE
from pfilters.core.arrays import Flags, Floats, Indices
from pfilters.core.errors import InputError
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.core.words import WordList

FEWEST_LETTERS = 100


@dataclass(frozen=True, repr=False, eq=False)
class Segmentation(Result):
    text: Text  # with a space at each cut
    scores: Floats  # for each running unit
    opening: Indices | None = None  # if nested: for each running letter, how many constituents start with it
    closing: Indices | None = None  # and how many end with it
    doubt: str = ""  # why the text may have no units at all

    def to_table(self) -> dict[str, Column]:
        return self.text.to_table()

    def lexicon(self) -> dict[str, Column]:
        """The distinct units without a gap, commonest first, with their counts and mean scores."""
        units = self.text.vocabulary
        scores = np.bincount(units.tokens, self.scores * self.text.row_counts[units.rows]) / units.counts
        whole = ~units.has_gap()
        return {
            "unit": units.take(whole).spelled(self.text.letters),
            "count": units.counts[whole],
            "score": scores[whole],
        }


def segmentation_of(text: Text, cuts: Flags, scores: Floats) -> Segmentation:
    """`cuts` says whether a unit starts with each running letter, and has one more for the end of the text."""
    is_letter = running_letters(text)
    starts = np.flatnonzero(is_letter)[cuts[:-1]]
    return Segmentation(replace(text, codes=np.insert(text.codes, starts[is_letter[starts - 1]], SPACE)), scores)


def running_letters(text: Text) -> Flags:
    """Which codes are letters or gaps."""
    return np.asarray((text.codes != SPACE) & (text.codes != ROW_END))


def check_length(words: WordList) -> None:
    if (readable := np.count_nonzero(words.codes != GAP)) < FEWEST_LETTERS:
        raise InputError(
            f"the text is too short to segment: {readable} letters, leaving out repeated rows and words; "
            f"give at least {FEWEST_LETTERS}, and thousands for good cuts"
        )
