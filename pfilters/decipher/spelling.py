"""A bilingual dictionary of cognates: words that are spelled alike under a letter key."""

from collections.abc import Mapping

import numpy as np

from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.decipher import cognates
from pfilters.decipher.known import KnownLanguage, check_alphabet
from pfilters.decipher.letter_map import LetterMap, map_letters
from pfilters.decipher.lexicon import whole_words
from pfilters.decipher.problem import Problem
from pfilters.decipher.relations import relation_by_words
from pfilters.decipher.syllabary.solve import syllabic_cognates
from pfilters.decipher.word_map import WordMap

MOST_PAIRS = 10**10


def map_by_spelling(
    text: Text,
    known: KnownLanguage,
    key: LetterMap | Mapping[str, str],
    top: int = 3,
    words: int | None = None,
    progress: Progress = no_progress,
) -> WordMap:
    """Find the `top` likeliest cognates of the commonest `words` of a `Text`, under the result of `map_letters`.

    Returns the candidates for each word, with the probability that they are cognates, and the `evidence` for the key.
    A plain mapping serves as a key too, and is judged first.

    >>> known = pf.KnownLanguage(pf.normalize(pf.sample()))
    >>> cipher = pf.normalize(pf.sample()[:2000].upper(), keep_case=True)
    >>> pf.map_by_spelling(cipher, known, pf.map_letters(cipher, known)).to_table()["maps_to"][0]
    'the'
    """
    check_whole("top", top)
    check_whole("words", 1 if words is None else words)
    check_alphabet(text, "unknown")
    lexicon, letters = whole_words(text), len(known.text.letters)
    asked = lexicon.take(slice(words))
    if len(asked.words) * len(known.lexicon.words) > MOST_PAIRS:
        most = MOST_PAIRS // len(known.lexicon.words)
        raise InputError(f"past the limit of {MOST_PAIRS:,} pairs of words; ask for fewer with --words {most}")
    result = key if isinstance(key, LetterMap) else map_letters(text, known, relation_by_words(text, known), fixed=key)
    values = result.key.numbered(text.letters, known.text.letters)
    if result.relation == "syllabary":
        found_words = syllabic_cognates(Problem(text, known, True, values, progress=progress), words, top)
        return WordMap(text.letters, known.text.letters, asked.words, asked.counts, *found_words, result.evidence)
    # Words are compared as the key spells them out, so that a null is no edit and a string is several letters.
    problem = Problem(text, known, True, values)
    spelled = problem.spelled_words(lexicon)
    numbered = problem.pinned.clip(max=letters)
    found = cognates.learn_correspondences(spelled, known.lexicon, numbered, np.zeros(0, np.intp), letters)
    background = cognates.background_probabilities(spelled, len(numbered))[:words]
    spelled = spelled.take(slice(words))
    nearest = cognates.nearest_words(spelled, known.lexicon, numbered, max(top, 12), progress)
    odds = cognates.cognate_odds(found.edits, spelled, known.lexicon, nearest, background)
    best = np.argsort(-odds, axis=1, kind="stable")[:, :top]
    candidates = [[known.lexicon.words[n] for n in row] for row in np.take_along_axis(nearest, best, 1).tolist()]
    scores = np.take_along_axis(cognates.cognate_probabilities(odds), best, 1)
    return WordMap(text.letters, known.text.letters, asked.words, asked.counts, candidates, scores, result.evidence)
