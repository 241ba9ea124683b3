"""The last step of every search: improve the best key under a slow, accurate score, and weigh its rivals."""

from collections.abc import Callable

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.core.arrays import Indices
from pfilters.decipher.annealing import channel_cost, letter_totals
from pfilters.decipher.problem import Problem
from pfilters.decipher.sign_ngrams import SignGrams, windows_of
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores
from pfilters.stats.sampling import sign_counts

FEWEST_STEPS, MOST_STEPS = 3, 40
MOST_WORK = 3000  # steps times signs
SYMBOLS_AT_ONCE = 100_000


def climb(
    problem: Problem,
    model: LetterModel,
    stream: Codes,
    keys: Keys,
    score: Callable[[Keys], Scores],
    moves: int,
    one_to_one: bool,
) -> tuple[Keys, Scores]:
    """Every key tried and its score, best first. Each step tries the `moves` that the letter model likes best."""
    pinned, exclusive = problem.pinned, problem.signs * one_to_one  # the first so many signs share no letter
    windows = windows_of(stream, model.order)
    grams = [SignGrams(model, windows, sign) for sign in np.flatnonzero(pinned == model.blank).tolist()]
    counts = sign_counts(stream, len(pinned))
    tried: dict[bytes, float] = {}

    def try_keys(keys: Keys) -> None:
        at_once = max(1, SYMBOLS_AT_ONCE // len(stream))
        for some in np.split(keys, range(at_once, len(keys), at_once)):
            tried.update(zip((key.tobytes() for key in some), score(some).tolist(), strict=True))

    try_keys(keys)
    for _ in range(max(int(min(MOST_STEPS, MOST_WORK / len(pinned)) * min(problem.effort, 1)), FEWEST_STEPS)):
        best = np.frombuffer(max(tried, key=tried.__getitem__), np.int32)
        score_before = tried[best.tobytes()]
        new = [key for key in _neighbours(model, grams, counts, best, moves, exclusive) if key.tobytes() not in tried]
        if not new:
            break
        try_keys(np.unique(new, axis=0))
        better = [key for key in new if tried[key.tobytes()] > score_before]
        if len(better) > 1 and not exclusive:
            try_keys(_combined(best, sorted(better, key=lambda key: -tried[key.tobytes()])))
    scores = np.array(list(tried.values()))
    order = np.argsort(-scores, kind="stable")
    return np.frombuffer(b"".join(tried), np.int32).reshape(len(tried), -1)[order], scores[order]


def _combined(key: Keys, changed: list[Keys]) -> Keys:
    """The key with the first change, with the first two, and so on. Changes in distant places add up."""
    keys = [key]
    for other in changed:
        keys.append(np.where((other != key) & (keys[-1] == key), other, keys[-1]))
    return np.array(keys[1:])


def _neighbours(
    model: LetterModel, grams: list[SignGrams], counts: Indices, key: Keys, moves: int, exclusive: int
) -> Keys:
    """Keys that give one sign another letter, or swap the letters of two. Every sign gets its best move."""
    letters = np.arange(model.other + 1, dtype=np.int32)
    signs = np.array([each.sign for each in grams], np.intp)
    if not len(signs):
        return key[None]
    gains = np.concatenate([each.scores(key[None], letters[None]) for each in grams])
    own = np.arange(len(signs)), key[signs]
    gains -= gains[own][:, None]
    gains[own] = -np.inf
    swaps = gains[:, key[signs]] + gains[:, key[signs]].T
    if exclusive:
        gains[:, key[:exclusive][key[:exclusive] != model.other]] = -np.inf
    else:
        totals = letter_totals(key[None], counts, len(letters))
        gains -= channel_cost(totals + counts[signs, None]) - channel_cost(totals)
        gains += (channel_cost(totals[0, key[signs]]) - channel_cost(totals[0, key[signs]] - counts[signs]))[:, None]
    estimates = np.hstack((gains, swaps))
    chosen = estimates >= np.sort(estimates, axis=None)[-min(2 * moves, estimates.size)]
    chosen[np.arange(len(signs)), estimates.argmax(1)] = True
    row, move = np.nonzero(chosen & (estimates > -np.inf))
    keys, swap = np.tile(key, (len(row), 1)), np.flatnonzero(move >= len(letters))
    keys[np.arange(len(row)), signs[row]] = np.append(letters, key[signs])[move]
    keys[swap, signs[move[swap] - len(letters)]] = key[signs[row[swap]]]
    return keys


def support(keys: Keys, scores: Scores, letters: int) -> Scores:
    """Signs by letters: a log probability, from the score of the best key that has the pair."""
    best = np.full((keys.shape[1], letters), -np.inf)
    np.maximum.at(best, (np.arange(keys.shape[1]), keys), scores[:, None])
    best -= np.logaddexp.reduce(best, axis=1, keepdims=True)
    return best
