"""Giving each sign of an unknown text its likeliest letter in a known language."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import SPACE, Alphabet
from pfilters.core.arrays import Counts
from pfilters.core.errors import InputError, check_choice, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.decipher import fit
from pfilters.decipher.ciphers import solve_cipher, solve_homophonic
from pfilters.decipher.key import Key
from pfilters.decipher.known import KnownLanguage, check_alphabet
from pfilters.decipher.problem import Problem, Solution
from pfilters.decipher.related import solve_related
from pfilters.decipher.sukhotin import solve_by_distance
from pfilters.models.letter_ngrams import ExtraSymbols, Keys
from pfilters.stats.sampling import running_codes, sample_of
from pfilters.stats.spacing import is_spaced

SOLVERS = {"cipher": solve_cipher, "homophonic": solve_homophonic, "language": solve_related}
METHODS = ("likelihood", "sukhotin")
FEWEST_WORDS_OF_A_LANGUAGE = 100


@dataclass(frozen=True, repr=False, eq=False)
class LetterMap(Result):
    """The first six fields have an entry for each of the text's letters. None means no letter."""

    letters: Alphabet
    counts: Counts
    maps_to: tuple[str | None, ...]
    confidence: NDArray[np.float64]  # NaN for Sukhotin's method
    runner_up: tuple[str | None, ...]
    margin: NDArray[np.float64]  # over the runner-up: in log odds or, for Sukhotin's method, in distance
    relation: str
    fit: float
    cognates: float | None  # for a related language, the share of distinct words that have one
    verdict: str  # reads, resembles, unlike or undetermined

    @property
    def key(self) -> Key:
        return Key({sign: (letter,) for sign, letter in zip(self.letters, self.maps_to, strict=True) if letter})

    def to_table(self, known: str | None = None) -> dict[str, Column]:
        """`known` names the known text, where there was a choice."""
        about = {"known": known} if known else {}
        cognates = None if self.cognates is None else round(self.cognates, 3)
        whole = {
            **about,
            "relation": self.relation,
            "fit": round(self.fit, 3),
            "cognates": cognates,
            "verdict": self.verdict,
        }
        return {
            "letter": self.letters,
            "maps_to": list(map(self.key.get, self.letters)),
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
    spaces: bool | None = None,
    effort: int = 1,
    seed: int = 0,
    progress: Progress = no_progress,
) -> LetterMap:
    """Give each sign of a `Text` its likeliest letter. Returns the `key`, with a `verdict` and confidences.

    `relation` is one of SOLVERS, and `spaces` says whether word edges count; None leaves either to the text.
    `fixed` pins the letters of some signs, and `effort` widens the search.

    >>> known = pf.KnownLanguage(pf.normalize(pf.sample()))
    >>> cipher = pf.normalize(pf.sample()[:2000].upper(), keep_case=True)
    >>> pf.map_letters(cipher, known).key["E"]
    'e'
    """
    check_alphabet(text, "unknown")
    check_choice("method", method, METHODS)
    check_choice("relation", relation, (None, *SOLVERS))
    check_choice("spaces", spaces, (None, True, False))
    check_whole("effort", effort)
    check_whole("seed", seed, 0)
    spaced = known.has_words and is_spaced(text) if spaces is None else spaces
    pinned = pinned_key(text, known, fixed or {})
    problem = Problem(text, known, spaced, running_codes(text, spaced), pinned, effort, seed, progress)
    if method == "sukhotin":
        result = _describe(problem, solve_by_distance(problem), "cipher")
        return replace(result, confidence=np.full(len(pinned), np.nan))
    return _solve(problem, relation) if relation else _solve_any(problem)


def pinned_key(text: Text, known: KnownLanguage, fixed: Mapping[str, str]) -> Keys:
    """The number of each fixed letter, and a blank for every other sign."""
    alphabet = known.text.letters
    key, pinned = Key.of(fixed, alphabet), np.full(len(text.letters), ExtraSymbols.after(len(alphabet)).blank, np.int32)
    for sign, value in key.letters.items():
        if len(value) != 1 or value[0] not in alphabet:
            raise InputError(
                f"{sign}={key[sign]}: the known text has no letter '{key[sign]}'; write it as normalize does"
            )
        if sign in text.letters.numbers:
            pinned[text.letters.numbers[sign]] = alphabet.numbers[value[0]]
    return pinned


def _solve(problem: Problem, relation: str) -> LetterMap:
    return _describe(problem, SOLVERS[relation](problem), relation)


def _solve_any(problem: Problem) -> LetterMap:
    """The strictest relation under which the text reads. Failing that, a text with enough words is another language."""
    signs, counts = len(problem.pinned), problem.known.text.letter_counts()
    result = _solve(problem, "cipher" if signs <= len(counts) else "homophonic")
    common_letters = np.count_nonzero(counts > counts.sum() / 2000)
    if result.verdict != "reads" and common_letters < signs <= len(counts):
        looser = _solve(problem, "homophonic")
        result = looser if looser.verdict == "reads" else result
    if result.verdict != "reads" and np.count_nonzero(problem.stream == SPACE) > FEWEST_WORDS_OF_A_LANGUAGE:
        return _solve(problem, "language")
    return result


def _describe(problem: Problem, solution: Solution, relation: str) -> LetterMap:
    model = problem.known.letter_model(fit.ORDER, problem.spaced)
    stream, free = sample_of(problem.stream, 20_000), problem.pinned == model.blank
    fitted = fit.fit_of(model, stream, solution.key)
    verdict, trust = fit.judge(model, stream, int(free.sum()), fitted, solution.cognates)

    chosen = np.arange(len(free)), solution.key
    rivals = solution.support.copy()
    rivals[chosen] = rivals[:, model.other] = rivals[~free] = -np.inf
    has_rival = rivals.max(1) > -np.inf
    margin = np.subtract(solution.support[chosen], rivals.max(1), out=np.full(len(free), np.nan), where=has_rival)
    confidence = np.exp(solution.support[chosen]) * trust
    names = (*problem.known.text.letters, None)
    return LetterMap(
        problem.text.letters,
        problem.text.letter_counts(),
        tuple(names[letter] for letter in solution.key),
        np.where(free, confidence, 1.0),
        tuple(names[letter] for letter in np.where(has_rival, rivals.argmax(1), model.other)),
        margin,
        relation,
        fitted,
        solution.cognates,
        verdict,
    )
