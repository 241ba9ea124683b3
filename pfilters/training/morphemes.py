"""Train a model of `morphemes`: python -m pfilters.training.morphemes FILE word|morph

No language on which it is scored takes part. The model for morphs learns from the words that the shipped one finds.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import optax

from pfilters.core.arrays import Flags, Floats, starts_of
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.models.model_file import Model, by_round
from pfilters.models.network import Features, Network, logit, relu
from pfilters.morphemes import cuts, units
from pfilters.morphemes.segment import segment
from pfilters.morphemes.segmentation import FEWEST_LETTERS
from pfilters.morphemes.strings import StringStatistics
from pfilters.stats.copies import Spellings
from pfilters.training import segmented_texts
from pfilters.training.fitting import dense, fit_together, muon, ranges_of
from pfilters.training.invented_languages import Rows

SEED = 0
DATA = {
    "word": "declarations, Bibles, treebanks, glossed texts and word lists, and languages invented by a program",
    "morph": "languages invented by a program, and declarations in languages with few affixes",
}
NOISE = 0.6  # standard deviations, on features of the whole text, or a network would know each language by them
# For the first estimate, and for the units. Morphs are learned from invented languages, which more steps fit too well.
STEPS = {"word": (10_000, 5000), "morph": (2500, 600)}
LEARNING_RATE, WEIGHT_DECAY = 0.012, 0.01
PLACES_PER_TEXT = 4000  # a longer text counts for more than this, but not in proportion

PLACE_UNITS, CONTEXT_UNITS = 24, (32, 16)
WINDOW, WINDOWS_PER_STEP = 28, 48

UNITS, MESSAGE_UNITS, HIDDEN_UNITS, ROUNDS = 24, 8, 32, 4
CANDIDATES_PER_STEP = 12_000, 32_000, 80_000  # the least that holds the first text drawn


class Example(NamedTuple):
    words: WordList
    cuts: Flags  # the true ones


class UnitExample(NamedTuple):
    candidates: units.Candidates  # with their features in place of their vectors
    groups: units.Grouping
    answers: Flags


def example(rows: Rows, level: str) -> Example:
    """The distinct stretches and their true cuts: of the text without spaces or, for morphs, with the words found."""
    parts = [[sum(word, ()) for word in row] if level == "word" else [m for word in row for m in word] for row in rows]
    text = Text.from_rows([[letter for part in row for letter in part]] for row in parts)
    if level == "morph" and len(text.vocabulary.codes) >= FEWEST_LETTERS:
        text = segment(text).text
    words, places = text.vocabulary, text.vocabulary.places_of(text.vocabulary.tokens)
    starts = starts_of(np.array([len(part) for row in parts for part in row]))
    cut, seen = (np.bincount(some, minlength=len(words.edges)) for some in (places[starts], places))
    return Example(WordList(words.codes, words.lengths, words.counts), words.edges | (2 * cut > seen))


def table_of(features: Features) -> Floats:
    return np.array(np.broadcast_arrays(*features.values()), np.float16).T


def noise_of(features: Features) -> Floats:
    return np.array([NOISE * (np.ndim(values) == 0) for values in features.values()], np.float32)


def train_cuts(
    examples: Sequence[Example], features_of: Callable[[StringStatistics], Features], steps: int
) -> dict[str, Network]:
    """The two networks that judge a place by these features."""
    rng, tables, answers = np.random.default_rng(SEED), [], []
    for words, true_cuts in examples:
        statistics = StringStatistics(words)
        features, starts = features_of(statistics), np.arange(0, len(true_cuts) - WINDOW, WINDOW - 2 * cuts.REACH)
        drawn = rng.random(len(starts)) < (PLACES_PER_TEXT / 2 / len(true_cuts)) ** 0.6
        windows = starts[drawn, None] + np.arange(WINDOW)
        tables.append(table_of(features)[windows])
        answers.append(np.where(statistics.is_original & ~words.edges, true_cuts, np.int8(-1))[windows])
    table, answer, noise = np.concatenate(tables), np.concatenate(answers), noise_of(features)
    place = dense(rng, len(features), PLACE_UNITS)._replace(features=tuple(features), ranges=ranges_of(table[:, 0]))

    def loss(networks: Mapping[str, Network], windows: Any, offsets: Any, answer: Any) -> Any:
        hidden = networks["place"].outputs(place.scaled(windows.astype(np.float32)) + offsets)
        answer = answer[:, cuts.REACH : -cuts.REACH]
        errors = optax.sigmoid_binary_cross_entropy(cuts.in_context(networks["context"], hidden), answer)
        return (errors * (answer >= 0)).mean()

    batches = (
        (table[chosen], noise * rng.standard_normal((len(chosen), 1, len(noise)), np.float32), answer[chosen])
        for chosen in rng.integers(len(table), size=(steps, WINDOWS_PER_STEP))
    )
    networks = {"place": place, "context": dense(rng, (2 * cuts.REACH + 1) * PLACE_UNITS, *CONTEXT_UNITS, 1)}
    return fit_together(networks, loss, batches, muon(steps, LEARNING_RATE, WEIGHT_DECAY))


def train_first_estimate(examples: Sequence[Example], steps: int) -> dict[str, Network]:
    first = train_cuts(examples, cuts.string_features, steps)

    def all_features(statistics: StringStatistics) -> Features:
        features = cuts.string_features(statistics)
        return features | cuts.estimate_features(statistics, cuts.cut_probabilities(statistics, features, **first))

    rounds = first, train_cuts(examples, all_features, steps)
    return {f"{name} {number}": one for number, networks in enumerate(rounds) for name, one in networks.items()}


def unit_example(one: Example, networks: Mapping[str, Network]) -> tuple[UnitExample, Features]:
    statistics = StringStatistics(one.words)
    estimate = cuts.first_estimate(statistics, networks)
    starts, ends, probabilities = cuts.likely_units(estimate, units.LEAST_PROBABILITY)
    features = units.unit_features(statistics, estimate, starts, ends, probabilities)
    counted = statistics.is_original[starts].astype(np.float32)
    found = units.Candidates(starts, ends, counted, logit(probabilities), table_of(features))
    found = found.where(np.argsort(np.argsort(starts)) < CANDIDATES_PER_STEP[-1] - 100)
    so_far = np.cumsum(one.cuts)
    answers = one.cuts[found.starts] & one.cuts[found.ends] & (so_far[found.ends] - so_far[found.starts] == 1)
    groups = units.Grouping.of(found.starts, found.ends, Spellings(one.words.codes))
    return UnitExample(found, units.Grouping._make(array.astype(np.int32) for array in groups), answers), features


def unit_batches(sample: Sequence[UnitExample], first: Network, noise: Floats, steps: int) -> Iterator[tuple[Any, ...]]:
    """Whole texts, end to end, in arrays of a few sizes. What is left over is in a group of its own."""
    rng = np.random.default_rng(SEED)
    needs = [max(len(one.answers), one.groups.places.max() + 1) for one in sample]
    for drawn in rng.integers(len(sample), size=(steps, 20)):
        size = next((size for size in CANDIDATES_PER_STEP if size > needs[drawn[0]]), CANDIDATES_PER_STEP[-1])
        counted, log_odds, answers, weights = np.zeros((4, size), np.float32)
        features, groups, start = np.zeros((size, len(noise)), np.float32), np.full((7, size), size - 1), 0
        for number in drawn:
            if start + needs[number] < size:
                candidates, (places, strings, kin), right = sample[number]
                span = slice(start, start + len(right))
                features[span] = first.scaled(candidates.vectors.astype(np.float32))
                features[span] += noise * rng.standard_normal(len(noise), np.float32)
                counted[span], log_odds[span], answers[span] = candidates.counted, candidates.log_odds, right
                weights[span] = candidates.counted * min(1, PLACES_PER_TEXT / len(right)) ** 0.4 / PLACES_PER_TEXT
                groups[:2, span], groups[2, span] = places + start, strings + start
                groups[3:, start : start + kin.shape[1]] = kin + start
                start += needs[number]
        log_odds[start:] = -30
        candidates = units.Candidates(groups[0], groups[1], counted, log_odds, features)
        yield candidates, units.Grouping(groups[:2], groups[2], groups[3:]), answers, weights


def unit_loss(networks: Mapping[str, Network], candidates: Any, groups: Any, answers: Any, weights: Any) -> Any:
    candidates, errors = candidates._replace(vectors=relu(networks["candidates"].outputs(candidates.vectors))), []
    for own in by_round(networks, "judge"):
        candidates = units.revised(candidates, groups, own, at_once=len(answers))
        errors.append(optax.sigmoid_binary_cross_entropy(candidates.log_odds, answers) @ weights)
    return errors[-1] + 0.2 * sum(errors[:-1])


def train_units(examples: Sequence[Example], first_estimate: Mapping[str, Network], steps: int) -> dict[str, Network]:
    rng, features = np.random.default_rng(SEED), unit_example(examples[0], first_estimate)[1]
    sample = [unit_example(one, first_estimate)[0] for one in examples]
    sample = [one for one in sample if len(one.answers)]
    ranges = ranges_of(np.concatenate([one.candidates.vectors[:: len(one.answers) // 200 + 1] for one in sample]))
    networks = {"candidates": dense(rng, len(features), UNITS)._replace(features=tuple(features), ranges=ranges)}
    for number in range(ROUNDS):
        networks |= {
            f"say {number}": dense(rng, UNITS + 3, 3 * MESSAGE_UNITS),
            f"kin {number}": dense(rng, len(sample[0].groups.kin) * (units.KIN_UNITS + 2), MESSAGE_UNITS),
            f"listen {number}": dense(rng, UNITS + 3 + 6 * MESSAGE_UNITS, HIDDEN_UNITS, UNITS, scale=0.5),
            f"judge {number}": dense(rng, UNITS, 1, scale=0.1),
        }
    batches = unit_batches(sample, networks["candidates"], noise_of(features), steps)
    return fit_together(networks, unit_loss, batches, muon(steps, LEARNING_RATE, WEIGHT_DECAY))


def train(level: str) -> Model:
    texts = segmented_texts.word_texts if level == "word" else segmented_texts.morph_texts
    examples = [example(rows, level) for rows in texts(Random(SEED))]
    networks = train_first_estimate(examples, STEPS[level][0])
    networks |= train_units(examples, networks, STEPS[level][1])
    return Model(f"morphemes-{level}", networks, DATA[level], segmented_texts.seen(), SEED)


if __name__ == "__main__":
    train(sys.argv[2]).save(Path(sys.argv[1]))
