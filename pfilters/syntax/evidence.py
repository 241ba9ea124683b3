"""The features of a text, laid out as the parser's network takes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.models.network import Network
from pfilters.syntax.features import WordStatistics
from pfilters.syntax.sentences import PADDING, Sentences

PAIR_FEATURES = 14


class Evidence(NamedTuple):
    """What a text shows about each running word, and about each two classes."""

    words: Floats  # [word, feature]
    class_pairs: Floats  # [earlier class, later class, feature]
    groups: Indices  # rows: the number of the word's sentence, class, spelling, ending and last letter

    @classmethod
    def of(cls, sentences: Sentences, network: Network) -> Evidence:
        statistics = WordStatistics(sentences)
        words = np.array(network.columns(dict(statistics.word_features())), np.float32).T.copy()
        rows = np.repeat(np.arange(len(sentences.lengths)), sentences.lengths)
        groups = rows, sentences.classes, sentences.words, sentences.endings, sentences.last_letters
        return cls(words, statistics.class_pair_features(), np.array(groups))

    def inputs(self, batches: Sequence[Indices], network: Network) -> Inputs:
        """For the words at these places, each batch as [row, word]."""
        places = np.concatenate([batch.ravel() for batch in batches])
        groups = np.where(places == PADDING, 0, self.groups[:, places] + 1)
        return Inputs(network.scaled(self.words[places]), groups, [self._pair_features(batch) for batch in batches])

    def _pair_features(self, places: Indices) -> Floats:
        """Six of the two classes, three of the distance on each side, and two of agreement."""
        _, classes, _, endings, last_letters = self.groups[:, places]
        offsets = np.arange(places.shape[1]) - np.arange(places.shape[1])[:, None]
        distances = [abs(offsets) == 1, abs(offsets) == 2, np.log(abs(offsets).clip(1))]
        features = np.empty((*places.shape, places.shape[1], PAIR_FEATURES), np.float32)
        cells = classes[:, :, None] * len(self.class_pairs) + classes[:, None, :]
        features[..., :6] = self.class_pairs.reshape(-1, 6).take(np.where(offsets > 0, cells, cells.mT), axis=0)
        features[..., 6:12] = np.stack([side * one for side in (offsets < 0, offsets > 0) for one in distances], -1)
        features[..., 12] = endings[:, :, None] == endings[:, None, :]
        features[..., 13] = last_letters[:, :, None] == last_letters[:, None, :]
        return features


class Inputs(NamedTuple):
    """The words of some batches, end to end. Padding is in group 0 of every kind."""

    words: Floats
    groups: Indices
    pairs: Sequence[Floats]  # for each batch: [row, dependent, head, feature]
