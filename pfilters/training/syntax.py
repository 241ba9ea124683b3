"""Train the model of deptree: python -m pfilters.training.syntax FOLDER [LEFT_OUT...]

Writes FOLDER/all.npz, from every treebank, and for each one named a FOLDER/NAME.npz without its language.
"""

import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import jax
import numpy as np
import optax

from pfilters.core.arrays import Floats, Indices
from pfilters.core.text import Text
from pfilters.models.model_file import Model
from pfilters.models.network import Network
from pfilters.syntax.classes import usual_number, word_classes
from pfilters.syntax.features import feature_names, gather_features
from pfilters.syntax.model import Scorer
from pfilters.syntax.projective import Parts, marginals
from pfilters.syntax.sentences import Sentences
from pfilters.training import corpora
from pfilters.training.fitting import adam, random_weights, ranges_of
from pfilters.training.invented_grammars import relative
from pfilters.training.languages import language_of
from pfilters.training.sources import SOURCES

Example = tuple[Floats, Floats, Indices]  # a sentence's word features, pair features and heads

SEED = 0
DATA = "Universal Dependencies treebanks, and copies of them with other word orders, endings and classes"
TREEBANKS = sorted(
    name for name, source in SOURCES.items() if source.format == "conllu" and "training" not in source.roles
)

TEXT_SIZES = (1000, 1000, 1000, 1000, 1000, 700, 700, 500, 500, 300, 300, 150, 150, 60, 20)  # in sentences
SENTENCES_PER_TEXT = 160  # that become examples; the features come from all
LENGTHS = range(2, 33)

SCORERS = 2
WORD_UNITS, CONTEXT_UNITS, PAIR_UNITS = 20, 28, 28
STEPS = 4000
WORDS_PER_STEP = 500
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.3
DROPOUT = 0.25


def examples(name: str) -> dict[int, list[Example]]:
    """By length: sentences from a treebank and its relatives, with gold and induced classes."""
    random, treebank = Random(name), corpora.trees(name)
    word, pair = (Network(features, None, []) for features in feature_names())
    found: dict[int, list[Example]] = defaultdict(list)
    for number, size in enumerate(2 * TEXT_SIZES):
        sentences = random.sample(treebank, min(size, len(treebank)))
        if number % len(TEXT_SIZES):
            sentences = relative(sentences, random)
        text = Text.from_rows([token.word for token in sentence] for sentence in sentences)
        if number < len(TEXT_SIZES):
            classes: Iterable[Hashable] = [token.tag for sentence in sentences for token in sentence]
        else:
            how_many = usual_number(sum(map(len, sentences))) * random.choice([0.5, 0.75, 1, 1, 1, 1.5])
            classes = word_classes(text, round(how_many), seed=number).of_tokens
        heads = np.array([(token.head or own) - 1 for sentence in sentences for own, token in enumerate(sentence, 1)])
        wanted = sum(map(len, sentences[:SENTENCES_PER_TEXT]))
        for places, words, pairs in gather_features(Sentences.of(text, classes), word, pair):
            if (length := places.shape[1]) in LENGTHS:
                kept = places[:, 0] < wanted
                found[length] += zip(words[kept], pairs[kept], heads[places[kept]], strict=True)
    return found


def untrained(sample: Sequence[Example], rng: np.random.Generator) -> Scorer:
    word_features, pair_features = feature_names()
    ranges = ranges_of(np.concatenate([words.reshape(-1, len(word_features)) for words, _, _ in sample]))

    def layer(inputs: int, outputs: int, features: tuple[str, ...] = (), ranges: Floats | None = None) -> Network:
        return Network(features, ranges, random_weights([inputs, outputs], rng, 0.7))

    return Scorer(
        word=layer(len(word_features), WORD_UNITS, word_features, ranges),
        context=layer(3 * WORD_UNITS, CONTEXT_UNITS),
        head=layer(CONTEXT_UNITS, PAIR_UNITS),
        dependent=layer(CONTEXT_UNITS, PAIR_UNITS),
        pair=layer(len(pair_features), PAIR_UNITS, pair_features),
        arc=layer(PAIR_UNITS, 1),
        role=layer(CONTEXT_UNITS, 2),
    )


def errors(scores: Parts, heads: Indices) -> Parts:
    """Each part's marginal probability less its count in the gold tree: the gradient of the loss at its score."""
    gold, expected = heads[:, None, :] == np.arange(heads.shape[1])[:, None], marginals(scores)
    sides = np.stack([np.tril(gold, -1).any(axis=2), np.triu(gold, 1).any(axis=2)], axis=-1)
    return Parts(expected.arcs - gold, expected.sides - sides)


def train(treebanks: Sequence[Mapping[int, list[Example]]], seed: int, steps: int = STEPS) -> Scorer:
    """Make the gold trees likely among all projective trees."""
    rng = np.random.default_rng(seed)
    pools = [pool for length in LENGTHS if (pool := [example for t in treebanks for example in t[length]])]
    sizes = np.array([len(pool) * len(pool[0][2]) for pool in pools])
    scorer = untrained([example for pool in pools for example in pool[::20]], rng)
    optimiser = adam(steps, LEARNING_RATE, WEIGHT_DECAY)

    def with_weights(weights: Any) -> Scorer:
        return Scorer(*(network._replace(weights=own) for network, own in zip(scorer, weights, strict=True)))

    @jax.jit
    def update(weights: Any, moments: Any, words: Any, pairs: Any, gradient: Parts) -> tuple[Any, Any]:
        _, backward = jax.vjp(lambda weights: with_weights(weights).scores(words, pairs), weights)
        updates, moments = optimiser.update(backward(gradient)[0], moments, weights)
        return optax.apply_updates(weights, updates), moments

    weights = [network.weights for network in scorer]
    moments = optimiser.init(weights)
    for _ in range(steps):
        pool = pools[rng.choice(len(pools), p=sizes / sizes.sum())]
        batch = [pool[n] for n in rng.integers(len(pool), size=WORDS_PER_STEP // len(pool[0][2]))]
        words, pairs, heads = map(np.stack, zip(*batch, strict=True))
        kept = rng.random((len(words), 1, 1, words.shape[-1])) > DROPOUT
        words = scorer.word.scaled(words) * (kept / np.float32(1 - DROPOUT))
        gradient = errors(with_weights(weights).scores(words, pairs), heads)
        weights, moments = update(weights, moments, words, pairs, gradient)
        weights = jax.tree.map(np.asarray, weights)
    return with_weights(weights)


def main(folder: str, *left_out: str) -> None:
    treebanks = {name: examples(name) for name in TREEBANKS}
    for name in ["all", *left_out]:
        seen = [other for other in TREEBANKS if language_of(other) != language_of(name)]
        scorers = [train([treebanks[other] for other in seen], SEED + number) for number in range(SCORERS)]
        networks = {f"{part} {n}": one for n, scorer in enumerate(scorers) for part, one in scorer._asdict().items()}
        Model("syntax", networks, DATA, sorted(set(map(language_of, seen))), SEED).save(Path(folder, f"{name}.npz"))


if __name__ == "__main__":
    main(*sys.argv[1:])
