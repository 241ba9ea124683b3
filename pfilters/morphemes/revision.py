"""The default segmenter: estimate the probability of a cut at each place, then revise it a few times.

Each round gathers the features of features.py under the last estimate, and a small network weighs them. The networks
were trained on other languages and know no letter or word: all that they see is counted in the text at hand.
"""

from itertools import pairwise

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.core.result import Progress
from pfilters.core.words import WordList
from pfilters.models.model_file import Model
from pfilters.models.network import Features, Network, sigmoid
from pfilters.morphemes.features import LONGEST_UNIT, StringStatistics

FIRST_PROBABILITY = 0.25
LONGEST_PART = 250_000  # a longer text is taken in parts, which keeps time linear and the working memory flat
OVERLAP = 5 * LONGEST_UNIT


class Estimate:
    """The probability of a cut at each place of a word list."""

    def __init__(self, words: WordList) -> None:
        self.statistics = StringStatistics(words)
        self.fixed_features = self.statistics.fixed_features()
        self.probabilities: Floats = np.where(words.edges, 1, FIRST_PROBABILITY).astype(np.float32)

    def features(self) -> Features:
        return self.fixed_features | self.statistics.features_from_estimate(self.probabilities)

    def revise(self, network: Network) -> None:
        self.probabilities = sigmoid(network.log_odds(self.features())[self.statistics.originals, 0])
        self.probabilities[self.statistics.words.edges] = 1


def cut_probabilities(words: WordList, model: Model, progress: Progress) -> Floats:
    """For each place, the probability of a cut: 1 at the edges that the text has, and 0 beside a gap."""
    size = len(words.codes)
    parts = -(-size // LONGEST_PART)
    probabilities = np.ones(size + 1, np.float32)
    for part, (start, end) in enumerate(pairwise(size * n // parts for n in range(parts + 1))):
        margin = min(start, OVERLAP)
        estimate = Estimate(words.part(start - margin, min(end + OVERLAP, size)))
        for done, network in enumerate(model.networks.values(), 1):
            estimate.revise(network)
            progress((part + done / len(model.networks)) / parts)
        probabilities[start:end] = estimate.probabilities[margin : margin + end - start]
    probabilities[words.beside_gap() & ~words.edges] = 0
    return probabilities
