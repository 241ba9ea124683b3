"""What a text shows about its words and their pairs without anyone knowing what a word or a class means.

Function words are short, common and in closed classes; a preposition never ends a sentence; nearly every
sentence has one verb; a phrase stands where its head alone could stand. The features measure such things, and
the model in model.py weighs them.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Floats, Indices, dense_ranks
from pfilters.stats.information import expected_by_chance, pmi
from pfilters.stats.pairs import PairCounts
from pfilters.syntax.sentences import Sentences

Values = NDArray[Any]  # one for each running word
Named = Iterator[tuple[str, Values]]

NEAR = 4  # words
FAR = 12


class WordStatistics:
    def __init__(self, sentences: Sentences) -> None:
        self.sentences = sentences
        self.lengths = np.repeat(sentences.lengths, sentences.lengths)
        self.positions = sentences.positions()
        self.first, self.last = self.positions == 0, self.positions == self.lengths - 1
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

    def word_features(self) -> Named:
        words, _, endings, last_letters, letters, lengths = self.sentences
        classes, class_before, class_after = self.classes, self.class_before, self.class_after
        before, after, follows = self.before, self.after, self.follows
        total, count, class_count = len(words), _count(words), _count(classes)
        rarity = 1 / count
        frequency, size = _standard(np.log(count)), _standard(np.log(letters))
        openness = _standard(_mean_by(classes, rarity, 0, 0))
        position = (2 * self.positions + 1) / self.lengths - 1
        pmi_before, pmi_after = _pmi(class_before, classes), _pmi(classes, class_after)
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
            "words with this ending": np.log(np.bincount(endings, rarity)[endings]),
            "P(class | ending)": _count(endings, classes) / _count(endings),
            "P(last letter | class)": _count(last_letters, classes) / class_count,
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
            yield f"PMI of word and word {side}", _pmi(words, beside(words + 1), 0.5)
            yield f"PMI of word and class {side}", _pmi(words, neighbour)
            yield f"PMI of ending and ending {side}", _pmi(endings, beside(endings + 1))
            yield from means(f"same last letter {side}", last_letters + 1 == beside(last_letters + 1))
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
            "text size": np.log(total),
            "type-token ratio": rarity.mean(),
            "classes per word": (1 / _count(words, classes)).mean() / rarity.mean(),
            "frequency of first words": frequency[self.first].mean(),
            "frequency of last words": frequency[self.last].mean(),
            "openness of first words": openness[self.first].mean(),
            "openness of last words": openness[self.last].mean(),
        }
        yield from ((name, np.full(total, value)) for name, value in of_text.items())

    def class_pair_features(self) -> Floats:
        """As [earlier class, later class, feature]: their PMI at three distances, and in the other order."""
        earlier, later = self.sentences.pairs(FAR)
        distances = later - earlier
        adjacent, near, far = (
            self.class_pmi(self.classes[earlier[chosen]], self.classes[later[chosen]])[1:, 1:]
            for chosen in (distances == 1, (distances > 1) & (distances <= NEAR), distances > NEAR)
        )
        return np.stack([adjacent, adjacent.T, near, near.T, far, np.eye(len(far))], axis=-1, dtype=np.float32)


def _count(a: Indices, b: Indices | None = None) -> Indices:
    """For each entry, how many are the same."""
    group = a if b is None else dense_ranks(a * (b.max() + 1) + b)
    return np.bincount(group)[group]


def _mean_by(group: Indices, values: Values, usual: Values | float, weight: float) -> Values:
    """For each entry, the mean of its group, which also holds `weight` usual values."""
    return (np.bincount(group, values)[group] + weight * usual) / (_count(group) + weight)


def _pmi(a: Indices, b: Indices, pseudocount: float = 1) -> Values:
    """For each pair, among the other pairs."""
    return pmi(_count(a, b) - 1, _count(a) * _count(b) / len(a), pseudocount)


def _standard(values: Values) -> Values:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6))
