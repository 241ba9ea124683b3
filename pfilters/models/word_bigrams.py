"""A word bigram model of the known language, which judges the keys that the letter model proposes.

Hauer, Hayward & Kondrak (2014) showed that words settle what letters cannot in short ciphers.
"""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.arrays import Indices, Integers
from pfilters.models.letter_ngrams import LetterModel, Scores
from pfilters.models.smoothing import Discounting
from pfilters.stats.pairs import bigrams
from pfilters.stats.sampling import places_in_words, word_starts

Hashes = NDArray[np.uint64]

SMOOTHING = Discounting(discount=0.85, novelty=0.5)
SPELLING_ORDER = 5
CUT_SHORT = 0.1  # the probability that the text breaks off within its last word
LONGEST_WORD = 14  # that is looked for in a text without spaces
UNLISTED_LETTER = -0.4  # in a text without spaces, the extra cost of a letter outside the known words
_MULTIPLIERS = np.random.default_rng(0).integers(1 << 63, size=64, dtype=np.uint64) | np.uint64(1)


def hash_words(symbols: Integers, stream: Codes) -> Hashes:
    """A number for each word of the stream, as each row of symbols spells it."""
    multipliers = _MULTIPLIERS[places_in_words(stream) % len(_MULTIPLIERS)] * (stream != SPACE)
    return np.add.reduceat((symbols + 1).astype(np.uint64) * multipliers, word_starts(stream), axis=-1)


def _each_word_once(stream: Codes, words: Indices) -> Codes:
    first = np.full(words.max() + 1, len(words))
    np.minimum.at(first, words, np.arange(len(words)))
    return np.asarray(
        stream[np.repeat(first[words] == np.arange(len(words)), np.diff(word_starts(stream), append=len(stream)))]
    )


def _find(table: Integers, wanted: Integers) -> Indices:
    """Each item's place in a sorted table, or -1."""
    places = np.searchsorted(table, wanted).clip(max=len(table) - 1)
    return np.where(table[places] == wanted, places, -1)


class WordModel:
    """Words are numbered by their hashes. The last entry of each array, -1, is any unlisted word."""

    def __init__(self, stream: Codes, letters: int, weights: Integers | None = None) -> None:
        hashes = hash_words(stream, stream)
        self.hashes, counts = np.unique(hashes, return_counts=True)
        words = np.searchsorted(self.hashes, hashes)
        self.spelling = LetterModel(_each_word_once(stream, words), letters, SPELLING_ORDER)
        self.size = len(counts) + 1
        before, after, pair_counts = bigrams(words, None if weights is None else weights[word_starts(stream)])
        self.pairs = before * self.size + after
        followers = np.bincount(before, minlength=self.size)
        totals = np.bincount(before, pair_counts, self.size)
        self.after_word = np.append(SMOOTHING.kept(pair_counts, totals[before], followers[before]), 0)
        self.backoff = np.where(followers > 0, SMOOTHING.backoff(np.maximum(totals, 1), followers), 1)
        leaders = np.bincount(after, minlength=self.size)  # Kneser-Ney: how many words each one follows
        self.alone = np.maximum(leaders - SMOOTHING.discount, 0) / leaders.sum()
        self.unlisted = 1 - self.alone.sum()

    def _listed(self, before: Indices, words: Indices) -> Scores:
        pairs = np.where(words < 0, -1, before * self.size + words)
        with np.errstate(divide="ignore"):
            return np.asarray(
                np.log(self.after_word[_find(self.pairs, pairs)] + self.backoff[before] * self.alone[words])
            )

    def score_spaced(self, symbols: NDArray[np.int32], letter_scores: NDArray[np.float32], stream: Codes) -> Scores:
        """The log probability of each row of symbols. Unlisted words are spelled like listed ones."""
        words = _find(self.hashes, hash_words(symbols, stream))
        before = np.column_stack((np.full(len(words), -1), words[:, :-1]))
        starts = word_starts(stream)
        spelled = np.add.reduceat(self.spelling.score(symbols), starts, axis=1)
        scores = np.logaddexp(self._listed(before, words), np.log(self.backoff[before] * self.unlisted) + spelled)
        scores[:, -1] = np.logaddexp(scores[:, -1], np.log(CUT_SHORT) + letter_scores[:, starts[-1] : -1].sum(1))
        return np.asarray(scores.sum(1))

    def _words_ending(self, symbols: NDArray[np.int32]) -> NDArray[np.int32]:
        """By end, row and length: the word that ends there. Length 0 stands for a letter of an unlisted word."""
        rows, length = symbols.shape
        words = np.full((length + 1, rows, LONGEST_WORD + 1), -1, np.int32)
        hashes = np.zeros((length + 1, rows), np.uint64)
        values = (symbols.T + 1).astype(np.uint64)
        for place in range(min(LONGEST_WORD, length)):
            hashes = hashes[:-1] + values[place:] * _MULTIPLIERS[place]
            words[place + 1 :, :, place + 1] = _find(self.hashes, hashes)
        return words

    def divide(self, symbols: NDArray[np.int32], letter_scores: NDArray[np.float32]) -> list[int]:
        """Where the words start in the likeliest division of one row (Viterbi's algorithm)."""
        words = self._words_ending(symbols[None])[:, 0].astype(np.intp)
        best, back = np.full(words.shape, -np.inf), np.zeros(words.shape, np.intp)
        best[0, 0] = 0
        entering = np.log(self.unlisted / 2) * (np.arange(LONGEST_WORD + 1) > 0)
        for end in range(1, len(words)):
            sizes = np.flatnonzero(words[end] >= 0)
            unlisted = best[end - 1] + entering + letter_scores[end - 1] + UNLISTED_LETTER
            listed = best[end - sizes] + self._listed(words[end - sizes], words[end, sizes, None])
            paths, sizes = np.vstack((unlisted, listed)), np.append(0, sizes)
            best[end, sizes], back[end, sizes] = paths.max(1), paths.argmax(1)
        starts, end, size = [], len(symbols), int(best[-1].argmax())
        while end:
            before = int(back[end, size])
            end -= size or 1
            starts += [end] if size or before else []
            size = before
        return starts[::-1]

    def score_unspaced(self, symbols: NDArray[np.int32], letter_scores: NDArray[np.float32]) -> Scores:
        """The log probability of each row of symbols, summed over all ways to part it into words."""
        words, length = self._words_ending(symbols), symbols.shape[1]
        forward = np.full(words.shape, -np.inf)
        forward[0, :, 0] = 0
        for end in range(1, length + 1):
            previous = forward[end - 1]
            entered = np.logaddexp.reduce(previous[:, 1:], axis=1) + np.log(self.unlisted / 2)
            forward[end, :, 0] = np.logaddexp(previous[:, 0], entered) + letter_scores[:, end - 1] + UNLISTED_LETTER
            row, size = np.nonzero(words[end] >= 0)
            word, size_before = np.nonzero(forward[end - size, row] > -np.inf)
            row, size = row[word], size[word]
            before = (end - size, row, size_before)
            steps = self._listed(words[before].astype(np.intp), words[end, row, size])
            np.logaddexp.at(forward[end], (row, size), forward[before] + steps)
        return np.asarray(np.logaddexp.reduce(forward[-1], axis=1))
