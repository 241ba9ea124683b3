"""What the cipher solvers share: letters propose keys, odd signs are set aside, and words choose among the keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pfilters.decipher import fit
from pfilters.decipher.annealing import sign_scores
from pfilters.decipher.climbing import climb, support
from pfilters.decipher.key import WORD_END, Spelling
from pfilters.decipher.odd_signs import find_odd_signs, weigh_odd_values
from pfilters.decipher.problem import CHECKED_EFFORT, Problem, Solution, is_letter
from pfilters.decipher.sign_values import SignValues
from pfilters.models.letter_ngrams import Keys, Scores
from pfilters.stats.sampling import sign_counts

Search = Callable[[Problem], list[Keys]]  # the best keys of each of several independent searches, best first

ORDER = 6  # a longer context gains little from a few books
LETTER_WEIGHT = 0.2  # the letter model's share of the final score; the word model has the rest
JUDGED_SYMBOLS, FEWEST_JUDGED = 30_000, 20  # keys times their length: what the word model has time for
SUPPORT_WEIGHT = 0.6  # the models are surer of a rare sign than they have a right to be
HOPELESS_FIT = -0.6  # a right key has about this if every fourth sign is a null that it reads as a letter
LEAST_FIT = 0.2  # once the odd signs are set aside; under a wrong key, any sign looks odd
ROUNDS = 3  # of finding odd signs and searching without them
WORTH_A_SEARCH = 0.03  # the share of the text that newly odd signs must have
LATER_EFFORT = 0.25  # of those searches, which have the first one's keys to beat


def keys_to_judge(problem: Problem) -> int:
    return max(int(max(JUDGED_SYMBOLS / len(problem.stream), FEWEST_JUDGED) * min(problem.effort, 1)), 4)


def fit_of_values(problem: Problem, values: Sequence[Spelling | None]) -> float:
    solved = problem.fixing(dict(enumerate(values)))
    return fit.fit_of(problem.known.letter_model(fit.ORDER, solved.spaced), solved.stream, solved.pinned)


def solve_with(search: Search, given: Problem, one_to_one: bool) -> Solution:
    table = SignValues(given, ORDER, one_to_one)
    problem, found = _without_odd_signs(search, given, table)
    model, stream = problem.known.letter_model(ORDER, problem.spaced), problem.stream
    judge, moves = partial(_judge, problem), keys_to_judge(problem) // 4
    keys, scores = climb(problem, model, stream, np.concatenate(found), judge, moves, one_to_one)
    values = problem.values_of(keys[0])
    score = float(scores[0] - sign_scores(model, stream, keys[:1])[0]) + table.channel_score(values)
    gain = (score - fit.own_score(given.written)) / table.total
    solution = problem.solution(keys[0], support(keys, SUPPORT_WEIGHT * scores, model.other + 1), gain)
    if problem.effort >= CHECKED_EFFORT:
        solution = weigh_odd_values(table, solution)
    return solution._replace(second=_second(problem, keys[0], found))


def _without_odd_signs(search: Search, given: Problem, table: SignValues) -> tuple[Problem, list[Keys]]:
    """The problem with its odd signs fixed, and the keys for it that each search has found."""
    problem, found = given, search(given)
    for _ in range(ROUNDS):
        values = _likeliest(problem, np.array([keys[0] for keys in found]))
        if fit_of_values(given, values) < (HOPELESS_FIT if given.effort >= CHECKED_EFFORT else 0):
            break
        values = find_odd_signs(table, values)
        odd = {sign: value for sign, value in enumerate(values) if not is_letter(value) and table.free[sign]}
        moved = {sign for sign, _ in (given.odd | odd).items() ^ problem.odd.items()}
        if not moved or fit_of_values(given, values) < LEAST_FIT:
            break
        problem = given.fixing(odd)
        found = [_carried_over(problem, keys) for keys in found]
        if table.counts[list(moved)].sum() < WORTH_A_SEARCH * table.total:
            break
        found = search(replace(problem, effort=problem.effort * (1 if table.one_to_one else LATER_EFFORT))) + found
    return problem, [_carried_over(problem, keys) for keys in found]


def _likeliest(problem: Problem, keys: Keys) -> list[Spelling | None]:
    """The best key by the letter model. A search may have found signs for the space."""
    model = problem.known.letter_model(ORDER, problem.spaced or WORD_END in problem.values_of(keys[0]))
    scores = model.score(model.spell(keys, problem.stream)).sum(1) + sign_scores(model, problem.stream, keys)
    return problem.values_of(keys[scores.argmax()])


def _carried_over(problem: Problem, keys: Keys) -> Keys:
    """Keys from a search that took other signs for odd, as keys for this problem."""
    model = problem.known.letter_model(ORDER, problem.spaced)
    carried = np.tile(problem.pinned, (len(keys), 1))
    free = np.flatnonzero(problem.pinned == model.blank)
    carried[:, free] = keys[:, free].clip(max=model.other)
    return carried


def _second(problem: Problem, key: Keys, found: list[Keys]) -> list[Spelling | None] | None:
    """Of the searches, the one nearest to the key may be its source. The next nearest is independent of it."""
    keys = np.array([keys[0] for keys in found])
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
