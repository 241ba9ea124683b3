"""Train the model of deptree: python -m pfilters.training.syntax FILE

No language on which it is scored takes part.
"""

import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import optax

from pfilters.core.arrays import Indices, starts_of
from pfilters.core.text import Text
from pfilters.models.model_file import Model
from pfilters.models.network import Network
from pfilters.syntax.classes import usual_number, word_classes
from pfilters.syntax.evidence import PAIR_FEATURES, Evidence, Inputs
from pfilters.syntax.features import WordStatistics
from pfilters.syntax.model import SHARED_UNITS, rounds
from pfilters.syntax.sentences import PADDING, Sentences
from pfilters.training import corpora
from pfilters.training.fitting import dense, fit_together, muon, ranges_of
from pfilters.training.invented_grammars import Treebank, other_classes, part_of_speech, relative, word_order
from pfilters.training.languages import frozen_languages, language_of
from pfilters.training.sources import SOURCES

SEED = 0
DATA = "Universal Dependencies treebanks, and copies of them with other word orders, endings and classes"

TEXTS_PER_TREEBANK = 32
TEXT_SIZES = (1500,) * 8 + (700, 500, 300, 150, 80, 30)  # in sentences
WORDS_PER_TEXT = 5000  # that become examples; the features come from all
ROWS, WIDTH = 56, 40  # of the words in one step

TAGS = "NOUN PROPN PRON VERB AUX ADJ DET NUM ADV ADP SCONJ CCONJ PART"
RELATIONS = """root nsubj obj obl nmod amod det case mark aux cop cc conj advmod advcl acl ccomp xcomp compound flat
    nummod appos"""

UNITS, HIDDEN_UNITS, MATCHING_UNITS, MESSAGE_UNITS = 56, 96, 16, 48
ROUNDS, FIRST_WITH_ARCS = 6, 2
STEPS = 14_000
LEARNING_RATE = 0.007
WEIGHT_DECAY = 0.1
DROPOUT = 0.1
NOISE_IF_GIVEN, NOISE_IF_INDUCED = 0.45, 0.15  # induced classes already differ from one text to the next
LABEL_WEIGHT = 0.3


class Example(NamedTuple):
    evidence: Evidence
    lengths: Indices  # of the sentences
    answers: Indices  # rows: how far after each word its head stands; its part of speech; its relation
    noise: float  # in standard deviations


def treebank_names() -> list[str]:
    frozen = frozen_languages("trees")
    return [name for name, source in SOURCES.items() if source.format == "conllu" and language_of(name) not in frozen]


def feature_names() -> tuple[str, ...]:
    return tuple(dict(WordStatistics(Sentences.of(Text.from_rows([["a", "b"]]), "ab")).word_features()))


def example(sentences: Treebank, text: Text, classes: Iterable[Hashable], noise: float) -> Example:
    whole = Sentences.of(text, classes)
    words, class_pairs, groups = Evidence.of(whole, Network(feature_names(), None, []))
    lengths = whole.lengths[whole.starts() < WORDS_PER_TEXT]
    tags, relations = ({name: n for n, name in enumerate(names.split(), 1)} for names in (TAGS, RELATIONS))
    answers = [
        ((token.head or own) - own, tags.get(part_of_speech(token), 0), relations.get(token.relation, 0))
        for sentence in sentences[: len(lengths)]
        for own, token in enumerate(sentence, 1)
    ]
    kept = Evidence(words[: len(answers)].astype(np.float16), class_pairs, groups[:, : len(answers)].copy())
    return Example(kept, lengths, np.array(answers).T, noise)


def examples(names: Sequence[str]) -> Iterator[Example]:
    """Each treebank and its relatives, once with given classes and once with those of `word_classes`."""
    treebanks = list(map(corpora.trees, names))
    orders = list(map(word_order, treebanks))
    for name, treebank in zip(names, treebanks, strict=True):
        random = Random(name)
        for number in range(TEXTS_PER_TREEBANK):
            sentences = random.sample(treebank, min(random.choice(TEXT_SIZES), len(treebank)))
            if number % 8:
                sentences = relative(sentences, orders, random)
            text = Text.from_rows([token.word for token in sentence] for sentence in sentences)
            tags = [token.tag for sentence in sentences for token in sentence]
            yield example(sentences, text, other_classes(sentences, random) if number % 2 else tags, NOISE_IF_GIVEN)
            how_many = usual_number(len(tags)) * random.choice([0.5, 0.75, 1, 1, 1, 1, 1.5])
            induced = word_classes(text, round(how_many), seed=number, keep_rows=True)
            yield example(sentences, text, induced.of_tokens.tolist(), NOISE_IF_INDUCED)


