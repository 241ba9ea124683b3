"""What a text shows about each pair of its signs, before anything is known of the grid.

Kober saw that two signs which take turns after one stem tend to share a consonant, since an ending changes the
vowel. Signs that share a vowel come before the same signs, and alternate before the same endings.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, SPACE, Codes, hidden
from pfilters.core.arrays import Floats, Integers, distinct, run_starts
from pfilters.stats.information import common_signs, entropy, expected_by_chance, pmi
from pfilters.stats.pairs import bigrams

REACH = 4  # the longest context on either side of a sign
MULTIPLIER = np.int64(1_000_003)  # for hashing contexts

# The contexts in which two signs may alternate: how far they reach on the left and on the right. A word's edge counts.
CONTEXTS = {
    "after two signs": (2, 0),
    "after a stem": (3, 0),
    "after a long stem": (4, 0),
    "before two signs": (0, 2),
    "before an ending": (0, 3),
    "between two signs": (1, 1),
    "between four signs": (2, 2),
}


class SignCounts(NamedTuple):
    """Statistics of the signs numbered below some size. A matrix has a row and a column for each."""

    shares: Floats
    partners: Floats  # three matrices of Pearson residuals: the next sign, the previous one, and alternation
    features: dict[str, NDArray[Any]]  # each broadcasts to a matrix


class Surroundings:
    """For each sign in a stream of words, a number for what stands on its left and right, out to each distance."""

    def __init__(self, stream: Codes) -> None:
        self.padded = np.pad(stream.astype(np.int64), REACH, constant_values=SPACE)
        self.places = np.flatnonzero(self.padded >= 0)
        self.signs = self.padded[self.places]
        self.left, self.right = self._contexts(-1), self._contexts(1)

    def _contexts(self, direction: int) -> list[Integers]:
        contexts: list[Integers] = [np.zeros(len(self.places), np.int64)]
        inside = np.ones(len(self.places), bool)
        for distance in range(1, REACH + 1):
            codes = np.where(inside, self.at(direction * distance), SPACE)
            inside = codes != SPACE
            codes = np.where(codes == GAP, -self.places, codes)  # no two gaps match
            contexts.append(contexts[-1] * MULTIPLIER + codes)
        return contexts

    def at(self, offset: int) -> Integers:
        return self.padded[self.places + offset]

    def context(self, left: int, right: int) -> Integers:
        return self.left[left] * MULTIPLIER**3 + self.right[right] * np.int64(7)


def count_signs(stream: Codes, size: int) -> SignCounts:
    """`stream` has each distinct word once. Signs numbered from `size` serve only as context."""
    around = Surroundings(stream)
    counts = np.bincount(around.signs, minlength=size)[:size]
    features: dict[str, NDArray[Any]] = {
        "signs": np.log([[size]]),
        "length": np.log([[counts.sum()]]),
        "word length": np.log([[min(len(around.signs) / (np.count_nonzero(stream == SPACE) + 1), 12)]]),
        "same sign": np.eye(size),
    }
    for name, values in _sign_features(around, counts).items():
        features |= {f"first: {name}": values[:, None], f"second: {name}": values[None, :]}
        features[f"difference: {name}"] = abs(values[:, None] - values)

    neighbours = {}
    for distance in (1, 2):
        observed = _neighbours(around, distance, size)
        expected = expected_by_chance(observed)
        for name, turn in (("next", np.asarray), ("previous", np.transpose)):
            neighbours[f"{name} {distance}"] = turn(_residuals(observed, expected))
            features[f"PMI, {name} {distance}"] = turn(pmi(observed, expected, 0.5))
    for name, residuals in neighbours.items():
        features[f"residual, {name}"] = np.arcsinh(residuals)
        features[f"similarity, {name}"] = similarity(residuals)

    every = np.ones(len(around.signs), bool)
    is_last, is_first = around.at(1) == SPACE, around.at(-1) == SPACE
    contexts = {
        name: (around.context(*reach), ~is_first if reach[0] > 1 else every) for name, reach in CONTEXTS.items()
    }
    contexts["last, after a stem"] = around.left[3], is_last & ~is_first
    contexts["last, after a long stem"] = around.left[4], is_last & ~is_first & (around.at(-2) != SPACE)
    contexts["first, before an ending"] = around.right[3], is_first & ~is_last
    alternations = {}
    for name, (context, wanted) in contexts.items():
        wanted = wanted & (around.signs < size)
        observed, expected = _alternations(context[wanted], around.signs[wanted], size)
        alternations[name] = _residuals(observed, expected)
        features[f"PMI, alternation {name}"] = pmi(observed, expected, 0.2)
        features[f"residual, alternation {name}"] = np.arcsinh(alternations[name])
    features["similarity, alternation"] = similarity(alternations["after a stem"])
    partners = np.stack([neighbours["next 1"], neighbours["previous 1"], alternations["after a stem"]])
    return SignCounts(((counts + 1) / (counts + 1).sum()).astype(np.float32), partners.astype(np.float32), features)


def text_features(stream: Codes, counts: SignCounts) -> dict[str, float]:
    """The size of the inventory, and how far the order of the signs is from chance."""
    size, around = len(counts.shares), Surroundings(stream)
    every = np.bincount(around.signs)
    features = {name: counts.features[name].item() for name in ("length", "word length")}
    features |= {"entropy": entropy(every), "common signs": np.log(common_signs(every))}
    features["rare signs"] = np.sqrt(1 - every[:size].sum() / every.sum())
    tables = {
        "neighbours": bigrams(hidden(stream, np.arange(len(every)) >= size)).matrix(size),
        "edges": np.array([np.bincount(around.signs, around.at(side) == SPACE)[:size] for side in (-1, 1)]),
    }
    for name, observed in tables.items():
        expected = expected_by_chance(observed)
        excess = ((observed - expected) ** 2 - observed) / (expected + 1)  # about 0 by chance
        features[f"order of {name}"] = np.arcsinh(10 * excess.sum() / (observed.sum() + 1))
        features[f"certainty of the order of {name}"] = np.arcsinh(excess.sum() / np.sqrt(excess.size))
    # In an alphabet, vowels and consonants take turns, which shows as one large negative eigenvalue.
    contacts = tables["neighbours"] + tables["neighbours"].T
    degrees = contacts.sum(axis=1) + 5
    lowest, next_lowest, *_ = np.linalg.eigvalsh(contacts / np.sqrt(np.outer(degrees, degrees)))
    return features | {"lowest eigenvalue": lowest, "next eigenvalue": next_lowest}


def similarity(profiles: Floats) -> Floats:
    """The cosine of each two rows, pulled toward 0 where a row has little in it."""
    products = profiles @ profiles.mT
    lengths = ((profiles**2).sum(axis=-1, keepdims=True) + 2) ** 0.5
    cosines: Floats = products / lengths / lengths.mT
    return cosines


def _residuals(observed: Floats, expected: Floats) -> Floats:
    return np.asarray((observed - expected) / np.sqrt(expected + 0.5))


def _sign_features(around: Surroundings, counts: Integers) -> dict[str, Floats]:
    is_first, is_last = around.at(-1) == SPACE, around.at(1) == SPACE
    places = {
        "first": is_first & ~is_last,
        "last": is_last & ~is_first,
        "alone": is_first & is_last,
        "second": ~is_first & (around.at(-2) == SPACE),
        "last but one": ~is_last & (around.at(2) == SPACE),
    }
    features = {"count": np.log(counts + 1), "share": np.log((counts + 1) / (counts + 1).mean())}
    for name, there in places.items():
        found = np.bincount(around.signs[there], minlength=len(counts))[: len(counts)]
        features[name] = pmi(found, counts * there.mean())
    return features


def _neighbours(around: Surroundings, distance: int, size: int) -> Floats:
    """How often each sign has each other so far after it in a word.

    A pair counts by the variety of what precedes and follows it, so a stem with many endings is not many examples.
    """
    second = around.at(distance)
    kept = (around.signs < size) & (second >= 0) & (second < size) & (around.at(1) != SPACE)
    pairs = (around.signs * size + second)[kept]
    varieties = []
    for outside in (around.left[2], np.roll(around.right[2], -distance)):
        settings = distinct(outside[kept] % (1 << 40) * size**2 + pairs)
        varieties.append(np.bincount(settings % size**2, minlength=size**2))
    return np.asarray(np.cbrt(varieties[0] * varieties[1]).reshape(size, size))


def _alternations(contexts: Integers, signs: Integers, size: int) -> tuple[Floats, Floats]:
    """How often each two signs share a context, and how often they would by chance.

    A context that admits many signs says little about any two, and so counts for less.
    """
    contexts, signs = np.divmod(distinct(contexts % (1 << 50) * size + signs), size)
    widths = np.diff(run_starts(contexts), append=len(contexts))
    signs, widths = signs[np.repeat(widths > 1, widths)], widths[widths > 1]
    admitted = np.zeros((len(widths), size), np.float32)
    admitted[np.repeat(np.arange(len(widths)), widths), signs] = np.repeat((widths - 1) ** -0.5, widths)
    others = 1 - np.eye(size)
    observed = admitted.T @ admitted * others
    expected = expected_by_chance(observed) * others
    return observed, expected * (observed.sum() / max(expected.sum(), 1e-9))
