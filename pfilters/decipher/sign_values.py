"""All that a cipher's sign may stand for, and how likely the text is if it does.

Every value is tried in each of a sign's places, and the letter model says how well the text then reads. A null or
a code that has no name pays for turning up where it does. A value that several signs share pays for the choice.
"""

from collections.abc import Sequence

import numpy as np

from pfilters.core.alphabet import GAP, SHIFT, SPACE, Codes
from pfilters.core.arrays import Indices, string_of
from pfilters.decipher.annealing import channel_cost
from pfilters.decipher.key import NULL, WORD_END, Spelling, spelled_lengths, spelled_out
from pfilters.decipher.problem import Problem
from pfilters.models.letter_ngrams import LetterModel, Scores
from pfilters.stats.sampling import first_occurrences, sign_counts

PLACES = 40  # of each sign; more would only say the same again
FIRST_OF_A_KIND = 0.002  # a pseudocount of signs: most ciphers have no nulls, but one that has any has several
ESTABLISHED = 4  # occurrences that a sign needs to make others of its kind likelier
MISFIT = -3.0  # log odds against any odd sign, since names and rare words make the letter model doubt good letters
SLIP = 1e-4  # the probability of a misspelling, so that one or two cannot make a letter look odd
HOMOPHONE = -8.0  # log odds that a sign of a simple cipher shares its letter after all
DOUBT = 0.5  # the weight of these scores in a confidence, as the letter model is surer than it should be
WHOLE_WORDS = 0.3  # of the places where a text without spaces has a word's letters, the share that are that word
LETTER, SPACING, NOTHING, CODE = range(4)  # kinds of value


