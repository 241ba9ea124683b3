"""Word classes from the text alone.

The classes are those under which a model of class bigrams finds the text likeliest (the exchange algorithm
of Kneser & Ney 1993). As in Clark (2003), a class also has its typical spellings, which place the rare words.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP, Alphabet, Word
from pfilters.core.arrays import Floats, Indices, run_starts, starts_of
from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.wrapping import refuse_wrapped
from pfilters.syntax.order import WordOrder, word_order
from pfilters.syntax.sentences import distinct_words, numbered_spellings, with_edges

USUAL_CLASSES = 48
MOST_CLASSES = 500
TEMPERATURES = (*np.linspace(1.3, 0.6, 32), 0, 0)  # one for each pass over the vocabulary
GROUPS = 48  # of words that move at the same time
BIGRAM_PSEUDOCOUNT = 0.5  # added to the count of every two classes
SPELLING_PSEUDOCOUNT = 20  # of average spelling, added to every class
SPELLING_WEIGHT = 0.6  # the features of a spelling overlap, so each counts for less


@dataclass(frozen=True, repr=False, eq=False)
class WordClasses(Result):
    letters: Alphabet
    vocabulary: Vocabulary
    of_words: Indices  # the class of each distinct word, from 1 by falling share of the text

    @property
    def order(self) -> WordOrder:
        """How firm the text's word order is. Its `doubt` says why the classes may mean nothing."""
        return word_order(self.vocabulary.tokens, self.vocabulary.rows)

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
    """Words that move at the same time."""

    words: slice
    bigrams: PairCounts  # all that hold one of the words
    neighbours: PairCounts  # twice a word's number in the group, plus 1 if it comes second; and its neighbour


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
    number = min(number or usual_number(len(vocabulary.tokens)), len(vocabulary))
    classes = _exchange(vocabulary, _bigrams(vocabulary, text), number, np.random.default_rng(seed), progress)
    by_share = np.argsort(-np.bincount(classes, vocabulary.counts), kind="stable")
    return WordClasses(text.letters, vocabulary, np.argsort(by_share)[classes] + 1)


def _exchange(
    vocabulary: Vocabulary, bigrams: PairCounts, number: int, random: np.random.Generator, progress: Progress
) -> Indices:
    """Take each group of words out of the counts, and put each of its words back where it fits best."""
    size = len(vocabulary)
    groups, features = _groups(size, bigrams), _spelling_features(vocabulary.words)
    usual = (np.bincount(features.ravel())[features, None] / size * SPELLING_PSEUDOCOUNT).astype(np.float32)

    # The commonest words start in classes of their own. The sentence edge is one more word, and one more class.
    classes = np.append(np.minimum(np.arange(size), number - 1), number)
    class_bigrams = _class_bigrams(bigrams, classes)
    class_features = np.zeros((features.max() + 1, number), np.float32)
    members = np.zeros(number, np.float32)

    def count_spellings(words: slice, sign: int) -> None:
        cells = features[:, words] * number + classes[words]
        np.add.at(class_features.reshape(-1), cells.ravel(), np.float32(sign))
        np.add.at(members, classes[words], np.float32(sign))

    count_spellings(slice(size), +1)
    for done, temperature in enumerate(TEMPERATURES, 1):
        noise = -np.float32(temperature) * np.log(random.standard_exponential((size, number), np.float32) + 1e-30)
        for group in groups:
            class_bigrams -= _class_bigrams(group.bigrams, classes)
            count_spellings(group.words, -1)
            spelling = np.log((class_features.take(features[:, group.words], 0) + usual[:, group.words]).prod(axis=0))
            fit = SPELLING_WEIGHT * (spelling - len(features) * np.log(members + SPELLING_PSEUDOCOUNT))
            fit += np.log(members + 1) + _gain(len(fit), group.neighbours, classes, class_bigrams)
            chosen = (fit + noise[group.words]).argmax(axis=1)
            for bare in np.flatnonzero(members == 0) if not temperature else ():
                # A class may stand empty for a while. In the end it takes this group's word that loses least.
                losses = fit.max(axis=1) - fit[:, bare]
                spare = (members + np.bincount(chosen, minlength=number))[chosen] > 1
                if bare not in chosen and spare.any():
                    chosen[np.where(spare, losses, np.inf).argmin()] = bare
            classes[group.words] = chosen
            class_bigrams += _class_bigrams(group.bigrams, classes)
            count_spellings(group.words, +1)
        progress(done / len(TEMPERATURES))
    return classes[:-1]


def _bigrams(vocabulary: Vocabulary, text: Text) -> PairCounts:
    running = with_edges(vocabulary.tokens, vocabulary.rows)
    return bigrams(running, np.repeat(text.row_counts, np.bincount(vocabulary.rows) + 1))


def _groups(size: int, bigrams: PairCounts) -> list[_Group]:
    """The words are dealt out in turn, so that each group has few of the common ones, which affect each other most."""
    (first, first_group), (second, second_group) = (np.divmod(words, GROUPS) for words in bigrams[:2])
    groups, others = [], bigrams.first != bigrams.second
    for group in range(min(GROUPS, size)):
        opens = (first_group == group) & (bigrams.first < size)
        closes = (second_group == group) & (bigrams.second < size)
        after, before = opens & others, closes & others
        neighbours = PairCounts(
            np.append(2 * first[after], 2 * second[before] + 1),
            np.append(bigrams.second[after], bigrams.first[before]),
            np.append(bigrams.counts[after], bigrams.counts[before]),
        )
        groups.append(_Group(slice(group, size, GROUPS), bigrams.where(opens | closes), neighbours))
    return groups


def _spelling_features(words: list[Word]) -> Indices:
    """A row each for the words' last one, two and three letters, their first two, and their lengths."""
    parts = slice(-1, None), slice(-2, None), slice(-3, None), slice(2)
    features = [numbered_spellings(word[part] for word in words) for part in parts]
    features.append(numbered_spellings(word if GAP in word else (min(len(word), 8),) for word in words))
    return np.asarray(features + starts_of(np.max(features, axis=1) + 1)[:, None])


def _class_bigrams(pairs: PairCounts, classes: Indices) -> Floats:
    return PairCounts(classes[pairs.first], classes[pairs.second], pairs.counts).matrix(classes[-1] + 1)


def _gain(words: int, neighbours: PairCounts, classes: Indices, class_bigrams: Floats) -> Floats:
    """For each word and class, how the log likelihood of the class bigrams grows if the word joins."""
    width = len(class_bigrams)
    cells = neighbours.first * width + classes[neighbours.second]
    contexts = np.bincount(cells, neighbours.counts, words * 2 * width).reshape(words, -1).astype(np.float32)
    # A row for each class that might follow, and then for each that might come before.
    table = np.concatenate([class_bigrams.T, class_bigrams], dtype=np.float32)[:, :-1] + BIGRAM_PSEUDOCOUNT
    # Most contexts occur once with a word, and they all add the same.
    gains = (contexts == 1) @ _growth(table, 1)
    word, context = np.nonzero(contexts > 1)
    starts = run_starts(word)
    gains[word[starts]] += np.add.reduceat(_growth(table[context], contexts[word, context, None]), starts)
    return np.asarray(gains - 2 * _growth(table.sum(axis=0) / 2, contexts.sum(axis=1, keepdims=True) / 2))


def _growth(counts: Floats, added: Floats | int) -> Floats:
    """How n log n grows."""
    return np.asarray(added * np.log(counts + added) + counts * np.log1p(added / counts))
