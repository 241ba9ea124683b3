"""The inner loop of the homophonic search, compiled by numba. Only that search imports this module.

A chain visits each sign in turn. A table of short n-grams gives the score of every letter for it in a few row
additions, and one letter is drawn (a Gibbs step). The full letter model, which is much slower to consult, then
accepts or rejects that one letter (a Metropolis-Hastings step).
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Unsigned = NDArray[np.uint32]  # as indices, these spare the compiled code its tests for negative ones
Singles = NDArray[np.float32]

LANES = 32  # a row of the table is a multiple of this, so that it adds in a few vector instructions


class Tables(NamedTuple):
    """The known language."""

    rows: NDArray[np.uint8]  # by a place in an n-gram and its other symbols: the score with each symbol in that place
    nats: float  # what one step in `rows` is worth
    size: int  # this and the rest are the letter model's
    by_recent: NDArray[np.int32]
    by_oldest: NDArray[np.int32]
    table: Singles


class Windows(NamedTuple):
    """The stretches of the cipher that hold each sign. Those of sign s are items[starts[s] : starts[s + 1]]."""

    items: Unsigned
    starts: Unsigned


class Cipher(NamedTuple):
    free: Unsigned  # the signs to be solved
    counts: Unsigned
    prior: Singles  # signs by the symbols that they may take
    channel_cost: Singles  # by a letter's count
    once: Windows  # short n-grams with the sign in one place: that place, and then the other signs
    repeated: Windows  # short n-grams with the sign in several places
    full: Windows  # n-grams of the letter model's order


def _compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return cast(Function, numba.njit(function))


@_compiled
def run_chain(
    tables: Tables, cipher: Cipher, key: Unsigned, totals: Unsigned, schedule: Singles, noise: Singles, state: int
) -> None:
    """Change `key`, and `totals` of its letters, in place. `noise` is Gumbel's, and `state` seeds the draws from it.

    `schedule` has a row for each sweep: the weights of the short n-grams and of the channel in the draw, and then
    those of the full model and of the draw itself in the distribution that the chain samples.
    """
    rows, nats, size, by_recent, by_oldest, table = tables
    free, counts, prior, channel_cost, (once, once_starts), (repeated, repeated_starts), (full, full_starts) = cipher
    order, letters, last = once.shape[1], prior.shape[1], full.shape[1] - 1
    sums, scores = np.empty(rows.shape[1], np.int32), np.empty(letters, np.float32)
    for sweep in range(len(schedule)):
        for sign in free:
            count, current = counts[sign], key[sign]
            totals[current] -= count
            for letter in range(len(sums)):
                sums[letter] = 0
            for window in range(once_starts[sign], once_starts[sign + 1]):
                row = np.int64(once[window, 0])
                for place in range(1, order):
                    row = row * size + key[once[window, place]]
                for block in range(len(sums) // LANES):
                    for lane in range(LANES):
                        sums[np.uint64(block * LANES + lane)] += rows[np.uint64(row), np.uint64(block * LANES + lane)]
            key[sign] = 0
            for window in range(repeated_starts[sign], repeated_starts[sign + 1]):
                row, step = np.int64(order - 1), 0
                for place in range(order - 1):
                    row = row * size + key[repeated[window, place]]
                    step = step * size + (repeated[window, place] == sign)
                end = repeated[window, order - 1]
                for letter in range(letters):
                    sums[letter] += rows[row + step * letter, key[end] + letter * (end == sign)]

            state = (state * 1103515245 + 12345) & 0x7FFFFFFF
            offset, drawn, highest = (state >> 8) % (len(noise) - letters), 0, -np.inf
            for letter in range(letters):
                channel = channel_cost[totals[letter] + count] - channel_cost[totals[letter]]
                rough = nats * sums[letter] + prior[sign, letter]
                scores[letter] = schedule[sweep, 0] * rough - schedule[sweep, 1] * channel
                if scores[letter] + noise[offset + letter] > highest:
                    drawn, highest = letter, scores[letter] + noise[offset + letter]

            if drawn != current and schedule[sweep, 2] > 0:
                odds = 0.0
                for side in range(2):
                    letter = drawn if side else current
                    key[sign] = letter
                    fine = prior[sign, letter] - channel_cost[totals[letter] + count] + channel_cost[totals[letter]]
                    for window in range(full_starts[sign], full_starts[sign + 1]):
                        recent = 0
                        for place in range(1, last):
                            recent = recent * size + key[full[window, place]]
                        fine += table[by_oldest[by_recent[recent] + key[full[window, 0]]] + key[full[window, last]]]
                    odds = schedule[sweep, 2] * fine + (schedule[sweep, 3] - 1) * scores[letter] - odds
                if odds < -np.exp(-noise[offset + letters]):  # the log of a uniform number
                    drawn = current
            key[sign] = drawn
            totals[drawn] += count
