"""What a text shows about its words and their pairs without anyone knowing what a word or a class means.

Function words are short, common and in closed classes; a preposition never ends a sentence; nearly every
sentence has one verb; a phrase stands where its head alone could stand. The features measure such things, and
the model in model.py weighs them.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Flags, Floats, Indices
from pfilters.models.network import Network
from pfilters.stats.information import expected_by_chance, pmi
from pfilters.stats.pairs import PairCounts
from pfilters.syntax.sentences import Sentences

Values = NDArray[Any]  # one for each running word, or for each pair
Named = Iterator[tuple[str, Values]]

NEAR = 4  # words
LARGEST_TABLE = 2_000_000  # cells


class Batch(NamedTuple):
    """For sentences of one length. The second axis is the text as written, and in a mirror."""

    places: Indices  # [sentence, word]
    words: Floats  # [sentence, 2, word, feature]
    pairs: Floats  # [sentence, 2, pair, feature], in the order of np.triu_indices


def gather_features(sentences: Sentences, word: Network, pair: Network) -> Iterator[Batch]:
    """Features are written for a head before its dependent. The mirror serves the other order.

    The features come in the order in which these two networks take them.
    """
    views = _View(sentences), _View(sentences.mirrored())
    words = [_table(view.word_features(mirrored), word) for mirrored, view in enumerate(views)]
    pairs = [_table(view.pair_features(), pair) for view in views]
    for places in sentences.batches():
        n = places.shape[1]
        seen = places, len(sentences.words) - 1 - places[:, ::-1]
        starts = [np.searchsorted(view.heads, at[:, :1]) for view, at in zip(views, seen, strict=True)]
        yield Batch(
            places,
            np.stack([words[side][seen[side]] for side in (0, 1)], axis=1),
            np.stack([pairs[side][starts[side] + np.arange(n * (n - 1) // 2)] for side in (0, 1)], axis=1),
        )


def feature_names() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of a word, and those of a pair."""
    view = _View(Sentences(np.arange(2), np.arange(2), np.arange(2), np.ones(2, np.intp), np.array([2])))
    return tuple(dict(view.word_features(0))), tuple(dict(view.pair_features()))


