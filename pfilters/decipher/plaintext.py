"""What the cipher solvers share: letters propose keys, odd signs are set aside, and words choose among the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pfilters.decipher.annealing import sign_scores
from pfilters.decipher.climbing import climb, support
from pfilters.decipher.fit import fit_of, own_score
from pfilters.decipher.key import Spelling
from pfilters.decipher.odd_signs import OddSigns
from pfilters.decipher.problem import Problem, Solution
from pfilters.models.letter_ngrams import Keys, Scores
from pfilters.stats.sampling import sign_counts

Search = Callable[[Problem], list[Keys]]  # the best keys of each of several independent searches, best first

ORDER = 6  # a longer context gains little from a few books
LETTER_WEIGHT = 0.2  # the letter model's share of the final score; the word model has the rest
JUDGED_SYMBOLS, FEWEST_JUDGED = 30_000, 20  # keys times their length: what the word model has time for
SUPPORT_WEIGHT = 0.6  # the models are surer of a rare sign than they have a right to be
HOPELESS_FIT = 0.0  # under a worse key, any sign would look odd
ROUNDS = 3  # of finding odd signs and searching without them
WORTH_A_SEARCH = 0.03  # the share of the text that newly odd signs must have
LATER_EFFORT = 0.25  # of those searches, which have the first one's keys to beat


def keys_to_judge(problem: Problem) -> int:
    return max(int(max(JUDGED_SYMBOLS / len(problem.stream), FEWEST_JUDGED) * min(problem.effort, 1)), 4)


def solve_with(search: Search, given: Problem, one_to_one: bool) -> Solution:
    problem, found, odd_signs = given, search(given), OddSigns(given, ORDER, one_to_one)
    for _ in range(ROUNDS):
        best = _likeliest(problem, np.array([keys[0] for keys in found]))
        if best is None or (odd := odd_signs.find(problem.values_of(best))) == odd_signs.among(problem):
            break
        moved = {sign for sign, _ in odd.items() ^ odd_signs.among(problem).items()}
        problem = given.fixing(odd)
        found = [_carried_over(problem, keys) for keys in found]
        if odd_signs.counts[list(moved)].sum() < WORTH_A_SEARCH * odd_signs.total:
            break
        found = search(replace(problem, effort=problem.effort * (1 if one_to_one else LATER_EFFORT))) + found

    model = problem.known.letter_model(ORDER, problem.spaced)
    finalists = np.concatenate([_carried_over(problem, keys) for keys in found])
    keys, scores = climb(
        problem, model, problem.stream, finalists, partial(_judge, problem), keys_to_judge(problem) // 4, one_to_one
    )
    plain_score = float(scores[0] - sign_scores(model, problem.stream, keys[:1])[0])
    values = problem.values_of(keys[0])
    gain = (plain_score + odd_signs.channel_score(values) - own_score(given.written)) / odd_signs.total
    solution = problem.solution(keys[0], support(keys, SUPPORT_WEIGHT * scores, model.other + 1), gain)
    if best is not None:
        solution = odd_signs.weigh(solution)
    return solution._replace(second=_second(problem, keys[0], found))


def _likeliest(problem: Problem, keys: Keys) -> Keys | None:
    """The best key by the letter model, unless it is hopeless."""
    space = problem.known.letter_model(ORDER, problem.spaced).space
    model = problem.known.letter_model(ORDER, problem.spaced or space in keys[0])
    scores = model.score(model.spell(keys, problem.stream)).sum(1) + sign_scores(model, problem.stream, keys)
    best: Keys = keys[scores.argmax()]
    return best if space in best or fit_of(model, problem.stream, best) > HOPELESS_FIT else None


def _carried_over(problem: Problem, keys: Keys) -> Keys:
    """Keys from a search that took other signs for odd, as keys for this problem."""
    model = problem.known.letter_model(ORDER, problem.spaced)
    carried = np.tile(problem.pinned, (len(keys), 1))
    free = np.flatnonzero(problem.pinned == model.blank)
    carried[:, free] = keys[:, free].clip(max=model.other)
    return carried


def _second(problem: Problem, key: Keys, found: list[Keys]) -> list[Spelling | None] | None:
    """Of the searches, the one nearest to the key may be its source. The next nearest is independent of it."""
    keys = np.array([_carried_over(problem, keys[:1])[0] for keys in found])
    nearness = (keys == key) @ sign_counts(problem.stream, len(key))
    return problem.values_of(keys[np.argsort(-nearness, kind="stable")[1]]) if len(keys) > 1 else None


def _judge(problem: Problem, keys: Keys) -> Scores:
    """The log probability of the cipher under each key, up to a constant."""
    known, stream = problem.known, problem.stream
    model = known.letter_model(ORDER, problem.spaced)
    symbols = model.spell(keys, stream)
    letter_scores = model.score(symbols)
    scores: Scores = letter_scores.sum(1, dtype=float)
    if problem.spaced:
        scores += (1 - LETTER_WEIGHT) * (known.word_model.score_spaced(symbols, letter_scores, stream) - scores)
    elif known.has_words:
        scores += (1 - LETTER_WEIGHT) * (known.word_model.score_unspaced(symbols, letter_scores) - scores)
    scores += sign_scores(model, stream, keys) + problem.letter_prior[np.arange(keys.shape[1]), keys].sum(1)
    return scores
