"""What every search is given, and what it gives back."""

from typing import NamedTuple

from pfilters.core.alphabet import Codes
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.decipher.known import KnownLanguage
from pfilters.models.letter_ngrams import Keys, Scores

USUAL_LETTERS = 60


class Problem(NamedTuple):
    text: Text
    known: KnownLanguage
    spaced: bool  # whether word edges count, on both sides
    stream: Codes
    pinned: Keys  # each sign's given letter, or the letter model's `blank`
    effort: int = 1
    seed: int = 0
    progress: Progress = no_progress

    def breadth(self, usual: int) -> int:
        """How many keys to carry through a search. Each costs more in a large alphabet, so those get fewer."""
        return self.effort * max(int(usual * min(1, USUAL_LETTERS / len(self.known.text.letters))), 3)


class Solution(NamedTuple):
    key: Keys
    support: Scores  # signs by letters, with `other` last: the log probability that the sign stands for the letter
    cognates: float | None = None  # the share of distinct words that have one, if they were looked for
