"""The part of a text from which its grid is found."""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes, recoded
from pfilters.core.arrays import Indices
from pfilters.core.text import Text
from pfilters.letters.excerpt import distinct_words
from pfilters.letters.strays import find_strays
from pfilters.stats.sampling import sign_counts
from pfilters.stats.spacing import is_spaced

MOST_CODES = 60_000  # signs and spaces; the model has seen no longer text
MOST_SIGNS = 300  # time grows with the cube of this


class Sample(NamedTuple):
    stream: Codes  # distinct words, whose signs are numbered by falling count
    letters: Indices  # for each of those numbers, the text's own
    counts: Indices  # of the signs that can be judged, which are the first

    @classmethod
    def of(cls, codes: Codes) -> "Sample":
        counts = sign_counts(codes, 0)
        order = np.argsort(-counts, kind="stable")
        return cls(recoded(codes, np.argsort(order)), order, counts[order][counts[order] > 1][:MOST_SIGNS])

    @property
    def signs(self) -> Indices:
        """The text's own numbers for the signs that can be judged."""
        return self.letters[: len(self.counts)]


def sample_words(text: Text) -> Sample:
    words = distinct_words(text, find_strays(text.frames))[:MOST_CODES]
    return Sample.of(words if is_spaced(text) else np.where(words == SPACE, GAP, words))
