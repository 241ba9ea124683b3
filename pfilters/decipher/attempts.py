"""Which relation, and with or without the spaces? The strictest under which the text reads."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from pfilters.core.alphabet import SPACE
from pfilters.decipher import controls, verdict
from pfilters.decipher.diagnosis import spaces_mean_nothing
from pfilters.decipher.plaintext import fit_of_values
from pfilters.decipher.problem import Problem, Relation, Solution, is_letter
from pfilters.decipher.relations import RELATIONS, relation_by_words

FEWEST_WORDS_OF_A_LANGUAGE = 100
LEAST_MEAN_COUNT = 4  # of a sign, for homophones to be tried where there are letters enough for all signs
RARE_LETTER = 1 / 2000  # of the known text
RETRY_EFFORT = 0.5  # without the spaces
NEAR_MISS = 0.4  # a fit without the spaces that makes it worth searching without them


class Attempt:
    """One relation tried on one problem. The controls are run only if the verdict is asked for."""

    def __init__(self, name: str, problem: Problem, relation: Relation | None = None) -> None:
        self.name, self.relation, self.problem = name, relation or RELATIONS[name], problem

    @cached_property
    def sample(self) -> Problem:
        return controls.once(self.problem, self.relation.sample) if self.relation.sample else self.problem

    @cached_property
    def solution(self) -> Solution:
        return self.judged.solution if self.relation.by_words else self.relation.solve(self.sample)

    @cached_property
    def judged(self) -> verdict.Judged:
        if self.relation.by_words:
            return verdict.judge_by_words(self.relation, self.problem)
        return verdict.judge_cipher(self.relation, self.problem, self.sample, self.solution)

    @cached_property
    def fit(self) -> float:
        return fit_of_values(self.sample, self.solution.chosen)

    def reads(self) -> bool:
        return verdict.fits(self.sample, self.fit) and self.judged.evidence.verdict == "reads"

    def wants_homophones(self) -> bool:
        """Whether a sign would rather have a letter that another has, or was left without one."""
        favourites = [self.solution.values[number] for number in self.solution.support.argmax(1)]
        pairs = zip(self.solution.chosen, favourites, strict=True)
        return any(is_letter(favourite) and favourite != value for value, favourite in pairs)


def best_attempt(problem: Problem, relation: str | None, may_drop_spaces: bool) -> Attempt:
    if relation and RELATIONS[relation].by_words:
        return Attempt(relation, problem)
    tried = _ciphers(problem, relation)
    if may_drop_spaces and problem.spaces and not any(map(Attempt.reads, tried)) and _spaces_may_mislead(tried):
        tried += _ciphers(replace(problem, spaces=False, effort=RETRY_EFFORT * problem.effort), relation)
    claimed = [each for each in tried if each.reads()]
    if not claimed and relation is None and np.count_nonzero(problem.stream == SPACE) > FEWEST_WORDS_OF_A_LANGUAGE:
        return Attempt(relation_by_words(problem.text, problem.known), problem)
    claimed = claimed or [each for each in tried if each.solution.gain > 0 and each.judged.evidence.claimed]
    return max(claimed, key=lambda each: round(each.solution.gain, 2), default=tried[0])  # a tie goes to the stricter


def _ciphers(problem: Problem, relation: str | None) -> list[Attempt]:
    """A simple cipher if there are letters enough, and a homophonic one unless that settles it."""
    counts, signs = problem.known.text.letter_counts(), problem.signs - len(problem.odd)
    if relation or signs > len(counts):
        return [Attempt(relation or "homophonic", problem)]
    simple = Attempt("cipher", problem)
    many_signs = signs > np.count_nonzero(counts > RARE_LETTER * counts.sum(dtype=float))
    too_short = not many_signs and np.count_nonzero(problem.written >= 0) < LEAST_MEAN_COUNT * signs
    if too_short or len(problem.fixed) == problem.signs or (simple.reads() and not simple.wants_homophones()):
        return [simple]
    return [simple, Attempt("homophonic", problem)]


def _spaces_may_mislead(tried: list[Attempt]) -> bool:
    unspaced = replace(tried[0].sample, spaces=False)
    if verdict.is_short(unspaced):
        return False
    near_misses = (fit_of_values(unspaced, each.solution.chosen) > max(NEAR_MISS, each.fit) for each in tried)
    return spaces_mean_nothing(tried[0].sample.written) or any(near_misses)
