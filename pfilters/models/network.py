"""The one kind of network: named features in, dense layers with ReLU between them, scores out.

A feature is a statistic of the text at hand, never a letter or a word. Running a network needs only numpy.
pfilters/training runs the same code on JAX arrays, to differentiate it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pfilters.core.arrays import Floats, Indices
from pfilters.core.errors import InputError

Features = Mapping[str, ArrayLike]  # by name: one number for the whole text, or one for each letter or place

ROWS_AT_ONCE = 4096  # few enough to stay in the processor's cache


class Network(NamedTuple):
    features: tuple[str, ...]  # none if its inputs are the outputs of another network
    ranges: Floats | None  # four rows: each feature's lowest, highest and mean value in training, and its spread
    weights: Sequence[Floats]  # a matrix for each layer, with a row for each input and then the biases

    def columns(self, features: Features) -> list[NDArray[Any]]:
        """The features in the order of the inputs."""
        if missing := [name for name in self.features if name not in features]:
            raise InputError(f"the model needs the feature '{missing[0]}', which this version lacks; train it again")
        return [np.atleast_1d(features[name]) for name in self.features]

    def scaled(self, table: Floats) -> Floats:
        """Nothing is extrapolated beyond the range of training."""
        if self.ranges is None:
            return table
        low, high, mean, spread = self.ranges
        scaled: Floats = table.clip(low, high)
        scaled -= mean
        scaled /= spread
        return scaled

    def outputs(self, scaled: Floats) -> Floats:
        """The inputs are along the last axis, and so are the outputs."""
        values = scaled.reshape(-1, scaled.shape[-1])  # one multiplication, where numpy would make many
        for layer, weights in enumerate(self.weights):
            values = (relu(values) if layer else values) @ weights[:-1]
            values += weights[-1]
        return values.reshape(*scaled.shape[:-1], values.shape[-1])

    def log_odds(self, features: Features) -> Floats:
        """The features are broadcast together, and a last axis is added for the answers other than the default."""
        columns = self.columns(features)
        *outer, rows = np.broadcast_shapes(*{column.shape for column in columns})
        odds = []
        for start in range(0, rows or 1, ROWS_AT_ONCE):
            table = np.empty((len(columns), *outer, min(ROWS_AT_ONCE, rows - start)), np.float32)
            for number, column in enumerate(columns):
                table[number] = column[..., start : start + ROWS_AT_ONCE] if column.shape[-1] > ROWS_AT_ONCE else column
            odds.append(self.outputs(self.scaled(np.moveaxis(table, 0, -1))))
        return np.concatenate(odds, axis=-2)


def relu(values: Floats) -> Floats:
    rectified: Floats = values.clip(0, np.inf)  # three times as quick as np.maximum
    return rectified


def sigmoid(log_odds: Floats) -> Floats:
    probabilities: Floats = 0.5 + 0.5 * log_odds.__array_namespace__().tanh(log_odds / 2)
    return probabilities


def logit(probabilities: Floats) -> Floats:
    probabilities = probabilities.clip(1e-4, 1 - 1e-4)
    return np.asarray(np.log(probabilities / (1 - probabilities)))


def softmax(log_odds: Floats) -> Floats:
    """Along the last axis."""
    xp: Any = log_odds.__array_namespace__()
    odds = xp.exp((log_odds - log_odds.max(axis=-1, keepdims=True)).clip(-30, 1))  # denormal numbers are slow
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def rms_normalized(vectors: Floats) -> Floats:
    """Each vector, along the last axis, scaled to a root mean square of about 1."""
    xp: Any = vectors.__array_namespace__()
    squares = xp.einsum("...i,...i->...", vectors, vectors) / vectors.shape[-1]
    scaled: Floats = vectors / xp.sqrt(squares + 1e-3)[..., None]
    return scaled


def softmax_with_default(log_odds: Floats) -> Floats:
    """The probability of each answer, along the last axis. The default answer has what is left."""
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce(log_odds, axis=-1, initial=0, keepdims=True)))


def group_count(groups: Indices) -> int:
    """JAX must know a shape before it knows the values, so there the groups stay below the length of the last axis."""
    return int(groups.max(initial=-1)) + 1 if isinstance(groups, np.ndarray) else groups.shape[-1]


def sums_by(groups: Indices, values: Floats, size: int | None = None) -> Floats:
    """For each group, the sum of its rows."""
    size, width = size or group_count(groups), values.shape[1]
    if not isinstance(values, np.ndarray):  # JAX changes no array in place
        return values.__array_namespace__().zeros((size, width), np.float32).at[groups].add(values)
    sums = np.zeros((width, size), np.float32)
    for row, column in zip(sums, values.T, strict=True):
        np.add.at(row, groups, column)
    return sums.T.copy()