class SignValues:
    """A key here is each sign's place in `values`: the letters, then open, NULL and the space, then the codes."""

    def __init__(self, problem: Problem, order: int, one_to_one: bool) -> None:
        self.problem, self.order, self.one_to_one = problem, order, one_to_one
        self.counts = sign_counts(problem.written, problem.signs)
        self.total = max(int(self.counts.sum()), 1)
        self.free = (self.counts > 0) & ~np.isin(np.arange(problem.signs), list(problem.fixed))
        words, letters = problem.known.common_strings, len(problem.known.text.letters)
        self.values: list[Spelling | None] = [*((letter,) for letter in range(letters)), None, NULL, WORD_END, *words]
        self.tried = len(self.values)
        self.values += [value for value in dict.fromkeys(problem.odd.values()) if value not in self.values]
        self.numbers = {value: number for number, value in enumerate(self.values)}
        self.open, self.null, self.space = letters, letters + 1, letters + 2
        self.kinds = np.full(len(self.values), CODE)
        self.kinds[:letters], self.kinds[self.null], self.kinds[self.space] = LETTER, NOTHING, SPACING
        # Within its kind, and against a letter: half of all codes are for words that are too rare to be named.
        self.shares = np.full(len(self.values), np.log(letters) + MISFIT)
        self.shares[:letters] = 0
        self.shares[self.open] += np.log(0.5)
        self.shares[self.space + 1 : self.tried] += np.log(0.5 * np.array(list(words.values())))
        self.places = first_occurrences(problem.written, problem.written >= 0, PLACES)
        # An open sign that is a word by itself is one choice among the words, and the space after it is certain.
        is_space = problem.written == SPACE
        alone = sign_counts(problem.written[np.roll(is_space, 1) & np.roll(is_space, -1)], problem.signs)
        self._open_words = -2 * alone * np.log(max(float(is_space.mean()), 1e-9))
        self._last: tuple[bytes, Scores] | None = None

    def channel_score(self, values: Sequence[Spelling | None]) -> float:
        """The log probability of the signs, given their plaintext, and of having such odd signs."""
        key = self.numbered(values)
        totals = np.bincount(key, self.counts, len(self.values)).astype(float)
        signs = channel_cost(self.counts.astype(float)).sum() - self._value_costs(totals).sum()
        signs += self._open_words[key == self.open].sum()
        for kind in (SPACING, NOTHING, CODE):
            members = self.free & (self.kinds[key] == kind)
            earlier = np.arange(members.sum()).clip(max=np.count_nonzero(self.counts[members] >= ESTABLISHED))
            signs += np.log((FIRST_OF_A_KIND + earlier) / len(key)).sum() + self.shares[key[members]].sum()
        return float(signs)

    def numbered(self, values: Sequence[Spelling | None]) -> Indices:
        return np.array([self.numbers[value] for value in values], np.intp)

    def _model(self, key: Indices) -> LetterModel:
        return self.problem.known.letter_model(self.order, self.problem.spaces or self.space in key)

    def _symbols(self, key: Indices) -> tuple[Codes, Indices]:
        """The plaintext in the model's symbols, and where each sign's part of it starts."""
        model, written = self._model(key), self.problem.written
        values = [self.values[number] for number in key]
        symbols = model.spell(np.arange(model.other, dtype=np.int32), spelled_out(written, values))
        return symbols, np.append(0, spelled_lengths(written, values).cumsum())

    def score(self, key: Indices) -> float:
        plaintext = self._model(key).score(np.append(self._model(key).blank, self._symbols(key)[0]).astype(np.int32))
        return float(plaintext.sum()) + self.channel_score([self.values[number] for number in key])

    def probabilities(self, key: Indices) -> Scores:
        """Signs by values. A code that keeps the same company, as in a name of two words, is seen only once."""
        symbols, starts = self._symbols(key)
        padded, written = np.pad(symbols, 2), self.problem.written
        company = [written[self.places], *(padded[starts[self.places + n // 2] + n] for n in range(4))]
        variety = np.bincount(np.unique(company, axis=1)[0], minlength=len(key)) / self.counts.clip(1, PLACES)
        weights = DOUBT * np.where(self.kinds[key] == CODE, variety.clip(1 / PLACES), 1)
        scores = (self.changes(key) - self._spelling_costs(key)) * weights[:, None]
        return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)))

    def _spelling_costs(self, key: Indices) -> Scores:
        """Signs by values. A word that has a code is seldom spelled out, and pays for the choice where it is."""
        values = [None if self.kinds[number] == CODE else self.values[number] for number in key]
        plaintext = string_of(spelled_out(self.problem.written, values) + SHIFT)
        spaced = self._model(key).has_spaces
        spelled, edge = np.zeros(len(self.values)), WORD_END * spaced
        for number in range(self.space + 1, self.tried):
            word = string_of(np.array([*edge, *(self.values[number] or ()), *edge]) + SHIFT)
            spelled[number] = plaintext.count(word) * (1 if spaced else WHOLE_WORDS)
        coded = self.counts[:, None].astype(float)
        return channel_cost(coded + spelled) - channel_cost(coded) - channel_cost(spelled)

    def changes(self, key: Indices) -> Scores:
        """Signs by values: about what the log probability gains if that sign alone takes that value."""
        if self._last is None or self._last[0] != key.tobytes():
            own = np.equal.outer(key, np.arange(len(self.values)))
            others = np.bincount(key, self.counts, len(self.values)) - own * self.counts[:, None]
            scores = self._reading_scores(key) - self._value_costs(others + self.counts[:, None])
            scores += self._value_costs(others) + self.shares
            of_kind = (self.kinds[key][:, None] == self.kinds) & (self.counts >= ESTABLISHED)[:, None]
            of_kind = of_kind.sum(0) - of_kind
            scores += np.where(self.kinds == LETTER, 0, np.log((FIRST_OF_A_KIND + of_kind) / len(key)))
            scores[:, self.open] += self._open_words
            if self.one_to_one:
                scores[:, : self.open] += HOMOPHONE * (others[:, : self.open] > 0)
            if self.problem.spaces or self.space not in key:
                scores[:, self.space] = -np.inf
            scores[:, self.tried :] = -np.inf  # values that were given for other signs
            scores[~self.free] = np.where(own[~self.free], 0, -np.inf)
            self._last = key.tobytes(), scores - scores[own][:, None]
        return self._last[1].copy()

    def _reading_scores(self, key: Indices) -> Scores:
        """Signs by values: the log probability of the value, and of the letters after it, in the sign's places."""
        model, (symbols, starts) = self._model(key), self._symbols(key)
        reach, written = model.order - 1, self.problem.written
        padded = np.pad(symbols, reach, constant_values=model.blank)
        before = padded[starts[self.places, None] + np.arange(reach)]
        after = padded[starts[self.places + 1, None] + reach + np.arange(reach)]
        scores = np.full((len(self.places), len(self.values)), -np.inf)
        spellings = [(GAP,) if value is None else value for value in self.values[: self.tried]]
        for length in set(map(len, spellings)):
            numbers = [number for number, spelling in enumerate(spellings) if len(spelling) == length]
            codes = np.array([spellings[number] for number in numbers], np.int32).reshape(len(numbers), length)
            middle = model.spell(np.arange(model.other, dtype=np.int32), codes)
            parts = before[:, None], middle[None], after[:, None]
            shape = len(before), len(numbers)
            stretches = np.concatenate([np.broadcast_to(part, (*shape, part.shape[2])) for part in parts], axis=2)
            scores[:, numbers] = model.score(stretches, start=reach).sum(2)
        scores = np.logaddexp(scores, scores[:, [self.open]] + np.log(SLIP))
        by_sign = np.equal.outer(np.arange(len(key)), written[self.places])
        return np.asarray(by_sign @ scores * (self.counts / self.counts.clip(1, PLACES))[:, None])

    def _value_costs(self, totals: Scores) -> Scores:
        """As `channel_cost`. The plaintext does not foretell a null or a nameless code, so each costs its rarity."""
        costs, unforetold = channel_cost(totals), totals[..., [self.open, self.null]]
        rest = np.maximum(self.total - unforetold, 1e-9)
        costs[..., [self.open, self.null]] = unforetold * np.log(self.total) - rest * np.log(rest / self.total)
        return costs
