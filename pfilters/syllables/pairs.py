"""The pairs of signs that seem to share a consonant or a vowel, with evidence that a reader can check."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.arrays import Floats
from pfilters.core.notation import GAP_MARK, spell
from pfilters.core.result import Column, Result
from pfilters.syllables.clustering import threshold
from pfilters.syllables.features import Surroundings, count_signs
from pfilters.syllables.grid import Grid

EXAMPLES = 3
WORDS_PER_CONTEXT = 4  # among which the likest two are sought
SHOWN = 8  # signs on either side, of a very long word
LEAST_RESIDUAL = 1  # in standard deviations: a neighbour is worth showing if both signs favour it so much


class Pair(NamedTuple):
    first: str
    second: str
    shares: str  # consonant or vowel
    confidence: float
    alternations: int  # the stems after which both stand or, for a vowel, the endings before which they do
    examples: str
    neighbours: str  # signs that come before both or, for a vowel, after both, more often than by chance


@dataclass(frozen=True, repr=False)
class SignPairs(Result):
    pairs: list[Pair]

    def to_table(self) -> dict[str, Column]:
        return {name: [pair[number] for pair in self.pairs] for number, name in enumerate(Pair._fields)}


def sign_pairs(grid: Grid) -> SignPairs:
    """The pairs of signs that a `syllable_grid` links, surest first, with the words in which they alternate.

    >>> pf.sign_pairs(pf.syllable_grid(pf.normalize(pf.sample()))).pairs
    []
    """
    if not grid.shared.any():
        return SignPairs([])
    sample = grid.sample
    names = [grid.letters[letter] for letter in sample.letters.tolist()]
    around = Surroundings(sample.stream)
    following, preceding, _ = count_signs(sample.stream, len(sample.signs)).partners
    joint, written = "" if all(spell(name) == name for name in names) else "-", dict(enumerate(names))

    def spelled(word: Codes) -> str:
        return joint.join(written.get(code, GAP_MARK) for code in word.tolist())

    pairs = []
    for shares, shared, contexts, inner, residuals in (
        ("consonant", grid.shared[0], around.left[3], around.at(-1) >= 0, preceding),
        ("vowel", grid.shared[1], around.right[3], around.at(1) >= 0, following),
    ):
        places: list[dict[int, list[int]]] = [defaultdict(list) for _ in names]
        for sign, context, place in np.array([around.signs, contexts, around.places]).T[inner].tolist():
            places[sign][context].append(place)
        least = max(threshold(shared), 0.01)
        for one, other in np.argwhere(np.triu(shared, 1) >= least).tolist():
            found = _alternations(around.padded, places[one], places[other])
            examples = ", ".join("/".join(map(spelled, words)) for words in found[:EXAMPLES])
            neighbours = " ".join(names[sign] for sign in _common_neighbours(residuals[one], residuals[other]))
            confidence = round(float(shared[one, other]), 3)
            pairs.append(Pair(names[one], names[other], shares, confidence, len(found), examples, neighbours))
    return SignPairs(sorted(pairs, key=lambda pair: (-pair.confidence, -pair.alternations)))


def _alternations(stream: Codes, one: dict[int, list[int]], other: dict[int, list[int]]) -> list[list[Codes]]:
    """Two words for each context that two signs share. Those that are most alike come first."""

    def halves(place: int) -> tuple[list[int], list[int]]:
        before, after = stream[max(place - SHOWN, 0) : place][::-1].tolist(), stream[place + 1 :][:SHOWN].tolist()
        return before[: [*before, SPACE].index(SPACE)], after[: [*after, SPACE].index(SPACE)]

    def likeness(places: tuple[int, int]) -> tuple[bool, int]:
        same = [ours for ours, theirs in zip(*map(halves, places), strict=True) if ours == theirs]
        return len(same) == 2, sum(map(len, same))

    def word(place: int) -> Codes:
        before, after = halves(place)
        return stream[place - len(before) : place + len(after) + 1]

    best = [
        max(product(one[context][:WORDS_PER_CONTEXT], other[context][:WORDS_PER_CONTEXT]), key=likeness)
        for context in one
        if context in other
    ]
    return [list(map(word, places)) for places in sorted(best, key=likeness, reverse=True)]


def _common_neighbours(one: Floats, other: Floats) -> list[int]:
    both = np.minimum(one, other)
    return [sign for sign in np.argsort(-both, kind="stable")[:EXAMPLES].tolist() if both[sign] >= LEAST_RESIDUAL]
