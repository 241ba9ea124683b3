"""Random stretches of running words, from any corpus or word list."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import TypeVar

from pfilters.training import corpora
from pfilters.training.corpora import Spelling
from pfilters.training.sources import SOURCES

T = TypeVar("T")


def log_uniform(low: float, high: float, rng: Random) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def excerpt(name: str, sizes: tuple[int, int], rng: Random) -> list[Spelling]:
    """Between so many words and so many. Those of one of Kim & Snyder's lists are drawn by their counts."""
    size = round(log_uniform(*sizes, rng))
    words, totals = _words(name)
    return rng.choices(words, cum_weights=totals, k=size) if totals else stretch_of(words, size, rng)


def stretch_of(items: Sequence[T], size: int, rng: Random) -> list[T]:
    start = rng.randint(0, max(len(items) - size, 0))
    return list(items[start : start + size])


@cache
def _words(name: str) -> tuple[list[Spelling], list[int] | None]:
    if name in SOURCES:
        return corpora.pronunciations(name) if SOURCES[name].format == "wikipron" else corpora.words(name), None
    counts = corpora.word_lists()[name]
    return list(counts), list(accumulate(counts.values()))
