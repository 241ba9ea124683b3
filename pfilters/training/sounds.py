"""Train the model of `sound-values`: python -m pfilters.training.sounds FILE"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from pfilters.core.arrays import Flags, Floats
from pfilters.core.text import Text
from pfilters.letters.sounds.features import examine
from pfilters.letters.sounds.inventory import IN_MANNER, NAMES
from pfilters.letters.sounds.network import DIRECTED, ROUNDS, Letters, log_odds_by_round
from pfilters.letters.vowels import find_vowels
from pfilters.models.model_file import Model
from pfilters.models.network import Network, softmax
from pfilters.training import corpora, respelling
from pfilters.training.excerpts import excerpt
from pfilters.training.fitting import adam, random_weights, ranges_of
from pfilters.training.gold_sounds import as_phonemes, gold_sounds
from pfilters.training.languages import frozen_languages, language_of
from pfilters.training.sound_changes import changed
from pfilters.training.sources import SOURCES, names

SEED = 0
DATA = "word lists, declarations and WikiPron's pronunciations, as they are and after random sound changes"
WORDS = [(40, 600), (600, 2500), (600, 2500), (2000, 8000), (2000, 8000)]
EXCERPTS = {"wordlist": 15, "udhr": 25, "wikipron": 65}  # of each source; phonemes are scarce, and closest to the aim
LETTERS = 36  # the commonest of a text
STATE, HIDDEN, GROUPS, HEADS, PAIR_HIDDEN = 64, 96, 20, 16, 24  # widths
MEMBERS, STEPS, BATCH = 4, 6000, 16
LEARNING_RATE, WEIGHT_DECAY, NOISE, DROPOUT = 0.004, 0.1, 0.3, 0.15
FIXING = 0.2  # the share of texts in which some letters are fixed
EARLY_ROUNDS = 0.3  # their weight in the loss
MANNER_WEIGHT = 0.7  # in the loss, so that a near miss costs less than a wild one
COMMON = 0.01  # rarer letters weigh less


class Examples(NamedTuple):
    features: tuple[str, ...]
    habits: Floats
    pairs: Floats
    p_vowel: Floats
    shares: Floats
    gold: Flags  # for each letter, the sounds that count as right


def training_names() -> list[str]:
    frozen = frozen_languages("letters", "phones")
    every = [*corpora.word_lists(), *names("letters"), *names("phones")]
    return [name for name in every if language_of(name) not in frozen]


def samples(name: str, effort: float) -> Iterator[Text]:
    rng, kind = Random(f"{name} {SEED}"), SOURCES[name].format if name in SOURCES else "wordlist"
    for number in range(round(effort * EXCERPTS[kind])):
        drawn = excerpt(name, WORDS[number % len(WORDS)], rng)
        words, chance = changed(as_phonemes(drawn) if kind == "wikipron" else drawn, rng), rng.random()
        if chance < 0.22:
            words = respelling.unspaced(words, rng) if chance < 0.07 else list(dict.fromkeys(words))
        yield corpora.coded(words)


def examples_of(texts: Iterator[Text]) -> Examples:
    rows = []
    for text in texts:
        evidence = examine(text, find_vowels(text, glyphs=False), LETTERS)
        padding = 0, LETTERS - len(evidence.p_vowel)
        gold = [[sound in gold_sounds(letter) for sound in NAMES] for letter in text.letters[:LETTERS]]
        rows.append(
            (
                np.pad(np.column_stack(list(evidence.habits.values())), (padding, (0, 0))).astype(np.float16),
                np.pad(evidence.pairs, ((0, 0), padding, padding)).astype(np.float16),
                *(np.pad(values, padding).astype(np.float32) for values in (evidence.p_vowel, evidence.shares)),
                np.pad(gold, (padding, (0, 0))),
            )
        )
    return Examples(tuple(evidence.habits), *map(np.array, zip(*rows, strict=True)))


def _untrained(examples: Examples, rng: np.random.Generator) -> dict[str, Network]:
    relations, sounds = examples.pairs.shape[1] + DIRECTED, len(NAMES)
    sizes = {
        "start": [len(examples.features), HIDDEN, STATE],
        "fixed": [sounds, STATE],
        "pair": [2 * relations + 3, PAIR_HIDDEN, HEADS],
        "groups": [STATE, GROUPS],
        "message": [STATE, 2 * STATE],
        "revision": [3 * STATE + 4 * sounds + relations * GROUPS, HIDDEN, STATE],
        "answer": [STATE, sounds],
    }
    parts = {name: Network((), None, random_weights(widths, rng, 0.85)) for name, widths in sizes.items()}
    ranges = ranges_of(examples.habits[examples.shares > 0])
    return parts | {"start": parts["start"]._replace(features=examples.features, ranges=ranges)}


def learn(examples: Examples, steps: int, seed: int) -> dict[str, Network]:
    rng, optimiser = np.random.default_rng(seed), adam(steps, LEARNING_RATE, WEIGHT_DECAY)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optimiser)
    parts = _untrained(examples, rng)
    round_weights = np.array([EARLY_ROUNDS] * ROUNDS + [1])

    def with_weights(weights: Any) -> dict[str, Network]:
        return {name: part._replace(weights=weights[name]) for name, part in parts.items()}

    def loss(weights: Any, letters: Letters, gold: Any, key: Any) -> Any:
        def dropout(inputs: Any, number: int) -> Any:
            kept = jax.random.bernoulli(jax.random.fold_in(key, number), 1 - DROPOUT, (BATCH, 1, inputs.shape[-1]))
            return inputs * kept / (1 - DROPOUT)

        noise = NOISE * 3**0.5 * jax.random.uniform(key, letters.habits.shape, minval=-1)
        habits: Any = parts["start"].scaled(letters.habits) + noise
        log_odds: Any = jnp.stack(log_odds_by_round(with_weights(weights), letters._replace(habits=habits), dropout))
        # A letter such as c is right with any of its sounds.
        errors = -jnp.log((softmax(log_odds) * gold).sum(axis=-1) + 1e-7)
        of_right_manner = gold @ IN_MANNER @ IN_MANNER.T > 0
        errors -= MANNER_WEIGHT * jnp.log((softmax(log_odds) * of_right_manner).sum(axis=-1) + 1e-7)
        counted = gold.any(axis=-1) * (1 - letters.fixed.sum(axis=-1)) * jnp.sqrt(letters.shares / COMMON).clip(max=1)
        return round_weights @ (errors * counted).sum(axis=(1, 2)) / counted.sum()

    @jax.jit
    def step(weights: Any, moments: Any, number: Any, letters: Letters, gold: Any) -> Any:
        gradient = jax.grad(loss)(weights, letters, gold, jax.random.fold_in(jax.random.key(seed), number))
        updates, moments = optimiser.update(gradient, moments, weights)
        return optax.apply_updates(weights, updates), moments

    weights = {name: list(part.weights) for name, part in parts.items()}
    moments = optimiser.init(weights)
    for number in range(steps):
        batch = rng.integers(len(examples.gold), size=BATCH)
        gold = examples.gold[batch]
        share = (rng.random((BATCH, 1)) < FIXING) * rng.uniform(0, 0.7, (BATCH, 1))
        fixed = gold & ((rng.random(gold.shape[:2]) < share) & (gold.sum(axis=-1) == 1))[..., None]
        arrays = *(array[batch] for array in examples[1:-1]), fixed
        weights, moments = step(weights, moments, number, Letters(*(np.asarray(x, np.float32) for x in arrays)), gold)
    return with_weights(jax.tree.map(np.asarray, weights))


def train(chosen: Sequence[str], members: int = MEMBERS, effort: float = 1) -> Model:
    """`effort` scales the number of excerpts and of steps."""
    examples = examples_of(text for name in chosen for text in samples(name, effort))
    networks = {
        f"{name} {member}": part
        for member in range(members)
        for name, part in learn(examples, round(effort * STEPS), SEED + member).items()
    }
    return Model("sounds", networks, DATA, sorted(set(map(language_of, chosen))), SEED)


if __name__ == "__main__":
    train(training_names()).save(Path(sys.argv[1]))
