"""Letters in classes: what every split returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import Alphabet
from pfilters.core.arrays import Counts, Flags
from pfilters.core.result import Column, Result

# The labels that tables may hold. The last three are for letters that go both ways or neither.
VOWEL, CONSONANT, NEUTER, *_ = CLASSES = ("vowel", "consonant", "neuter", "semivowel", "ambiguous")


@dataclass(frozen=True, repr=False, eq=False)
class LetterClasses(Result):
    """The arrays are in the order of `letters`. A method's own columns are attributes too: `split.y`."""

    letters: Alphabet
    counts: Counts
    classes: NDArray[np.str_]  # any labels
    is_stray: Flags  # foreign to the main script
    rank: NDArray[Any]  # the table has the highest first
    columns: Mapping[str, NDArray[Any]]
    has_vowels: float | None = None  # the probability that the signs divide into vowels and consonants at all

    @property
    def is_vowel(self) -> Flags:
        return np.asarray(self.classes == VOWEL)

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in vars(self).get("columns", ()):
            raise AttributeError(name)
        return self.columns[name]

    def by_letter(self) -> dict[str, str]:
        return dict(zip(self.letters, self.classes.tolist(), strict=True))

    def to_table(self) -> dict[str, Column]:
        order = np.lexsort((-self.rank, self.is_stray))
        table = {"letter": np.array(self.letters, object), "class": self.classes, "count": self.counts}
        return {name: column[order] for name, column in {**table, **self.columns, "stray": self.is_stray}.items()}


def vowel_or_consonant(is_vowel: Flags) -> NDArray[np.str_]:
    return np.where(is_vowel, VOWEL, CONSONANT)