def untrained(sample: Sequence[Example], rng: np.random.Generator) -> dict[str, Network]:
    network = partial(dense, rng)
    ranges = ranges_of(np.concatenate([one.evidence.words[:300] for one in sample]))
    networks = {"words": network(ranges.shape[1], UNITS)._replace(features=feature_names(), ranges=ranges)}
    for number in range(ROUNDS):
        heard = 3 * UNITS + sum(SHARED_UNITS) + MESSAGE_UNITS * (number > FIRST_WITH_ARCS)
        networks[f"share {number}"] = network(UNITS, sum(SHARED_UNITS))
        networks[f"revise {number}"] = network(heard, HIDDEN_UNITS, UNITS, scale=0.5)
        if number >= FIRST_WITH_ARCS:
            said = 1 + 2 * PAIR_FEATURES + 5 * MATCHING_UNITS
            networks[f"arcs {number}"] = network(UNITS, said, scale=0.3)
            if number < ROUNDS - 1:
                networks[f"send {number}"] = network(UNITS, MESSAGE_UNITS)
    labels = {"tags": TAGS, "relations": RELATIONS}
    return networks | {name: network(UNITS, len(names.split()) + 1) for name, names in labels.items()}


def batch(one: Example, words: Network, rng: np.random.Generator) -> tuple[Inputs, Indices]:
    """Some sentences of one text, packed into rows, and their answers."""
    places, filled, starts = np.full((ROWS, WIDTH), PADDING), np.zeros(ROWS, int), starts_of(one.lengths)
    for sentence in rng.permutation(len(starts))[: 4 * ROWS]:
        row, length = filled.argmin(), one.lengths[sentence]
        if filled[row] + length <= WIDTH:
            places[row, filled[row] : filled[row] + length] = starts[sentence] + np.arange(length)
            filled[row] += length
    features, groups, pairs = one.evidence.inputs([places], words)
    # Noise that is the same throughout a class cannot be averaged away, so no language is known by its exact numbers.
    noise = rng.standard_normal((groups[1].max() + 2, features.shape[1]), np.float32)
    features += one.noise * (noise[groups[1]] + noise[-1])
    features *= (rng.random(features.shape[1]) > DROPOUT) / np.float32(1 - DROPOUT)
    groups = np.array([np.unique(np.append(0, group), return_inverse=True)[1][1:] for group in groups])
    return Inputs(features, groups, pairs), one.answers[:, places.ravel()]


def loss(networks: dict[str, Network], inputs: Inputs, answers: Any) -> Any:
    """The heads after each round. Naming parts of speech and relations is not needed, but it guides the learning."""
    offsets, tags, relations = answers
    is_word = inputs.groups[0] > 0
    heads = np.arange(len(offsets)) % WIDTH + offsets * is_word
    errors, cross_entropy = 0, optax.softmax_cross_entropy_with_integer_labels
    for number, [(vectors, scores, _)] in enumerate(rounds(networks, inputs), 1):
        weight = 1 if number == ROUNDS else 0.25
        errors += weight * LABEL_WEIGHT * cross_entropy(networks["tags"].outputs(vectors), tags)
        if scores is not None:
            errors += weight * cross_entropy(scores.reshape(-1, WIDTH), heads)
    errors += LABEL_WEIGHT * cross_entropy(networks["relations"].outputs(vectors), relations)
    return (errors * is_word).mean()


def train(sample: Sequence[Example]) -> dict[str, Network]:
    rng = np.random.default_rng(SEED)
    networks = untrained(sample, rng)
    batches = (batch(sample[number], networks["words"], rng) for number in rng.integers(len(sample), size=STEPS))
    trained = fit_together(networks, loss, batches, muon(STEPS, LEARNING_RATE, WEIGHT_DECAY))
    return {name: network for name, network in trained.items() if name not in ("tags", "relations")}


if __name__ == "__main__":
    names = treebank_names()
    languages = sorted(set(map(language_of, names)))
    Model("syntax", train(list(examples(names))), DATA, languages, SEED).save(Path(sys.argv[1]))
