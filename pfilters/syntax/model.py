"""The parser's model: small networks that turn the features into scores for the parts of a tree.

They see no word and no label, only the numbers of features.py. pfilters/training/syntax.py trains them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.models.model_file import Model
from pfilters.models.network import Network, relu
from pfilters.syntax.features import gather_features
from pfilters.syntax.projective import Parts
from pfilters.syntax.sentences import Sentences


class Scorer(NamedTuple):
    """The model is the mean of a few of these, trained from different seeds."""

    word: Network  # from a word's features
    context: Network  # from each word between its two neighbours
    head: Network
    dependent: Network
    pair: Network  # from a pair's features; it is added to the last two
    arc: Network
    role: Network  # two outputs: being the root, and having a dependent further on

    def scores(self, scaled_words: Floats, pair_features: Floats) -> Parts:
        xp, n = scaled_words.__array_namespace__(), scaled_words.shape[2]
        earlier, later = np.triu_indices(n, 1)
        words = relu(self.word.outputs(scaled_words))
        padded = xp.pad(words, ((0, 0), (0, 0), (1, 1), (0, 0)))
        contexts = relu(self.context.outputs(xp.concatenate([padded[:, :, :-2], words, padded[:, :, 2:]], axis=-1)))
        pairs = self.pair.outputs(pair_features)
        pairs += self.head.outputs(contexts).take(earlier, axis=2)
        pairs += self.dependent.outputs(contexts).take(later, axis=2)
        links, roles = self.arc.outputs(relu(pairs))[..., 0], self.role.outputs(contexts)
        written, mirrored = roles[:, 0], roles[:, 1, ::-1]
        # Arcs to the right come from the text as written, those to the left from its mirror, and then the roots.
        place = np.diag(2 * len(earlier) + np.arange(n))
        place[earlier, later], place[-1 - earlier, -1 - later] = np.arange(2 * len(earlier)).reshape(2, -1)
        arcs = xp.concatenate([links[:, 0], links[:, 1], written[..., 0] + mirrored[..., 0]], axis=1)
        return Parts(arcs.take(place, axis=1), xp.stack([mirrored[..., 1], written[..., 1]], axis=-1))


def scorers_of(model: Model) -> list[Scorer]:
    numbers = range(len(model.networks) // len(Scorer._fields))
    return [Scorer(*(model.networks[f"{part} {number}"] for part in Scorer._fields)) for number in numbers]


def model_scores(model: Model, sentences: Sentences) -> Iterator[tuple[Indices, Parts]]:
    """The places of the words in each batch of sentences, and the scores."""
    scorers = scorers_of(model)
    for places, words, pairs in gather_features(sentences, scorers[0].word, scorers[0].pair):
        scores = [scorer.scores(scorer.word.scaled(words), pairs) for scorer in scorers]
        yield places, Parts(*(np.mean(part, axis=0) for part in zip(*scores, strict=True)))
