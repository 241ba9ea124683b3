"""Training networks. JAX finds the gradients, and Optax follows them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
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


def muon(steps: int, rate: float, decay: float) -> Any:
    """Momentum made orthogonal (Jordan et al. 2024), with which a deep network needs far fewer steps."""
    schedule = optax.linear_schedule(rate, 0, 2 * steps // 3, steps // 3)
    return optax.chain(optax.clip_by_global_norm(1), optax.contrib.muon(schedule, ns_steps=4, weight_decay=decay))


def random_weights(sizes: Sequence[int], rng: np.random.Generator, scale: float = 1) -> list[Floats]:
    """For layers of these widths, the inputs first."""
    return [rng.normal(0, scale * inputs**-0.5, (inputs + 1, n)).astype(np.float32) for inputs, n in pairwise(sizes)]


def ranges_of(table: Floats) -> Floats:
    sample = table[:: len(table) // 200_000 + 1].astype(np.float32)
    low, high = np.quantile(sample, [0.001, 0.999], axis=0)
    sample = sample.clip(low, high)
    return np.array([low, high, sample.mean(axis=0), sample.std(axis=0) + 1e-3], np.float32)


def dense(rng: np.random.Generator, *sizes: int, scale: float = 1) -> Network:
    """An untrained network whose inputs are the outputs of others. `scale` is that of its last layer."""
    *inner, last = random_weights(sizes, rng)
    return Network((), None, [*inner, scale * last])


def fit_together(
    networks: Mapping[str, Network], loss: Callable[..., Any], batches: Iterable[Any], optimiser: Any
) -> dict[str, Network]:
    """Train networks that feed each other, a step for each batch. `loss` takes the networks and a batch's members."""

    def with_weights(weights: Any) -> dict[str, Network]:
        return {name: network._replace(weights=weights[name]) for name, network in networks.items()}

    @jax.jit
    def update(weights: Any, moments: Any, batch: Any) -> tuple[Any, Any]:
        gradient = jax.grad(lambda weights: loss(with_weights(weights), *batch))(weights)
        updates, moments = optimiser.update(gradient, moments, weights)
        return optax.apply_updates(weights, updates), moments

    weights = {name: list(network.weights) for name, network in networks.items()}
    moments = optimiser.init(weights)
    for batch in batches:
        weights, moments = update(weights, moments, batch)
        jax.tree.leaves(weights)[0].block_until_ready()  # or waiting batches would fill the memory
    return with_weights(jax.tree.map(np.asarray, weights))


def fit(
    features: Iterable[str],
    table: Floats,
    answers: Integers,
    units: Sequence[int],
    steps: int,
    penalty: float,
    seed: int,
    noise: ArrayLike = 0,
) -> Network:
    """The network, with hidden layers of so many `units`, that makes the answers likeliest. Answer 0 is the default.

    `table` has a column for each feature. `penalty` is the weight of L2 regularisation, and `noise` is added to the
    features, in standard deviations.
    """
    sizes = [table.shape[1], *units, int(answers.max())]
    weights = random_weights(sizes, np.random.default_rng(seed))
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