class _View:
    """The text read in one direction."""

    def __init__(self, sentences: Sentences) -> None:
        self.sentences = sentences
        self.lengths = np.repeat(sentences.lengths, sentences.lengths)
        self.positions = sentences.positions()
        self.first, self.last = self.positions == 0, self.positions == self.lengths - 1
        self.heads, self.dependents = sentences.pairs()
        self.rarity = 1 / _count(sentences.words)
        self.classes = sentences.classes + 1  # 0 is the sentence edge
        self.class_before, self.class_after = self.before(self.classes), self.after(self.classes)
        ends = self.classes[self.last]
        self.follows = self.class_pmi(np.append(self.class_before, ends), np.append(self.classes, 0 * ends))

    def before(self, values: Values) -> Values:
        return np.where(self.first, 0, np.roll(values, 1))

    def after(self, values: Values) -> Values:
        return np.where(self.last, 0, np.roll(values, -1))

    def class_pmi(self, earlier: Indices, later: Indices) -> Floats:
        """For every two classes, as such a pair."""
        counts = PairCounts(earlier, later, np.ones(len(earlier), np.int64)).matrix(self.classes.max() + 1)
        return pmi(counts, expected_by_chance(counts)).astype(np.float32)

    def word_features(self, mirrored: int) -> Named:
        words, _, endings, letters, lengths = self.sentences
        classes, class_before, class_after = self.classes, self.class_before, self.class_after
        before, after, follows, rarity = self.before, self.after, self.follows, self.rarity
        total, count, class_count = len(words), _count(words), _count(classes)
        frequency, size = _standard(np.log(count)), _standard(np.log(letters))
        openness = _standard(_mean_by(classes, rarity, 0, 0))
        position = (2 * self.positions + 1) / self.lengths - 1
        everywhere = np.ones(total, bool)
        pmi_before, pmi_after = _pmi(class_before, classes, everywhere), _pmi(classes, class_after, everywhere)
        groups = {"word": words, "ending": endings}

        yield from {
            "frequency": frequency,
            "rarity": rarity,
            "length": size,
            "share of the text": np.log(count / total + 1e-3),
            "P(class | word)": _count(words, classes) / count,
            "is first": self.first,
            "is last": self.last,
            "position": position,
            "sentence length": np.log(self.lengths),
            "PMI with the class before": pmi_before,
            "PMI with the class after": pmi_after,
            "class's share of the text": np.log(class_count / total),
            "openness": openness,
        }.items()

        def means(name: str, values: Values, *by: str) -> Named:
            """Over the word's class and, where it says so, over its other occurrences and its ending."""
            of_class = _mean_by(classes, values, values.mean(), 3)
            yield f"{name}, by class", of_class
            for group in by:
                yield f"{name}, by {group}", _mean_by(groups[group], values, of_class, 3 if group == "word" else 10)

        yield from means("frequency", frequency)
        yield from means("rarity", rarity, "ending")
        yield from means("length", size)
        yield from means("position", position, "word", "ending")
        yield from means("sentence length", np.log(self.lengths / self.lengths.mean()))
        yield from means("PMI if left out", follows[class_before, class_after], "word")
        yield from means("PMI if left out with the word before", follows[before(class_before), class_after], "word")
        yield from means("PMI if left out with the word after", follows[class_before, after(class_after)], "word")
        for side, beside, link in ("before", before, pmi_before), ("after", after, pmi_after):
            neighbour = beside(classes)
            yield from means(f"frequency {side}", beside(frequency), "word")
            yield from means(f"length {side}", beside(size), "word")
            yield from means(f"openness {side}", beside(openness), "word", "ending")
            yield from means(f"openness two {side}", beside(beside(openness)))
            yield from means(f"PMI {side}", link, "word")
            yield from means(f"PMI two {side}", beside(link), "word")
            yield from means(f"word types {side}", 1 / _count(words, beside(words + 1)), "word")
            yield from means(f"class types {side}", 1 / _count(words, neighbour), "word")
            yield from means(f"P(class {side} | class)", np.log(_count(classes, neighbour) / class_count))
            yield from means(f"P(class | class {side})", np.log(_count(classes, neighbour) / _count(neighbour)))

        def rates(name: str, values: Values, *by: str) -> Named:
            """How much more often than by chance something holds for the class, the word or the ending."""
            of_class = _mean_by(classes, values, 1, 10)
            yield f"{name}, by class", np.log(of_class + 0.1)
            for group in by:
                mean = _mean_by(groups[group], values, of_class, 10 if group == "word" else 20)
                yield f"{name}, by {group}", np.log(mean + 0.1)

        for edge, beside, at_edge in ("first", before, self.first), ("last", after, self.last):
            yield from rates(edge, at_edge * lengths.mean(), "word", "ending")
            yield from rates(f"next to {edge}", beside(at_edge) * lengths.mean(), "word")
        twins = (class_before == classes) / 2 + (class_after == classes) / 2
        yield from rates("beside its own class", twins * total / class_count, "word", "ending")
        rows, others = np.cumsum(self.first), np.maximum(self.lengths - 1, 1) / total
        yield from rates("class recurs", (_count(rows, classes) - 1) / others / class_count, "word", "ending")
        yield from rates("word recurs", np.where(count > 4, (_count(rows, words) - 1) / others / count, 1), "word")

        of_text = {
            "mirrored": mirrored,
            "text size": np.log(total),
            "type-token ratio": rarity.mean(),
            "classes per word": (1 / _count(words, classes)).mean() / rarity.mean(),
            "frequency of first words": frequency[self.first].mean(),
            "frequency of last words": frequency[self.last].mean(),
            "openness of first words": openness[self.first].mean(),
            "openness of last words": openness[self.last].mean(),
        }
        yield from ((name, np.full(total, value)) for name, value in of_text.items())

    def pair_features(self) -> Named:
        h, d = self.heads, self.dependents
        words, endings, classes = self.sentences.words, self.sentences.endings, self.classes
        word_h, word_d, class_h, class_d = words[h], words[d], classes[h], classes[d]
        distance = d - h
        adjacent, close = distance == 1, distance <= NEAR
        yield from (("distance", np.log(distance)), ("adjacent", adjacent), ("one between", distance == 2))
        yield from (("same class", class_h == class_d), ("same ending", endings[h] == endings[d]))

        yield "PMI of classes", _pmi(class_h, class_d, distance > 0)
        for reach, chosen in ("adjacent", adjacent), ("near", close & ~adjacent):
            yield f"PMI of classes, {reach}", _pmi(class_h, class_d, chosen)
            yield f"PMI of head and class, {reach}", _pmi(word_h, class_d, chosen)
            yield f"PMI of class and dependent, {reach}", _pmi(class_h, word_d, chosen)
            yield (
                f"PMI of classes reversed, {reach}",
                self.class_pmi(class_h[chosen], class_d[chosen])[class_d, class_h],
            )
        yield "PMI of words", _pmi(word_h, word_d, close, 0.5)
        yield "PMI of endings", _pmi(endings[h], endings[d], close)
        kind = _joint(class_h, class_d) * 3 + ~adjacent + ~close
        for name, end in ("head", h), ("dependent", d):
            yield f"P(pair | {name})", np.sqrt(np.minimum(_count(kind) / _count(classes)[end], 1))

        so_far = np.cumsum(classes[:, None] == np.arange(classes.max() + 1), axis=0, dtype=np.int32)
        for name, own in ("head", class_h), ("dependent", class_d):
            yield f"{name}'s class between", np.log1p(so_far[d - 1, own] - so_far[h, own])
        rare_so_far = np.cumsum(np.sqrt(self.rarity))
        yield "rare words between", np.log1p(rare_so_far[d - 1] - rare_so_far[h])

        # Whether the head alone, the dependent alone or nothing could stand for the whole stretch.
        left, right = self.class_before[h], self.class_after[d]
        for name, meeting in ("head", (class_h, right)), ("dependent", (left, class_d)), ("nothing", (left, right)):
            yield f"PMI if {name} stood for all", self.follows[meeting]
            yield f"PMI if {name} stood for all, by classes", _mean_by(kind, self.follows[meeting], 0, 3)


def _table(features: Named, network: Network) -> Floats:
    return np.stack(network.columns({name: values.astype(np.float32) for name, values in features})).T


def _joint(a: Indices, b: Indices) -> Indices:
    """One number for each combination."""
    joint = a * (b.max(initial=0) + 1) + b
    return joint if joint.max(initial=0) < LARGEST_TABLE else np.unique(joint, return_inverse=True)[1]


def _count(a: Indices, b: Indices | None = None) -> Indices:
    """For each entry, how many are the same."""
    group = a if b is None else _joint(a, b)
    return np.bincount(group)[group]


def _mean_by(group: Indices, values: Values, usual: Values | float, weight: float) -> Values:
    """For each entry, the mean of its group, which also holds `weight` usual values."""
    return (np.bincount(group, values)[group] + weight * usual) / (_count(group) + weight)


def _pmi(a: Indices, b: Indices, chosen: Flags, pseudocount: float = 1) -> Values:
    """For each pair, among the other chosen pairs."""
    together, with_a, with_b = (np.bincount(group, chosen)[group] for group in (_joint(a, b), a, b))
    return pmi(together - chosen, with_a * with_b / max(1, chosen.sum()), pseudocount)


def _standard(values: Values) -> Values:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6))
