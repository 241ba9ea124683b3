"""The syllabary relation: a key that gives each sign a syllable, and the cognates under such a key."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pfilters.core.alphabet import Word
from pfilters.core.arrays import Flags, Floats
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.decipher.cognates import background_probabilities, cognate_probabilities
from pfilters.decipher.key import Spelling
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.lexicon import whole_words
from pfilters.decipher.problem import Problem, Solution
from pfilters.decipher.syllabary.bigrams import first_counts
from pfilters.decipher.syllabary.cognates import Matcher
from pfilters.decipher.syllabary.emissions import Emissions
from pfilters.decipher.syllabary.spelling import Places
from pfilters.letters.vowels import find_vowels
from pfilters.stats.sampling import sign_counts
from pfilters.syllables.grid import Grid, syllable_grid

UNKNOWN_WORDS, KNOWN_WORDS = 5000, 10_000  # the commonest, from which the script is learned
MOST_KNOWN_WORDS = 100_000
KEY_WEIGHT = 0.1  # of a whole key, against what the cognates show
DOUBT = 1  # occurrences of a sign that are taken to have some value that was not seen


def is_syllabic(text: Text, known: KnownLanguage) -> bool:
    """Whether the text's signs form a grid, and the known language has letters for vowels."""
    return _grid(text).has_grid >= 0.5 and bool(_vowels(known).any())


def solve_syllabary(problem: Problem) -> Solution:
    matcher = _matcher(problem)
    pins = _counts_of(problem.fixed, matcher)
    rng = np.random.default_rng(problem.seed)
    start = first_counts(matcher, pins, problem.effort, rng)
    script = matcher.learn(start, pins, problem.progress)

    values = list(dict.fromkeys([None, *matcher.places.values, *problem.fixed.values()]))
    numbers = {value: number for number, value in enumerate(values)}
    # A sign that merely follows the end of its cognate has shown no value.
    counts = (
        np.equal.outer(np.arange(len(values)), [numbers[x or None] for x in matcher.places.values]) @ script.counts.T
    )
    totals, counts[0] = counts.sum(axis=0) + DOUBT, 0
    key = np.where(counts.max(axis=0) > DOUBT / 2, counts.argmax(axis=0), 0).astype(np.int32)
    key[list(problem.fixed)] = [numbers[value] for value in problem.fixed.values()]
    support = np.log(counts / totals + 1e-6).T
    return Solution(values, key, support, script.gain, script.share)


def syllabic_cognates(problem: Problem, asked: int | None, top: int) -> tuple[list[list[Word]], Floats]:
    """For each of the `asked` commonest words, the `top` likeliest known ones and their probabilities.

    The problem's key gives a sign one value. Its other syllables, and the spelling rules, are learned again.
    """
    matcher, known = _matcher(problem), problem.known
    start = _counts_of(problem.fixed, matcher)
    script = matcher.learn(start, KEY_WEIGHT * start, problem.progress)
    words = _without_silent_signs(problem).spelled_words(whole_words(problem.text))
    matcher = matcher._replace(
        words=words, background=_background(words, problem), partners=len(matcher.places.lengths)
    )
    partners, odds = matcher.best_partners(script, top)
    best = np.argsort(-odds[:asked], axis=1, kind="stable")[:, :top]
    rows = np.take_along_axis(partners[:asked], best, 1).tolist()
    candidates = [[known.lexicon.words[number] if number >= 0 else () for number in row] for row in rows]
    return candidates, np.take_along_axis(cognate_probabilities(odds[:asked]), best, 1)


@lru_cache(maxsize=1)
def _vowels(known: KnownLanguage) -> Flags:
    return find_vowels(known.text).is_vowel


@lru_cache(maxsize=1)
def _grid(text: Text) -> Grid:
    return syllable_grid(text)


def _without_silent_signs(problem: Problem) -> Problem:
    return replace(problem, fixed=problem.silent)


def _matcher(problem: Problem) -> Matcher:
    if not (problem.spaced and problem.known.has_words):
        raise InputError("a syllabary is read by its words, so both texts need spaces; see morphemes")
    text, known, signs = _without_silent_signs(problem).spelled, problem.known, problem.signs
    grid, words = _grid(text), whole_words(text).take(slice(UNKNOWN_WORDS))
    shared = np.zeros((2, signs, signs))
    shared[:, grid.sample.signs[:, None], grid.sample.signs] = grid.shared
    places = Places(known.lexicon.take(slice(MOST_KNOWN_WORDS)), _vowels(known))
    emissions = Emissions.of(sign_counts(words.codes, signs), places.parts, shared)
    return Matcher(words, _background(words, problem), places, min(len(places.lengths), KNOWN_WORDS), emissions)


def _background(words: WordList, problem: Problem) -> Floats:
    return np.asarray(np.log(background_probabilities(words, problem.signs) + 1e-300))


def _counts_of(key: Mapping[int, Spelling | None], matcher: Matcher) -> Floats:
    """Signs by syllables, as if each sign of the key had its value wherever it occurs."""
    places, signs = matcher.places, len(matcher.emissions.shares)
    frequencies = np.bincount(places.syllables, places.sign_probabilities())
    counts = np.zeros((signs, len(frequencies)), np.float32)
    for sign, value in key.items():
        counts[sign] = frequencies * [value == own for own in places.values]
    counts *= sign_counts(matcher.words.codes, signs)[:, None] / (counts.sum(axis=1, keepdims=True) + 1e-9)
    return counts
