"""What every search is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Alphabet, Codes, without_empty_words
from pfilters.core.arrays import Counts
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.decipher.key import NULL, WORD_END, Spelling, spelled_out
from pfilters.decipher.known import KnownLanguage
from pfilters.models.letter_ngrams import ExtraSymbols, Keys, Scores
from pfilters.stats.sampling import running_codes, sign_counts

USUAL_LETTERS = 60
CHECKED_EFFORT = 0.5  # a search with less is a control, of which only the gain is wanted
SAMPLE = 2000  # symbols of a cipher: more add time and no accuracy


@dataclass(frozen=True, eq=False)
class Problem:
    """A text to be read in a known language. In the checks of a verdict, some of its signs may not occur."""

    text: Text
    known: KnownLanguage
    spaces: bool  # whether the text's own spaces and line ends mark words
    fixed: Mapping[int, Spelling | None] = field(default_factory=dict)  # by sign; None keeps a sign open
    prior: Scores | None = None  # signs by known letters: log odds from outside the text, such as likely sounds
    effort: float = 1
    seed: int = 0
    progress: Progress = no_progress
    chosen_from: int = 1  # so many languages, of which the known one fitted best

    def breadth(self, usual: float) -> int:
        """How many keys to carry through a search. Each costs more in a large alphabet, so those get fewer."""
        return max(int(usual * self.effort * min(1, USUAL_LETTERS / len(self.known.text.letters))), 3)

    def fixing(self, values: Mapping[int, Spelling | None]) -> Problem:
        return replace(self, fixed={**self.fixed, **values}) if values else self

    @property
    def signs(self) -> int:
        return len(self.text.letters)

    @cached_property
    def written(self) -> Codes:
        """The text's signs in one run."""
        return running_codes(self.text, self.spaces)

    # The rest serves the searches that give each sign one letter. They never see a null, a string or a space sign:
    # those are spelled out first, and each letter that this brings in is a further sign, pinned to that letter.

    @cached_property
    def odd(self) -> dict[int, Spelling | None]:
        """The fixed signs that are not simply a letter."""
        return {sign: value for sign, value in self.fixed.items() if not is_letter(value)}

    @property
    def silent(self) -> dict[int, Spelling | None]:
        """Of those, the nulls and the signs for a space."""
        return {sign: value for sign, value in self.odd.items() if value in (NULL, WORD_END)}

    @property
    def spaced(self) -> bool:
        """Whether the plaintext is divided into words."""
        return self.spaces or WORD_END in self.odd.values()

    @cached_property
    def _spelled_letters(self) -> list[int]:
        return sorted({letter for value in self.odd.values() for letter in value or () if letter != SPACE})

    @cached_property
    def _spellings(self) -> list[Spelling | None]:
        """Each sign in the signs of `spelled`."""
        numbers = {SPACE: SPACE} | {letter: self.signs + n for n, letter in enumerate(self._spelled_letters)}
        odd = {sign: value and tuple(map(numbers.__getitem__, value)) for sign, value in self.odd.items()}
        return [odd.get(sign, (sign,)) for sign in range(self.signs)]

    @cached_property
    def spelled(self) -> Text:
        if not self.odd:
            return self.text
        text = self.text if self.spaces else text_of_stream(self.text.letters, self.written)
        labels = (*text.letters, *(self.known.text.letters[letter] for letter in self._spelled_letters))
        return tidy_text(Alphabet(labels), spelled_out(text.codes, self._spellings), text.row_counts)

    def spelled_words(self, words: WordList) -> WordList:
        """Each stays one word. If nothing would be left of it, it keeps its signs, which then match no letter."""
        parts = [tuple(x for x in spelling or () if x != SPACE) for spelling in self._spellings]
        spelled = WordList.of([sum(map(parts.__getitem__, word), ()) or word for word in words.words])
        return replace(spelled, counts=words.counts)

    @cached_property
    def stream(self) -> Codes:
        return running_codes(self.spelled, self.spaced) if self.odd else self.written

    @cached_property
    def pinned(self) -> Keys:
        """A partial key for `stream` in a letter model's symbols. A sign that is to be solved has the blank."""
        symbols = ExtraSymbols.after(len(self.known.text.letters))
        key = np.where(sign_counts(self.stream, self.signs)[: self.signs] > 0, symbols.blank, symbols.other)
        for sign, value in self.fixed.items():
            if value and is_letter(value):
                key[sign] = value[0]
        return np.append(key, self._spelled_letters).astype(np.int32)

    @cached_property
    def letter_prior(self) -> Scores:
        """`prior` in the same terms: the signs of `pinned` by the symbols."""
        prior = np.zeros((len(self.pinned), len(self.known.text.letters) + len(ExtraSymbols._fields)))
        if self.prior is not None:
            prior[: self.signs, : self.prior.shape[1]] = self.prior
        return prior

    def values_of(self, key: Keys) -> list[Spelling | None]:
        """What each of the text's signs stands for under a key for `stream`."""
        symbols = ExtraSymbols.after(len(self.known.text.letters))
        extra = {symbols.other: None, symbols.space: WORD_END}
        return [self.fixed.get(sign, extra.get(x, (x,))) for sign, x in enumerate(key[: self.signs].tolist())]

    def solution(self, key: Keys, support: Scores, gain: float, cognates: float | None = None) -> Solution:
        """From a key for `stream`, and the support for each letter and, last, for a letter that the language lacks."""
        letters: list[Spelling | None] = [(letter,) for letter in range(len(self.known.text.letters))]
        values = list(dict.fromkeys([*letters, None, *self.odd.values()]))
        numbers = {value: number for number, value in enumerate(values)}
        support = np.pad(support[: self.signs], ((0, 0), (0, len(values) - support.shape[1])), constant_values=-np.inf)
        return Solution(values, np.array([numbers[x] for x in self.values_of(key)], np.int32), support, gain, cognates)


class Solution(NamedTuple):
    values: Sequence[Spelling | None]  # all that a sign was thought to stand for; None leaves it open
    key: Keys  # each sign's value, as its place in `values`
    support: Scores  # signs by values: a log probability, supposing that the text has a key at all
    gain: float  # in nats a sign: how much likelier the key makes the text than a model that needs no key
    cognates: float | None = None  # the share of distinct words that have one, if they were looked for
    second: Sequence[Spelling | None] | None = None  # the key that an independent search of the same text found

    @property
    def chosen(self) -> list[Spelling | None]:
        return [self.values[number] for number in self.key.tolist()]


class Relation(NamedTuple):
    """A way in which signs may stand for a known language."""

    solve: Callable[[Problem], Solution]
    description: str
    by_words: bool = False  # the language is only related, so the evidence lies in distinct words
    sample: int | None = SAMPLE  # if not: how much of a long text the solver is given; None for all of it


def is_letter(value: Spelling | None) -> bool:
    return value is not None and len(value) == 1 and value != WORD_END


def text_of_stream(letters: Alphabet, stream: Codes) -> Text:
    """One row, with the signs numbered as they were."""
    return tidy_text(letters, np.append(stream, ROW_END), np.ones(1, np.int64))


def tidy_text(letters: Alphabet, codes: Codes, row_counts: Counts) -> Text:
    """Without the empty words that `codes` may have. An empty row becomes a gap."""
    codes = without_empty_words(codes)
    empty = np.flatnonzero((codes == ROW_END) & (np.roll(codes, 1) == ROW_END))
    return Text(letters, np.insert(codes, empty, GAP).astype(np.int32), row_counts)
