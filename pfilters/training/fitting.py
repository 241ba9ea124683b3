"""Training networks. JAX finds the gradients, and Optax follows them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import ArrayLike

from pfilters.core.arrays import Floats, Integers
from pfilters.models.network import Features, Network

BATCH = 512
LEARNING_RATE = 0.008
WARM_UP = 30  # steps


def adam(steps: int, rate: float = LEARNING_RATE, decay: float = 0) -> Any:
    """Adam with weight decay (Loshchilov & Hutter 2019). The rate rises for a few steps and then falls to 0."""
    return optax.adamw(
        lambda step: rate * jnp.minimum((step + 1) / WARM_UP, 1 - step / steps), b2=0.99, weight_decay=decay
    )


def random_weights(sizes: Sequence[int], rng: np.random.Generator, scale: float = 1) -> list[Floats]:
    """For layers of these widths, the inputs first."""
    return [rng.normal(0, scale * inputs**-0.5, (inputs + 1, n)).astype(np.float32) for inputs, n in pairwise(sizes)]


def ranges_of(table: Floats) -> Floats:
    sample = table[:: len(table) // 200_000 + 1].astype(np.float32)
    low, high = np.quantile(sample, [0.001, 0.999], axis=0)
    sample = sample.clip(low, high)
    return np.array([low, high, sample.mean(axis=0), sample.std(axis=0) + 1e-3], np.float32)


def fit(
    features: Iterable[str],
    table: Floats,
    answers: Integers,
    units: Sequence[int],
    steps: int,
    penalty: float,
    seed: int,
    noise: ArrayLike = 0,
    start: Network | None = None,
) -> Network:
    """The network, with hidden layers of so many `units`, that makes the answers likeliest. Answer 0 is the default.

    `table` has a column for each feature. `penalty` is the weight of L2 regularisation, and `noise` is added to the
    features, in standard deviations.
    """
    sizes = [table.shape[1], *units, int(answers.max())]
    weights = start.weights if start else random_weights(sizes, np.random.default_rng(seed))
    network, optimiser = Network(tuple(features), ranges_of(table), weights), adam(steps)

    def loss(weights: Any, table: Any, answers: Any, key: Any) -> Any:
        batch_key, noise_key = jax.random.split(key)
        batch = jax.random.randint(batch_key, (BATCH,), 0, len(table))
        scaled: Any = network.scaled(table[batch].astype(np.float32))
        if np.any(noise):
            scaled += np.asarray(noise) * jax.random.normal(noise_key, scaled.shape)
        log_odds = jnp.pad(network._replace(weights=weights).outputs(scaled), ((0, 0), (1, 0)))
        errors = optax.softmax_cross_entropy_with_integer_labels(log_odds, answers[batch])
        return errors.mean() + penalty / 2 * sum((layer[:-1] ** 2).sum() for layer in weights)

    @jax.jit
    def descend(weights: Any, table: Any, answers: Any) -> Any:
        def step(state: Any, key: Any) -> tuple[Any, None]:
            weights, moments = state
            updates, moments = optimiser.update(jax.grad(loss)(weights, table, answers, key), moments, weights)
            return (optax.apply_updates(weights, updates), moments), None

        keys = jax.random.split(jax.random.key(seed), steps)
        return jax.lax.scan(step, (weights, optimiser.init(weights)), keys)[0][0]

    return network._replace(weights=[np.asarray(layer) for layer in descend(list(weights), table, answers)])


def fit_features(
    examples: Sequence[Features],
    answers: ArrayLike,
    units: Sequence[int],
    steps: int,
    penalty: float,
    seed: int,
    noise: float = 0,
) -> Network:
    """The same from named features. An example may hold several rows, and a row whose answer is NaN is left out."""
    tables = (np.stack(np.broadcast_arrays(*one.values()), axis=-1, dtype=np.float32) for one in examples)
    table = np.concatenate([rows.reshape(-1, rows.shape[-1]) for rows in tables])
    labels = np.asarray(answers, float)
    known = ~np.isnan(labels)
    return fit(examples[0], table[known], labels[known].astype(np.int32), units, steps, penalty, seed, noise)
