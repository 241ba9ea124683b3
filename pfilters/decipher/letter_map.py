"""Giving each sign of an unknown text its likeliest value in a known language."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import Alphabet
from pfilters.core.arrays import Counts
from pfilters.core.errors import InputError, check_choice, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.decipher.attempts import Attempt, best_attempt
from pfilters.decipher.cribs import place_crib
from pfilters.decipher.key import Key, crib_spelling, value_of, written
from pfilters.decipher.known import KnownLanguage, check_alphabet
from pfilters.decipher.problem import Problem, Relation
from pfilters.decipher.relations import RELATIONS
from pfilters.decipher.sukhotin import solve_by_distance
from pfilters.decipher.verdict import Evidence
from pfilters.models.letter_ngrams import Scores
from pfilters.stats.spacing import is_spaced

METHODS = ("likelihood", "sukhotin")
UNCONFIRMED = 0.85  # the most confidence in a value that no independent search found
DECISIVE_MARGIN = 20  # unless it has this lead over every rival


@dataclass(frozen=True, repr=False, eq=False)
class LetterMap(Result):
    """The fields from `letters` to `margin` have an entry for each of the text's signs."""

    key: Key
    letters: Alphabet
    counts: Counts
    confidence: NDArray[np.float64]  # NaN for Sukhotin's method
    runner_up: tuple[str | None, ...]
    margin: NDArray[np.float64]  # over the runner-up: in log odds or, for Sukhotin's method, in distance
    relation: str
    spaces: bool  # whether the text's spaces were taken for those between words
    fit: float
    cognates: float | None  # for a related language, the share of distinct words that have one
    evidence: Evidence
    crib_at: int | None = None

    @property
    def maps_to(self) -> tuple[str | None, ...]:
        """None where a sign is left open."""
        return tuple(map(self.key.get, self.letters))

    @property
    def verdict(self) -> str:
        return self.evidence.verdict

    def to_table(self, known: str | None = None) -> dict[str, Column]:
        """`known` names the known text, where there was a choice."""
        whole = {
            **({"known": known} if known else {}),
            "relation": self.relation,
            "fit": round(self.fit, 3),
            "cognates": None if self.cognates is None else round(self.cognates, 3),
            "verdict": self.verdict,
            **self.evidence.cells(),
        }
        return {
            "letter": self.letters,
            "maps_to": list(self.maps_to),
            "count": self.counts,
            "confidence": self.confidence.round(3),
            "runner_up": self.runner_up,
            "margin": self.margin.round(3),
            **{column: [value] * len(self.letters) for column, value in whole.items()},
        }


def map_letters(
    text: Text,
    known: KnownLanguage,
    relation: str | None = None,
    *,
    method: str = "likelihood",
    fixed: Mapping[str, str] | None = None,
    crib: str | None = None,
    crib_at: int | None = None,
    prior: Mapping[str, Mapping[str, float]] | None = None,
    spaces: bool | None = None,
    effort: int = 1,
    seed: int = 0,
    progress: Progress = no_progress,
    chosen_from: int = 1,
) -> LetterMap:
    """Give each sign of a `Text` its likeliest value. Returns the `key`, with a `verdict`, `evidence` and confidences.

    `relation` is one of RELATIONS, and `spaces` says whether word edges count; None leaves either to the text.
    `fixed` pins the values of some signs, and `prior` only leans them: it gives a sign's probability of some letters.
    `crib` is a piece of the plaintext, and `crib_at` the place of its first sign, from 1. `effort` widens the search.
    If the known language was the best of several, `chosen_from` is their number, and a claim needs more evidence.

    >>> known = pf.KnownLanguage(pf.normalize(pf.sample()))
    >>> cipher = pf.normalize(pf.sample()[:2000].upper(), keep_case=True)
    >>> pf.map_letters(cipher, known).key["E"]
    'e'
    """
    check_alphabet(text, "unknown")
    check_choice("method", method, METHODS)
    check_choice("relation", relation, (None, *RELATIONS))
    check_choice("spaces", spaces, (None, True, False))
    check_whole("effort", effort)
    check_whole("seed", seed, 0)
    check_whole("chosen_from", chosen_from)
    check_whole("crib_at", 1 if crib_at is None else crib_at)
    if crib is None and crib_at is not None:
        raise InputError("crib_at is the place of a crib; give the crib too")
    alphabet = known.text.letters
    given = Key.of(fixed or {}, alphabet).numbered(text.letters, alphabet)
    has_spaces = known.has_words and is_spaced(text) if spaces is None else spaces
    problem = Problem(
        text, known, has_spaces, given, _log_odds(prior, text, alphabet), effort, seed, progress, chosen_from
    )
    if crib is not None:
        letters, crib_at = place_crib(problem, crib_spelling(crib, alphabet), crib_at, relation == "cipher")
        problem = problem.fixing(letters)
    if method == "sukhotin":
        result = _describe(
            Attempt("cipher", problem, Relation(solve_by_distance, "a simple cipher", sample=None)), given, crib_at
        )
        return replace(result, confidence=np.full(problem.signs, np.nan))
    return _describe(best_attempt(problem, relation, may_drop_spaces=spaces is None), given, crib_at)


def _log_odds(prior: Mapping[str, Mapping[str, float]] | None, text: Text, alphabet: Alphabet) -> Scores | None:
    """Against even chances. The letters that a sign's hints leave out share what probability is left."""
    if not prior:
        return None
    table = np.zeros((len(text.letters), len(alphabet)))
    for sign, hints in prior.items():
        for letter, probability in hints.items():
            if not 0 <= probability <= 1:
                raise InputError(f"the prior of {sign}={letter} is {probability}; give a probability from 0 to 1")
            if sign in text.letters.numbers and letter in alphabet.numbers:
                table[text.letters.numbers[sign], alphabet.numbers[letter]] = probability
    return np.asarray(np.log(table * len(alphabet) + (1 - table.sum(1, keepdims=True)).clip(0.01)))


def _describe(attempt: Attempt, given: Collection[int], crib_at: int | None) -> LetterMap:
    (solution, fitted, evidence, confirmed), problem = attempt.judged, attempt.problem
    signs, alphabet = np.arange(problem.signs), problem.known.text.letters
    free, chosen = ~np.isin(signs, list(problem.fixed)), (signs, solution.key)
    rivals = solution.support.copy()
    rivals[chosen] = rivals[:, [value is None for value in solution.values]] = rivals[~free] = -np.inf
    has_rival = rivals.max(1) > -np.inf
    margin = np.subtract(solution.support[chosen], rivals.max(1), out=np.full(len(free), np.nan), where=has_rival)
    probability = np.exp(solution.support[chosen]).clip(
        max=np.where(confirmed | (margin >= DECISIVE_MARGIN), 1, UNCONFIRMED)
    )
    confidence = np.where(free, probability, UNCONFIRMED) * evidence.trust  # a crib is a guess, too
    values = [None if value is None else value_of(value, alphabet) for value in solution.values]
    runners_up = [values[number] if has_rival[sign] else None for sign, number in enumerate(rivals.argmax(1))]
    pairs = zip(problem.text.letters, (values[number] for number in solution.key), strict=True)
    return LetterMap(
        Key({sign: value for sign, value in pairs if value is not None}),
        problem.text.letters,
        problem.text.letter_counts(),
        np.where(np.isin(signs, list(given)), 1.0, confidence),
        tuple(None if value is None else written(value) for value in runners_up),
        margin,
        attempt.name,
        problem.spaces,
        fitted,
        solution.cognates,
        evidence,
        crib_at,
    )
