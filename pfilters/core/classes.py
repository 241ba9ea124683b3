"""Letters in classes: what every split returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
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

    def with_letters_of(self, other: "LetterClasses", taken: Flags) -> "LetterClasses":
        """With the other's answers for some of the letters."""
        columns = {name: np.where(taken, other.columns[name], column) for name, column in self.columns.items()}
        classes, rank = np.where(taken, other.classes, self.classes), np.where(taken, other.rank, self.rank)
        return replace(self, classes=classes, rank=rank, columns=columns)

    def by_letter(self) -> dict[str, str]:
        return dict(zip(self.letters, self.classes.tolist(), strict=True))

    def to_table(self) -> dict[str, Column]:
        order = np.lexsort((-self.rank, self.is_stray))
        table = {"letter": np.array(self.letters, object), "class": self.classes, "count": self.counts}
        table |= {**self.columns, "stray": self.is_stray}
        if len(self.columns) > 1 and "confidence" in table:  # scripts pick the older columns by their place
            table["confidence"] = table.pop("confidence")
        return {name: column[order] for name, column in table.items()}


def vowel_or_consonant(is_vowel: Flags) -> NDArray[np.str_]:
    return np.where(is_vowel, VOWEL, CONSONANT)
