"""Train the models of the vowel splits and of `script-type`: python -m pfilters.training.vowels FOLDER [FOLD]

It writes FOLDER/vowels.npz, which reads words, and FOLDER/splits.npz, which reads frames alone. With FOLD, the
languages of that fold are left out too, so that they can be used for testing.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.core.text import Text
from pfilters.letters.confidence import KINDS, UNORDERED
from pfilters.letters.excerpt import distinct_words, excerpt_with_rare_letters
from pfilters.letters.features import FrameContexts, LetterContexts, WordContexts
from pfilters.letters.hypotheses import REVISIONS, find_hypotheses, first_estimates, revised
from pfilters.letters.strays import find_strays
from pfilters.models.model_file import Model
from pfilters.models.network import Features, Network, sigmoid
from pfilters.training.fitting import fit_features
from pfilters.training.languages import language_of
from pfilters.training.script_samples import (
    SEED,
    Sample,
    books,
    gold_vowels,
    notations,
    run_on_notations,
    samples,
    training_names,
)
from pfilters.writing.features import examine

DATA = "word lists, declarations, Bibles and treebanks, their respellings in other scripts, and invented notations"
NOTATION_SAMPLES, RUN_ON_SAMPLES = 2500, 2000

Example = tuple[LetterContexts, Floats | None]  # with its true vowels, if it has any


def _overlap(p_vowel: Floats, gold: Floats, mass: Floats) -> Floats:
    """For each hypothesis, from 0 to 1: how nearly its vowels are the true ones, weighed by frequency."""
    return np.asarray(
        2 * np.nansum(p_vowel * gold * mass, axis=1) / (np.nansum((p_vowel + gold) * mass, axis=1) + 1e-9)
    )


def learn_letters(texts: Sequence[tuple[LetterContexts, Floats]]) -> Network:
    """Learn from the first estimates, and then also from those that the network itself leads to."""
    estimates = []
    for number, (contexts, gold) in enumerate(texts):
        first = first_estimates(contexts)
        estimates.append(first[_overlap(first[:2], gold, contexts.mass).argmax() if number % 4 else 2][None])
    seen: list[Features] = []
    for revision in range(1, REVISIONS + 1):
        latest = [contexts.letter_features(p) for p, (contexts, _) in zip(estimates, texts, strict=True)]
        seen += latest
        answers = np.tile(np.concatenate([gold for _, gold in texts]), revision)
        network = fit_features(seen, answers, [48], steps=3000 * revision**2, penalty=3e-5, seed=SEED)
        estimates = [sigmoid(network.log_odds(features)[..., 0]) for features in latest]
    return network


def learn_hypotheses(texts: Sequence[Example], letter: Network) -> Network:
    """A hypothesis is right if it has most of the true vowels."""
    features, answers = [], []
    for contexts, gold in texts:
        p_vowel = revised(contexts, letter, np.full(contexts.size, np.nan, np.float32))
        features.append(contexts.text_features(p_vowel))
        answers.append(np.zeros(len(p_vowel)) if gold is None else _overlap(p_vowel, gold, contexts.mass) > 2 / 3)
    return fit_features(features, np.concatenate(answers), [24], steps=10_000, penalty=2e-4, seed=SEED)


def learn_vowels(every_sample: Sequence[Sample], contexts_of: Callable[[Text], LetterContexts]) -> dict[str, Network]:
    vocalic = [sample for sample in every_sample if sample.has_vowels]
    texts = [(contexts_of(sample.text), gold_vowels(sample.text)) for sample in vocalic]
    letter = learn_letters(texts)
    # Matres lectionis are consonants too. Half of the abjads count as having no vowels, so that none seems sure.
    examples: list[Example] = [
        (contexts, None if sample.kind == "abjad" and n % 2 else gold)
        for n, (sample, (contexts, gold)) in enumerate(zip(vocalic, texts, strict=True))
    ]
    lacking = [sample for sample in every_sample if sample.has_vowels is False]
    examples += [(contexts_of(one.text), None) for n, one in enumerate(lacking) if one.kind == "abjad" or n % 4 == 0]
    return {"letter": letter, "hypothesis": learn_hypotheses(examples, letter)}


def _general(features: Features) -> Features:
    """The shapes of syllables vary by language, and would be learned as marks of a kind of script."""
    return {name: value for name, value in features.items() if " between " not in name}


def learn_kinds(examples: Sequence[Features], kinds: Sequence[str]) -> Network:
    numbers = {kind: number for number, kind in enumerate((UNORDERED, *KINDS))}
    answers = [numbers.get(kind, np.nan) for kind in kinds]
    return fit_features(list(map(_general, examples)), answers, [24], steps=10_000, penalty=4e-4, seed=SEED)


def learn_writing(examples: Sequence[Features], kinds: Sequence[str]) -> Network:
    answers = [np.nan if kind == UNORDERED else kind in KINDS for kind in kinds]
    return fit_features(list(map(_general, examples)), answers, [16], steps=10_000, penalty=2e-4, seed=SEED)


def word_contexts(text: Text) -> LetterContexts:
    return WordContexts(excerpt_with_rare_letters(distinct_words(text, find_strays(text.frames))), text.letters)


def frame_contexts(text: Text) -> LetterContexts:
    return FrameContexts(text.frames.without(find_strays(text.frames)))


def train(fold: int | None = None) -> Iterator[Model]:
    chosen = training_names(fold)
    every_sample = [*(sample for name in chosen for sample in samples(name)), *notations(NOTATION_SAMPLES)]

    def model(name: str, networks: dict[str, Network]) -> Model:
        return Model(name, networks, DATA, sorted(set(map(language_of, chosen))), SEED)

    networks = learn_vowels(every_sample, word_contexts)
    vowels = model("vowels", networks)
    judged = [*every_sample, *run_on_notations(RUN_ON_SAMPLES)]
    examples: list[Features] = [examine(sample.text, vowels)[1] for sample in judged]
    kinds = [sample.kind for sample in judged]
    yield model("vowels", networks | {"kind": learn_kinds(examples, kinds), "writing": learn_writing(examples, kinds)})

    every_sample += books(chosen)  # words are judged by an excerpt, but frames all together
    networks = learn_vowels(every_sample, frame_contexts)
    splits, scripts = model("splits", networks), [sample for sample in every_sample if sample.kind != "notation"]
    examples = [find_hypotheses(frame_contexts(sample.text), splits).best_features() for sample in scripts]
    yield model("splits", networks | {"kind": learn_kinds(examples, [sample.kind for sample in scripts])})


if __name__ == "__main__":
    for trained in train(*map(int, sys.argv[2:])):
        trained.save(Path(sys.argv[1], f"{trained.name}.npz"))
