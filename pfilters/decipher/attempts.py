"""Which relation, and with or without the spaces? The strictest under which the text reads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from pfilters.core.alphabet import SPACE
from pfilters.decipher import controls, verdict
from pfilters.decipher.diagnosis import spaces_mean_nothing
from pfilters.decipher.problem import Problem, Relation, Solution, is_letter
from pfilters.decipher.relations import RELATIONS, relation_by_words

FEWEST_WORDS_OF_A_LANGUAGE = 100
LEAST_MEAN_COUNT = 4  # of a sign, for homophones to be tried where there are letters enough for all signs
RARE_LETTER = 1 / 2000  # of the known text
RETRY_EFFORT = 0.5  # without the spaces
NEAR_MISS = 0.4  # a fit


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

    def reads(self) -> bool:
        fitted = verdict.fit_of_key(self.sample, self.solution.chosen)
        return verdict.fits(self.sample, fitted) and self.judged.evidence.verdict == "reads"

    def wants_homophones(self) -> bool:
        """Whether a sign would rather have a letter that another has, or was left without one."""
        favourites = [self.solution.values[number] for number in self.solution.support.argmax(1)]
        pairs = zip(self.solution.chosen, favourites, strict=True)
        return any(is_letter(favourite) and favourite != value for value, favourite in pairs)


def best_attempt(problem: Problem, relation: str | None, may_drop_spaces: bool) -> Attempt:
    if relation and RELATIONS[relation].by_words:
        return Attempt(relation, problem)
    tried: list[Attempt] = []
    reading = None
    for attempt in _ciphers(problem, relation, may_drop_spaces, tried):
        tried.append(attempt)
        if reading:  # this is the same text with homophones allowed
            better = (
                attempt.solution.gain > reading.solution.gain and attempt.solution.chosen != reading.solution.chosen
            )
            return attempt if attempt.name == "homophonic" and better and attempt.reads() else reading
        if attempt.reads():
            reading = attempt
            if (
                attempt.name != "cipher"
                or not attempt.wants_homophones()
                or "homophonic" not in _names(problem, relation)
            ):
                break
    if reading:
        return reading
    if relation is None and np.count_nonzero(problem.stream == SPACE) > FEWEST_WORDS_OF_A_LANGUAGE:
        return Attempt(relation_by_words(problem.text, problem.known), problem)
    hopeful = (each for each in tried if each.solution.gain > 0 and each.judged.evidence.claimed)
    return max(hopeful, key=lambda each: each.solution.gain, default=tried[0])


def _ciphers(problem: Problem, relation: str | None, may_drop_spaces: bool, tried: list[Attempt]) -> Iterator[Attempt]:
    names = _names(problem, relation)
    yield from (Attempt(name, problem) for name in names)
    if may_drop_spaces and problem.spaces and _spaces_may_mislead(tried):
        unspaced = replace(problem, spaces=False)
        yield from (
            Attempt(name, replace(unspaced, effort=problem.effort * (RETRY_EFFORT if name == "cipher" else 1)))
            for name in names
        )


def _names(problem: Problem, relation: str | None) -> list[str]:
    counts = problem.known.text.letter_counts()
    signs = problem.signs - len(problem.odd)
    if relation or signs > len(counts):
        return [relation or "homophonic"]
    many_signs = signs > np.count_nonzero(counts > RARE_LETTER * counts.sum(dtype=float))
    long = np.count_nonzero(problem.written >= 0) >= LEAST_MEAN_COUNT * signs
    return ["cipher", "homophonic"] if (many_signs or long) and len(problem.fixed) < problem.signs else ["cipher"]


def _spaces_may_mislead(tried: list[Attempt]) -> bool:
    unspaced = replace(tried[0].sample, spaces=False)
    if verdict.is_short(unspaced):
        return False
    return spaces_mean_nothing(tried[0].sample.written) or any(
        verdict.fit_of_key(unspaced, each.solution.chosen)
        > max(NEAR_MISS, verdict.fit_of_key(each.sample, each.solution.chosen))
        for each in tried
    )
