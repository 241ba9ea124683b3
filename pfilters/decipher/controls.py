"""Texts to check a search with: the text without its repeats, its halves, and versions of it that have no key."""

from dataclasses import replace

import numpy as np

from pfilters.core.alphabet import ROW_END, SPACE, Codes
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.decipher.lexicon import whole_words
from pfilters.decipher.problem import Problem, text_of_stream
from pfilters.stats.resampling import shuffled_letters
from pfilters.stats.sampling import repeats, sample_of, without_repeats

HALVED_WORDS, MOST_HALVED = 2000, 16_000  # the commonest words or, without spaces, symbols
SEARCHED_FOR_REPEATS = 20  # times the size of the sample
LEAST_PER_SIGN = 10  # symbols in a sample
SHORT_REPEAT = 4  # symbols, so that a repeated word of two letters and its spaces is one


def once(problem: Problem, size: int) -> Problem:
    """The problem for about `size` symbols of the text, among which no long stretch stands twice."""
    size = max(size, LEAST_PER_SIGN * problem.signs)
    stream = sample_of(without_repeats(sample_of(problem.written, SEARCHED_FOR_REPEATS * size)), size)
    return with_stream(problem, stream)


def distinct_signs(stream: Codes) -> int:
    """The length of the text, with every repeated word or stretch counted once."""
    return int(np.count_nonzero((stream >= 0) & ~repeats(stream, SHORT_REPEAT)))


def with_stream(problem: Problem, stream: Codes) -> Problem:
    return replace(problem, text=text_of_stream(problem.text.letters, stream))


def _with_words(problem: Problem, words: WordList) -> Problem:
    return replace(problem, text=Text(problem.text.letters, words.joined(ROW_END), words.counts))


def halves(problem: Problem) -> list[Problem]:
    """Two problems with no word in common or, without spaces, with no stretch in common."""
    if not problem.spaces:
        return [with_stream(problem, half) for half in np.array_split(once(problem, MOST_HALVED).written, 2)]
    words = whole_words(problem.text).take(slice(HALVED_WORDS))
    return [_with_words(problem, words.take(slice(min(start, len(words) - 1), None, 2))) for start in (0, 1)]


def backwards(problem: Problem) -> Problem:
    """The text keeps all its structure: its repeats, its words' lengths, its alternating vowels and consonants."""
    text = problem.text
    return replace(
        problem, text=Text(text.letters, np.append(text.codes[-2::-1], text.codes[-1]), text.row_counts[::-1])
    )


def shuffled(problem: Problem) -> Problem:
    """The signs in random order. Spaces and gaps stay where they are, and a word that recurred still does."""
    text, rng = problem.text, np.random.default_rng(problem.seed)
    words = text.vocabulary
    signs, codes = shuffled_letters(words.codes, rng), text.codes.copy()
    codes[(codes != SPACE) & (codes != ROW_END)] = signs[words.places_of(words.tokens)]
    return replace(problem, text=Text(text.letters, codes, text.row_counts))
