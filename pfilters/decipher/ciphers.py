"""Solving simple and homophonic substitution: letters propose keys, and words choose among them."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.decipher.annealing import anneal, random_keys, sign_scores
from pfilters.decipher.beam import beam_search
from pfilters.decipher.climbing import climb, support
from pfilters.decipher.fit import fit_of
from pfilters.decipher.problem import Problem, Solution
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores
from pfilters.stats.sampling import sample_of, without_repeats

ORDER = 6  # the longest context whose table fits in memory
SAMPLE = 2000  # symbols: more adds time and no accuracy
LETTER_WEIGHT = 0.2  # the letter model's share of the final score; the word model has the rest
BEAM_WORK = 40_000_000  # the width of the beam, times the square of the length
TRY_AGAIN_BELOW = 0.55  # a fit that suggests that the right key fell off the beam
LONGEST_HARD_TEXT = 1000  # a longer one that the first beam misses is no simple cipher
GUESSES = 9  # of the commonest sign's letter
JUDGED_SYMBOLS = 30_000  # keys times their length: what the word model has time for
CHAINS = 48  # of the homophonic search; few of them reach the right key
ROUGH_ORDER = 4  # a short context makes a smoother landscape, so that search starts there
HOT, COLD = 0.8, 0.3  # temperatures for each occurrence of an average sign; keys freeze between them


def solve_cipher(problem: Problem) -> Solution:
    """One sign for each letter."""
    stream = sample_of(problem.stream, SAMPLE)
    model = problem.known.letter_model(ORDER, problem.spaced)
    finalists = []
    for pinned, order, share in _attempts(problem, stream, model):
        # Short texts need the widest beam, as each sign rules out less.
        width = problem.breadth(max(int(share * BEAM_WORK / max(len(stream), 60) ** 2), 100))
        keys = beam_search(model, stream, pinned, width, order, problem.progress)
        finalists.append(keys[: int(share * _judged(stream))])
        if fit_of(model, stream, keys[0]) >= TRY_AGAIN_BELOW:
            break
        stream = without_repeats(stream)
    return _choose(problem, stream, np.concatenate(finalists), one_to_one=True)


def _attempts(problem: Problem, stream: Codes, model: LetterModel) -> Iterator[tuple[Keys, Sequence[int], float]]:
    """Pinned letters, an order of signs and a share of the work. Different searches beat one wider search."""
    by_frequency = range(len(problem.pinned))
    yield problem.pinned, by_frequency, 1
    if len(stream) > LONGEST_HARD_TEXT or model.blank not in problem.pinned:
        return
    for part in (1 / 4, 3 / 4):
        reading = np.roll(stream, -int(part * len(stream)))
        yield problem.pinned, list(dict.fromkeys(reading[reading >= 0].tolist())), 0.5
    for letter in np.setdiff1d(np.arange(model.other), problem.pinned)[:GUESSES]:
        guessed = problem.pinned.copy()
        guessed[np.argmax(guessed == model.blank)] = letter
        yield guessed, by_frequency, 0.5


def _judged(stream: Codes) -> int:
    """How many keys the word model has time for."""
    return max(JUDGED_SYMBOLS // len(stream), 20)


def solve_homophonic(problem: Problem) -> Solution:
    """Any number of signs for each letter."""
    stream = sample_of(problem.stream, max(SAMPLE, 10 * len(problem.pinned)))
    rng = np.random.default_rng(problem.seed)
    rough, fine = (problem.known.letter_model(order, problem.spaced) for order in (ROUGH_ORDER, ORDER))
    per_sign = len(stream) / len(problem.pinned)
    sweeps = int(np.clip(100_000 / len(stream), 30, 250))
    keys = random_keys(rough, problem.pinned, problem.breadth(CHAINS), rng)
    temperatures = np.geomspace(HOT, COLD, sweeps) * per_sign
    keys = anneal(rough, stream, problem.pinned, keys, temperatures, rng, progress=problem.progress)
    keys = keys[np.argsort(-_judge(problem, stream, keys), kind="stable")[: problem.breadth(CHAINS // 4)]]
    keys = anneal(fine, stream, problem.pinned, keys, np.geomspace(0.5 * per_sign, 0.5, 25), rng)
    return _choose(problem, stream, keys, one_to_one=False)


def _choose(problem: Problem, stream: Codes, keys: Keys, one_to_one: bool) -> Solution:
    model = problem.known.letter_model(ORDER, problem.spaced)
    judge = partial(_judge, problem, stream)
    keys, scores = climb(model, stream, problem.pinned, keys, judge, _judged(stream) // 4, one_to_one)
    return Solution(keys[0], support(keys, scores, model.other + 1))


def _judge(problem: Problem, stream: Codes, keys: Keys) -> Scores:
    """The log probability of the cipher under each key, up to a constant."""
    known = problem.known
    model = known.letter_model(ORDER, problem.spaced)
    symbols = model.spell(keys, stream)
    letter_scores = model.score(symbols)
    scores: Scores = letter_scores.sum(1, dtype=float)
    if problem.spaced:
        scores += (1 - LETTER_WEIGHT) * (known.word_model.score_spaced(symbols, letter_scores, stream) - scores)
    elif known.has_words:
        scores += (1 - LETTER_WEIGHT) * (known.word_model.score_unspaced(symbols, letter_scores) - scores)
    scores += sign_scores(model, stream, keys)
    return scores
