"""Train the model of syllable-grid: python -m pfilters.training.grid FILE

It sees only languages written in letters, respelled in invented syllabaries. A tenth are kept for development.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from numpy.typing import ArrayLike

from pfilters.core.arrays import Floats
from pfilters.models.model_file import Model
from pfilters.models.network import Features, Network
from pfilters.syllables.clustering import cluster, placement_features
from pfilters.syllables.features import count_signs
from pfilters.syllables.grid import FEWEST_SIGNS, LACKING, lacking_features, presence_features
from pfilters.syllables.model import POOLED, PairModel, grid_features, pin_features, pinned
from pfilters.syllables.sample import Sample
from pfilters.training.fitting import fit_features, random_weights, ranges_of
from pfilters.training.grid_examples import gridless, shuffled, some_size, source_names, syllabic
from pfilters.training.languages import language_of

SEED = 0
DATA = "word lists, pronunciations, Bibles and treebanks, respelled in invented syllabaries"

SIZES = 32, 44, 56, 68, 84, 108, 140  # an example keeps so many signs, since each size is compiled anew
STATE, HIDDEN = 32, 64
ROUNDS_PER_STEP = 3
STEPS = 24_000
LEARNING_RATE = 0.0025
JUDGED_TEXTS = 1600  # from which the confidences are learned
PENALTY = 5e-4


class Lesson(NamedTuple):
    """What one step of training needs."""

    shares: Floats
    partners: Floats
    pins: Floats
    truth: Floats
    weights: Floats  # of each pair in the loss


def lessons(sources: Sequence[str], rng: Random) -> Iterator[tuple[dict[str, Any], Lesson]]:
    while True:
        example = syllabic(rng.choice(sources), some_size(rng), rng, spaced=rng.random() > 0.06)
        counts = np.bincount(example.stream[example.stream >= 0])
        fitting = [size for size in SIZES if size <= np.count_nonzero(counts > 1)]
        if not fitting:
            continue
        size = fitting[-1]
        found = count_signs((shuffled(example, rng) if rng.random() < 0.02 else example).stream, size)
        truth = example.truth(size)
        share = rng.uniform(0, 0.6) if rng.random() < 0.1 else 0
        is_pinned = np.array([[rng.random() < share for _ in range(size)] for _ in range(2)])
        if rng.random() < 0.7:  # mostly, a sign's whole value is known
            is_pinned[1] = is_pinned[0]
        pins = (2 * truth - 1) * (is_pinned[..., None] & is_pinned[:, None])
        known = np.minimum(counts[:size] / 10, 1) ** 0.5
        weights = np.outer(known, known).astype(np.float32)
        yield found.features | pin_features(pins), Lesson(found.shares, found.partners, pins, truth, weights)


def untrained(sample: Sequence[tuple[Mapping[str, Any], Lesson]], rng: np.random.Generator) -> PairModel:
    features, lesson = sample[0]
    table = np.concatenate(
        [np.stack(np.broadcast_arrays(*one.values()), -1).reshape(-1, len(features))[::7] for one, _ in sample]
    )
    inputs = STATE + 9 * POOLED + len(grid_features(lesson.truth, lesson.shares, lesson.partners))
    return PairModel(
        Network(tuple(features), ranges_of(table), random_weights([len(features), HIDDEN, STATE], rng)),
        Network((), None, random_weights([inputs, HIDDEN, STATE], rng)),
        Network((), None, random_weights([STATE, 2], rng, 0.1)),
    )


def learn_pairs(sources: Sequence[str]) -> PairModel:
    """Each step runs a few rounds, and the next may go on from their state, so the model learns to run many."""
    rng = Random(SEED)
    stream = lessons(sources, rng)
    model = untrained([next(stream) for _ in range(100)], np.random.default_rng(SEED))
    optimiser = optax.chain(
        optax.clip_by_global_norm(1),
        optax.contrib.muon(
            lambda step: LEARNING_RATE * jax.numpy.minimum(1, 1.5 * (1 - step / STEPS)), weight_decay=0.01
        ),
    )

    def with_weights(weights: Any) -> PairModel:
        return PairModel(*(network._replace(weights=own) for network, own in zip(model, weights, strict=True)))

    def loss(weights: Any, table: Any, state: Any, is_new: Any, lesson: Lesson) -> Any:
        model, total = with_weights(weights), 0
        start = model.start.outputs(table)
        state = jax.numpy.where(is_new, start, state)
        for number in range(ROUNDS_PER_STEP + 1):
            if number:
                shared = jax.lax.stop_gradient(pinned(model.probabilities(state), lesson.pins))
                state = model.revised(state, start, shared, lesson.shares, lesson.partners)
            errors = optax.sigmoid_binary_cross_entropy(model.log_odds(state), lesson.truth)
            total += (number + 0.5) * (errors * lesson.weights).sum() / lesson.weights.sum()
        return total / 8, state

    gradient = jax.jit(jax.grad(loss, has_aux=True))

    @jax.jit
    def descend(weights: Any, moments: Any, slope: Any) -> Any:
        updates, moments = optimiser.update(slope, moments, weights)
        return optax.apply_updates(weights, updates), moments

    weights = [network.weights for network in model]
    moments, step = optimiser.init(weights), 0
    while step < STEPS:
        features, lesson = next(stream)
        table = model.table(features)
        state = np.zeros((*table.shape[:2], STATE), np.float32)
        for number in range(min(rng.choice([1, 2, 2, 3]), STEPS - step)):
            slope, state = gradient(weights, table, state, number == 0, lesson)
            weights, moments = descend(weights, moments, slope)
            step += 1
    return with_weights(jax.tree.map(np.asarray, weights))


def learn_confidences(sources: Sequence[str], model: PairModel) -> dict[str, Network]:
    """Whether a text has a grid, a sign lacks a part, and a sign belongs with half or more of its mates."""
    rng = Random(SEED + 1)
    examples: dict[str, list[tuple[Features, ArrayLike]]] = defaultdict(list)
    for has_grid in [False, True] * (JUDGED_TEXTS // 2):
        name, size = rng.choice(sources), round(some_size(rng) * rng.choice([0.3, 1]))
        example = syllabic(name, size, rng, rng.random() > 0.06) if has_grid else gridless(name, size, rng)
        sample = Sample.of(example.stream)
        if (size := len(sample.counts)) < FEWEST_SIGNS:
            continue
        counts = count_signs(sample.stream, size)
        state = model.judge(counts, np.zeros((2, size, size), np.float32))
        examples["presence"].append((presence_features(sample, counts, state), [has_grid]))
        if not has_grid:
            continue
        shared, truth = model.probabilities(state), example.truth(size)
        for side, lacking in enumerate(LACKING):
            examples[lacking].append((lacking_features(counts, shared[side]), truth[side].diagonal()))
            groups = cluster(shared[side], np.full(size, -1))
            mates = np.equal.outer(groups, groups) & ~np.eye(size, dtype=bool)
            is_right = np.where(mates.any(axis=1), 2 * (truth[side] * mates).sum(axis=1) >= mates.sum(axis=1), np.nan)
            examples["placement"].append((placement_features(shared[side], groups, sample.counts), is_right))
    return {
        name: fit_features([x for x, _ in pairs], np.concatenate([y for _, y in pairs]), [16], 4000, PENALTY, SEED)
        for name, pairs in examples.items()
    }


def train() -> Model:
    sources = source_names(development=False)
    pairs = learn_pairs(sources)
    networks = pairs._asdict() | learn_confidences(sources, pairs)
    return Model("grid", networks, DATA, sorted(set(map(language_of, sources))), SEED)


if __name__ == "__main__":
    train().save(Path(sys.argv[1]))
