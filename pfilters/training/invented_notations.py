"""Invented notations that record no speech, so that `script-type` learns what lies outside writing.

Each function draws the rules of one notation at random, and returns so many of its words.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random

from pfilters.training.corpora import Spelling
from pfilters.training.invented_languages import zipf


def _sign_drawer(name: str, size: int, rng: Random) -> Callable[[], str]:
    signs = [f"{name}{number}" for number in range(size)]
    return zipf(signs, rng, rng.choice([1, 3, 10]), rng.choice([0, 0, 0.5, 1.1]))


def records(size: int, rng: Random) -> list[Spelling]:
    """Fields in a fixed order, each with its own signs. A field may be optional, or take several places."""
    fields = []
    for number in range(rng.randint(2, 6)):
        fewest = rng.choice([0, 1, 1, 1, 2, 3]) if number else 1
        draw = _sign_drawer(f"#{number}.", rng.choice([1, 2, 4, 8, 10, 12, 24, 30, 60]), rng)
        fields.append((draw, fewest, max(1, fewest + rng.choice([0, 0, 0, 1, 3]))))
    rng.shuffle(fields)
    return [
        tuple(draw() for draw, fewest, most in fields for _ in range(rng.randint(fewest, most))) for _ in range(size)
    ]


def numerals(size: int, rng: Random) -> list[Spelling]:
    """Numbers in digits, one or several to a word, as in times, prices, addresses and serial numbers."""
    base, separator, step = (
        rng.choice([8, 10, 10, 10, 16, 20, 60]),
        rng.choice([(), ("#:",)]),
        rng.choice([0, 0, 1, 20]),
    )
    limits = [rng.choice([12, 24, 31, 60, 100, 256, 2000, 10**5]) for _ in range(rng.randint(1 if step else 2, 4))]
    width, words, serial = rng.choice([1, 2, 4]), [], rng.randrange(10**4)

    def digits(number: int) -> Spelling:
        places = max(width, int(math.log(max(number, 1), base)) + 1)
        return tuple(f"#{number // base**place % base}" for place in reversed(range(places)))

    for _ in range(size):
        serial += rng.randint(1, step or 1)
        numbers = [serial if step and not field else rng.randrange(limit) for field, limit in enumerate(limits)]
        words.append(tuple(sign for number in numbers for sign in (*separator, *digits(number)))[len(separator) :])
    return words


def sorted_sets(size: int, rng: Random) -> list[Spelling]:
    """Some of the signs in their fixed order, as in inventories, chords and additive numerals."""
    draw, fewest = _sign_drawer("#", rng.choice([8, 12, 20, 40, 80, 150]), rng), rng.randint(2, 6)
    most, merge = fewest + rng.choice([0, 0, 2, 5]), rng.choice([set, list])
    return [tuple(sorted(merge(draw() for _ in range(rng.randint(fewest, most))))) for _ in range(size)]


def chains(size: int, rng: Random) -> list[Spelling]:
    """Each sign allows only a few others after it: those near it on a scale or a board, or any few."""
    signs, few = rng.choice([8, 12, 16, 24, 36, 64, 100]), rng.randint(2, 6)
    reach = rng.choice([[1], [1, 2], [1, 2, 3], [1, int(signs**0.5)], [2, 3, 5]])
    steps = [*reach, *(-step for step in reach)] if rng.random() < 0.7 else [*reach, 0, reach[-1] + 1]
    on_scale, shortest, spread = rng.random() < 0.65, rng.randint(2, 8), rng.choice([0, 3, 6, 20])
    followers = [
        [(sign + step) % signs for step in steps] if on_scale else rng.sample(range(signs), few)
        for sign in range(signs)
    ]
    words = []
    for _ in range(size):
        word = [rng.randrange(signs)]
        for _ in range(shortest + rng.randint(0, spread)):
            word.append(rng.choice(followers[word[-1]]))
        words.append(tuple(f"#{sign}" for sign in word))
    return words


NOTATIONS = (records, records, numerals, sorted_sets, chains)
