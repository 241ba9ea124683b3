"""Word classes from the text alone.

The classes are those under which a model of class bigrams finds the text likeliest (the exchange algorithm
of Kneser & Ney 1993). As in Clark (2003), a class also has its typical spellings, which place the rare words.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, Alphabet, Word
from pfilters.core.arrays import Counts, Floats, Indices
from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.wrapping import refuse_wrapped
from pfilters.syntax.sentences import distinct_words, numbered_spellings

USUAL_CLASSES = 48
MOST_CLASSES = 500
TEMPERATURES = (*np.linspace(1.3, 0.6, 45), 0, 0, 0)  # one for each pass over the vocabulary
GROUPS = 60  # words move together in groups that make up one part in so many of the text
BIGRAM_PSEUDOCOUNT = 0.3  # added to the count of every two classes
SPELLING_PSEUDOCOUNT = 50  # of average spelling, added to every class
SPELLING_WEIGHT = 0.6  # the features of a spelling overlap, so each counts for less


@dataclass(frozen=True, repr=False, eq=False)
class WordClasses(Result):
    letters: Alphabet
    vocabulary: Vocabulary
    of_words: Indices  # the class of each distinct word, from 1 by falling share of the text

    @property
    def of_tokens(self) -> Indices:
        """The class of each running word."""
        return self.of_words[self.vocabulary.tokens]

    def to_table(self) -> dict[str, Column]:
        words = np.array(self.vocabulary.spelled(self.letters), object)
        return {"sentence": self.vocabulary.rows + 1, "word": words[self.vocabulary.tokens], "class": self.of_tokens}

    def listing(self, top: int) -> dict[str, Column]:
        """A row for each class, with its commonest words."""
        names = np.unique(self.of_words)
        members = [self.vocabulary.take(self.of_words == name) for name in names]
        return {
            "class": names,
            "count": [int(words.counts.sum()) for words in members],
            "distinct": [len(words) for words in members],
            "words": [" ".join(words.take(slice(top)).spelled(self.letters)) for words in members],
        }


class _Group(NamedTuple):
    words: slice
    bigrams: PairCounts  # all that hold one of the words
    neighbours: tuple[PairCounts, PairCounts]  # a word of the group, from 0, and an outsider after it; or before it


def usual_number(running_words: int) -> int:
    """As many classes as leave about six bigrams for every two of them."""
    return min(USUAL_CLASSES, max(2, round(0.4 * running_words**0.5)))


def word_classes(
    text: Text, number: int | None = None, seed: int = 0, progress: Progress = no_progress, keep_rows: bool = False
) -> WordClasses:
    """Put each distinct word of a `Text`, whose rows are sentences, in one of `number` classes.

    The result's `of_tokens` has the class of each running word, from 1. Wrapped prose is refused, unless `keep_rows`.

    >>> text = pf.normalize(pf.sample(), rows="sentence", max_words=300)
    >>> sorted(set(pf.word_classes(text, 3).of_tokens.tolist()))
    [1, 2, 3]
    """
    check_whole("number", 1 if number is None else number, 1, MOST_CLASSES)
    check_whole("seed", seed, 0)
    if not keep_rows:
        refuse_wrapped(text)
    vocabulary = distinct_words(text)
    if len(vocabulary.tokens) == len(text.row_counts):
        raise InputError("no row has two words; classes need running text with spaces, which morphemes can put in")
    size = len(vocabulary)
    number = min(number or usual_number(len(vocabulary.tokens)), size)
    bigrams = _bigrams(vocabulary, text)
    groups = _groups(vocabulary.counts, bigrams, number)
    features = _spelling_features(vocabulary.words)
    usual = np.bincount(features.ravel())[features, None] / size * SPELLING_PSEUDOCOUNT

    # The commonest words start in classes of their own. The sentence edge is one more word, and one more class.
    classes = np.append(np.minimum(np.arange(size), number - 1), number)
    class_bigrams = _class_bigrams(bigrams, classes)
    class_features = np.zeros((features.max() + 1, number))
    np.add.at(class_features, (features, classes[:-1, None]), 1)
    members = np.bincount(classes[:-1], minlength=number)

    def count(group: _Group, sign: int) -> None:
        class_bigrams[:] += sign * _class_bigrams(group.bigrams, classes)
        np.add.at(class_features, (features[group.words], classes[group.words, None]), float(sign))
        np.add.at(members, classes[group.words], sign)

    random = np.random.default_rng(seed)
    for done, temperature in enumerate(TEMPERATURES, 1):
        for group in groups:
            count(group, -1)
            spelling = (class_features[features[group.words]] + usual[group.words]) / (members + SPELLING_PSEUDOCOUNT)
            fit = SPELLING_WEIGHT * np.log(spelling.prod(axis=1)) + np.log(members + 1)
            for neighbours, table in zip(group.neighbours, (class_bigrams, class_bigrams.T), strict=True):
                fit += _gain(len(fit), neighbours, classes, table[:-1] + BIGRAM_PSEUDOCOUNT)
            chosen = (fit + temperature * random.gumbel(size=fit.shape)).argmax(axis=1)
            for bare in np.flatnonzero(members == 0) if not temperature else ():
                # A class may stand empty for a while. In the end it takes this group's word that loses least.
                losses = fit.max(axis=1) - fit[:, bare]
                spare = (members + np.bincount(chosen, minlength=number))[chosen] > 1
                if bare not in chosen and spare.any():
                    chosen[np.where(spare, losses, np.inf).argmin()] = bare
            classes[group.words] = chosen
            count(group, +1)
        progress(done / len(TEMPERATURES))
    by_share = np.argsort(-np.bincount(classes[:-1], vocabulary.counts), kind="stable")
    return WordClasses(text.letters, vocabulary, np.argsort(by_share)[classes[:-1]] + 1)


def _bigrams(vocabulary: Vocabulary, text: Text) -> PairCounts:
    """The edge of a sentence is one more word."""
    tokens, rows = vocabulary.tokens, vocabulary.rows
    running = np.full(len(tokens) + rows[-1] + 2, len(vocabulary))
    running[np.arange(len(tokens)) + rows + 1] = tokens
    return bigrams(running, np.repeat(text.row_counts, np.bincount(rows) + 1))


def _groups(counts: Counts, bigrams: PairCounts, alone: int) -> list[_Group]:
    """Common words move one at a time, and rare ones, which hardly affect each other, many at a time."""
    stretches = (np.cumsum(counts) / counts.sum() * GROUPS).astype(int)
    starts = np.union1d(np.unique(stretches, return_index=True)[1], np.arange(alone))
    groups = []
    for start, stop in pairwise([*starts.tolist(), len(counts)]):
        opens, closes = ((start <= words) & (words < stop) for words in bigrams[:2])
        after, before = bigrams.where(opens & ~closes), bigrams.where(closes & ~opens)
        neighbours = (
            PairCounts(after.first - start, after.second, after.counts),
            PairCounts(before.second - start, before.first, before.counts),
        )
        groups.append(_Group(slice(start, stop), bigrams.where(opens | closes), neighbours))
    return groups


def _spelling_features(words: list[Word]) -> Indices:
    """For each word: its last one, two and three letters, its first two, and its length."""
    parts = slice(-1, None), slice(-2, None), slice(-3, None), slice(2)
    features = [numbered_spellings(word[part] for word in words) for part in parts]
    features.append(numbered_spellings(word if GAP in word else (min(len(word), 8),) for word in words))
    offsets = np.cumsum([0] + [feature.max() + 1 for feature in features[:-1]])
    return np.asarray(np.stack(features, axis=1) + offsets)


def _class_bigrams(pairs: PairCounts, classes: Indices) -> Floats:
    return PairCounts(classes[pairs.first], classes[pairs.second], pairs.counts).matrix(classes[-1] + 1)


def _gain(words: int, neighbours: PairCounts, classes: Indices, table: Floats) -> Floats:
    """For each word and class, how the log likelihood of `table[class, neighbour's class]` grows if it joins."""
    number, width = table.shape
    cells = neighbours.first * width + classes[neighbours.second]
    contexts = np.bincount(cells, neighbours.counts, words * width).reshape(words, width)
    word, context = np.nonzero(contexts)
    gains = _growth(table.T[context], contexts[word, context, None])
    summed = np.bincount((word[:, None] * number + np.arange(number)).ravel(), gains.ravel(), words * number)
    return summed.reshape(words, number) - _growth(table.sum(axis=1), contexts.sum(axis=1, keepdims=True))


def _growth(counts: Floats, added: NDArray[np.number]) -> Floats:
    """How n log n grows."""
    return np.asarray((counts + added) * np.log(counts + added) - counts * np.log(counts))
