"""Whether a key may be claimed. A search always finds some key, so its score alone proves nothing.

The same search is run on controls, which have no key, and the key has to lead them. How far depends on whether an
independent search arrives at the same key. A new relation gets all of this from its solver.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Flags, Indices
from pfilters.core.cores import on_all_cores
from pfilters.core.result import no_progress
from pfilters.decipher import controls, diagnosis, fit
from pfilters.decipher.key import Spelling
from pfilters.decipher.plaintext import fit_of_values
from pfilters.decipher.problem import Problem, Relation, Solution
from pfilters.stats.sampling import sample_of, sign_counts

CLAIMS = ("reads", "resembles")
CONTROL_EFFORT, HALF_EFFORT = 0.15, 0.4  # of the search's own; the bar below allows for the difference
# The bar for the lead, in nats, is LEAST_LEAD + (NOISE + DISAGREEMENT * the share in dispute) * sqrt(length).
# It lies above what texts with no key reached, of 16 to 16,000 signs and against known texts of all sizes.
LEAST_LEAD, NOISE, DISAGREEMENT = 13, 1.0, 5.5
SOFTNESS = 0.4  # times sqrt(length): the lead that multiplies the odds of a real key by e
HOPEFUL = 0.02  # a trust at which a text is not called unlike the known language
LEAST_AGREEMENT = 0.4  # of the halves of a related language, whatever their lead
LEAST_SEARCHED = 0.05  # of the text; a few rare signs that a key leaves open are no test of it
READS, FIT_ERROR = 0.6, 2.0  # the fit of a text in the known language itself, give or take this over sqrt(length)
FITTED = 20_000  # symbols

Values = Sequence[Spelling | None]


@dataclass(frozen=True)
class Evidence:
    """What a verdict rests on. Gains are in nats for each sign, or for each word of a dictionary by context."""

    verdict: str  # reads, resembles, unlike or undetermined
    trust: float  # about the probability that there is a key to be found at all, and that this is near it
    gain: float
    control: float  # the best gain in a text that has no key
    agreement: float  # the share of the text on which two independent searches agree; NaN if nothing was searched
    distinct: int  # the length of the text, with what it repeats counted once
    looks_like: str | None = None  # another kind of cipher, if the text shows signs of one

    @property
    def claimed(self) -> bool:
        return self.verdict in CLAIMS

    def cells(self) -> dict[str, object]:
        """The columns that follow `verdict`."""
        rounded = {name: round(getattr(self, name), 3) for name in ("gain", "control", "agreement")}
        return rounded | {"distinct": self.distinct, "looks_like": self.looks_like}


class Judged(NamedTuple):
    solution: Solution
    fit: float
    evidence: Evidence
    confirmed: Flags  # for each sign, whether an independent search gave it the same value


def trust_in(lead: float, length: int, disputed: float) -> float:
    """From 0 to 1, and over a half if a lead of so many nats for each unit of the text clears the bar."""
    root = np.sqrt(max(length, 1))
    excess = lead * length - LEAST_LEAD - (NOISE + DISAGREEMENT * disputed) * root
    return float(np.exp(-np.logaddexp(0, -excess / (SOFTNESS * root))))


def unless_disputed(trust: float, agreement: float, least: float) -> float:
    """With less than the least agreement, the trust stays under a half, whatever the lead."""
    return min(trust, agreement / least / 2) if agreement < least else trust


def fits(problem: Problem, fitted: float) -> bool:
    """Whether the fit is that of the known language itself, as far as a text of this length can tell."""
    return bool(fitted >= READS - FIT_ERROR / np.sqrt(len(problem.written)))


def is_short(problem: Problem) -> bool:
    model = problem.known.letter_model(fit.ORDER, problem.spaced)
    return controls.distinct_signs(sample_of(problem.written, FITTED)) < fit.unicity_distance(model, problem.signs)


def judge_cipher(relation: Relation, problem: Problem, sample: Problem, solution: Solution) -> Judged:
    """The controls are the text backwards and shuffled. Having no key at all, with a gain of 0, is a third."""
    control = _unaided(sample, CONTROL_EFFORT)
    texts = controls.backwards(control), controls.shuffled(control)
    backwards, shuffled = on_all_cores(lambda each: relation.solve(each).gain, texts, warm_up=True)
    confirmed = _same(solution.chosen, solution.second)
    counts = sign_counts(sample.written, problem.signs)
    measures = _Measures(solution.gain, max(backwards, shuffled), backwards, controls.distinct_signs(sample.written))
    return _conclude(problem, solution, measures, counts, confirmed, confirmed, least_agreement=0)


def judge_by_words(relation: Relation, problem: Problem) -> Judged:
    """Each half of the distinct words is solved by itself, and again with its words spelled backwards.

    Shuffled words are no control here: they have so little structure that chance cognates explain them better.
    """
    halves = controls.halves(replace(problem, effort=HALF_EFFORT * problem.effort, progress=no_progress))
    # Syllables are given as strings, and would hold a control to the key that it is meant to test.
    unpinned = (replace(_unaided(half, 1), fixed=half.silent) for half in halves)
    problems = [problem, *halves, *map(controls.backwards, unpinned)]
    solution, first, second, *backwards = on_all_cores(relation.solve, problems)
    gain, control = (first.gain + second.gain) / 2, float(np.mean([each.gain for each in backwards]))
    counts = sign_counts(np.concatenate([half.written for half in halves]), problem.signs)
    length = counts.sum() if problem.spaces else sum(controls.distinct_signs(half.written) for half in halves)
    confirmed = _same(solution.chosen, first.chosen) | _same(solution.chosen, second.chosen)
    measures, agreed = _Measures(gain, control, control, int(length)), _same(first.chosen, second.chosen)
    return _conclude(problem, solution, measures, counts, agreed & confirmed, confirmed, LEAST_AGREEMENT)


class _Measures(NamedTuple):
    gain: float
    control: float
    backwards: float
    length: int


def _unaided(problem: Problem, effort: float) -> Problem:
    """Given letters may come from an earlier search of this text. So a control is free to choose its own."""
    return replace(problem, fixed=problem.odd, prior=None, effort=effort * problem.effort, progress=no_progress)


def _same(values: Values, others: Values | None) -> Flags:
    if others is None:
        return np.zeros(len(values), bool)
    return np.array([value == other for value, other in zip(values, others, strict=True)])


def _conclude(
    problem: Problem,
    solution: Solution,
    measures: _Measures,
    counts: Indices,
    agreed: Flags,
    confirmed: Flags,
    least_agreement: float,
) -> Judged:
    gain, control, backwards, length = measures
    sample = controls.once(problem, FITTED)
    free = counts * ~np.isin(np.arange(problem.signs), list(problem.fixed))  # a given sign confirms nothing
    lead = gain - (control if solution.cognates is not None else max(control, 0))
    agreement = free @ agreed / free.sum() if free.sum() > LEAST_SEARCHED * counts.sum() else np.nan
    lead -= np.log(problem.chosen_from) / max(length, 1)  # each language that was tried is one more chance of luck
    trust = trust_in(lead, length, 1 - float(free @ agreed) / max(int(counts.sum()), 1))
    trust = unless_disputed(trust, agreement, least_agreement)
    fitted = fit_of_values(sample, solution.chosen)
    reads, looks_like = fits(sample, fitted) and (solution.cognates is None or fitted >= READS), None
    if (not reads or trust < 0.5) and (looks_like := diagnosis.find_period(problem)):
        trust = 0  # under a short period, half of the words can pass for cognates
    elif trust < 0.5 and backwards >= max(control, 0) and trust_in(backwards - gain, length, 1) >= 0.5:
        looks_like = diagnosis.BACKWARDS
    elif trust < 0.5 and diagnosis.is_transposed(problem):
        looks_like = diagnosis.TRANSPOSED
    if trust >= 0.5:
        verdict = "reads" if reads else "resembles"
    else:
        hopeful = reads or trust > HOPEFUL or (solution.cognates is None and gain > 0)
        verdict = "undetermined" if not looks_like and (hopeful or is_short(problem)) else "unlike"
    return Judged(
        solution, fitted, Evidence(verdict, trust, gain, control, float(agreement), length, looks_like), confirmed
    )
