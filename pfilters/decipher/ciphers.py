"""Simple substitution, with one sign for each letter: beam searches propose the keys."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pfilters.decipher.beam import beam_search
from pfilters.decipher.fit import fit_of
from pfilters.decipher.key import WORD_END
from pfilters.decipher.plaintext import ORDER, keys_to_judge, solve_with
from pfilters.decipher.problem import CHECKED_EFFORT, Problem, Solution
from pfilters.models.letter_ngrams import Keys, LetterModel
from pfilters.stats.sampling import sign_counts

BEAM_WORK = 40_000_000  # the width of the beam, times the square of the length: in a short text a sign rules out less
NARROWEST = 100  # the beam for a long text
TRY_AGAIN_BELOW = 0.55  # a fit that suggests that the right key fell off the beam
LONGEST_HARD_TEXT = 1000  # a longer one that the first beam misses is no simple cipher
ATTEMPTS = 12  # in all; the last nine guess the commonest sign's letter
RETRY_SHARE = 0.5  # of the first beam's width
CONFIRMING_SHARE, JITTER = 0.2, 3  # the same for the confirming beam, and the ranks by which it moves a sign
LEAST_SPACE_SHARE = 0.1  # of a text's signs, for the space: words are seldom longer than nine letters on average


def solve_cipher(problem: Problem) -> Solution:
    return solve_with(_search, problem, one_to_one=True)


def _search(problem: Problem) -> list[Keys]:
    """The best keys of each of several beams. Different searches beat one wider search."""
    model = problem.known.letter_model(ORDER, problem.spaced)
    found: list[Keys] = []
    for pinned, order in islice(_attempts(problem, model), int(np.ceil(ATTEMPTS * min(problem.effort, 1) ** 2))):
        found.append(_beam(problem, pinned, order, RETRY_SHARE if found else 1))
        if fit_of(model, problem.stream, found[-1][0]) >= TRY_AGAIN_BELOW:
            break
        if len(found) == 1 and (spaced := _with_space_sign(problem)):
            return spaced
        if len(problem.stream) > LONGEST_HARD_TEXT:
            break
    return [*found, *_confirming(problem)]


def _confirming(problem: Problem) -> list[Keys]:
    """A narrow beam that takes the signs in another order. A control has no key to confirm."""
    ranks = np.arange(problem.signs) + np.random.default_rng(problem.seed).normal(0, JITTER, problem.signs)
    wanted = problem.effort >= CHECKED_EFFORT
    return [_beam(problem, problem.pinned, np.argsort(ranks).tolist(), CONFIRMING_SHARE)] if wanted else []


def _beam(problem: Problem, pinned: Keys, order: Sequence[int], share: float) -> Keys:
    model = problem.known.letter_model(ORDER, problem.spaced)
    width = problem.breadth(max(share * BEAM_WORK / max(len(problem.stream), 60) ** 2, NARROWEST))
    keys = beam_search(model, problem.stream, pinned, width, order, problem.letter_prior, problem.progress)
    return keys[: max(int(share * keys_to_judge(problem)), 1)]


def _attempts(problem: Problem, model: LetterModel) -> Iterator[tuple[Keys, Sequence[int]]]:
    """Pinned letters, and an order for the text's signs."""
    stream, by_frequency = problem.stream, range(problem.signs)
    yield problem.pinned, by_frequency
    if model.blank not in problem.pinned:
        return
    for part in (1 / 4, 3 / 4):
        reading = np.roll(stream, -int(part * len(stream))).tolist()
        yield problem.pinned, [sign for sign in dict.fromkeys([*reading, *by_frequency]) if sign in by_frequency]
    for letter in np.setdiff1d(np.arange(model.other), problem.pinned[: problem.signs]):
        guessed = problem.pinned.copy()
        guessed[np.argmax(guessed == model.blank)] = letter
        yield guessed, by_frequency


def _with_space_sign(problem: Problem) -> list[Keys]:
    """The keys with the commonest sign as the space, if the text then reads."""
    stream, counts = problem.stream, sign_counts(problem.stream, len(problem.pinned))
    sign = int(counts[: problem.signs].argmax())
    doubled = np.any((stream[1:] == sign) & (stream[:-1] == sign))
    if problem.spaced or not problem.known.has_words or sign in problem.fixed or doubled:
        return []
    if counts[sign] < LEAST_SPACE_SHARE * len(stream):
        return []
    spaced, model = problem.fixing({sign: WORD_END}), problem.known.letter_model(ORDER, spaced=True)
    found = [_beam(spaced, spaced.pinned, range(problem.signs), RETRY_SHARE), *_confirming(spaced)]
    for keys in found:
        keys[:, sign] = model.space
    return found if max(fit_of(model, spaced.stream, keys[0]) for keys in found) >= TRY_AGAIN_BELOW else []
