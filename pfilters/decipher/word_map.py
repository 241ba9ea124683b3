"""A bilingual dictionary, as both ways of matching words return it."""

from dataclasses import dataclass

import numpy as np

from pfilters.core.alphabet import Alphabet, Word
from pfilters.core.arrays import Counts, Floats
from pfilters.core.result import Column, Result
from pfilters.core.words import WordList
from pfilters.decipher.verdict import Evidence


@dataclass(frozen=True, repr=False, eq=False)
class WordMap(Result):
    letters: Alphabet
    known_letters: Alphabet
    words: list[Word]  # of the unknown text, commonest first
    counts: Counts
    candidates: list[list[Word]]  # of the known text, best first
    scores: Floats  # words by candidates, from 0 to 1, supposing that the two texts are related at all
    evidence: Evidence | None = None  # for their being so

    def to_table(self) -> dict[str, Column]:
        words, top = self.scores.shape
        trust = self.evidence.trust if self.evidence else 1
        whole = {"verdict": self.evidence.verdict, **self.evidence.cells()} if self.evidence else {}
        return {
            "word": [word for word in WordList.of(self.words).spelled(self.letters) for _ in range(top)],
            "maps_to": WordList.of([word for row in self.candidates for word in row]).spelled(self.known_letters),
            "rank": np.tile(np.arange(1, top + 1), words),
            "score": (trust * self.scores).ravel().round(3),
            "count": self.counts.repeat(top),
            **{column: [value] * self.scores.size for column, value in whole.items()},
        }
