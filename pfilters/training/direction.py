"""Train the model of the reading direction: python -m pfilters.training.direction FILE"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from pfilters.models.model_file import Model
from pfilters.training import corpora, respelling
from pfilters.training.corpora import Spelling
from pfilters.training.excerpts import excerpt
from pfilters.training.fitting import fit_features
from pfilters.training.languages import frozen_languages, language_of
from pfilters.training.sources import names
from pfilters.writing.direction import features_of_readings

SEED = 0
DATA = "word lists, declarations and WikiPron lists, and their respellings in other kinds of script"
WORDS = [(20, 100), (50, 500), (300, 3000), (1000, 3000), (2000, 15_000)]
RESPELLINGS = [respelling.consonantal, respelling.with_matres, respelling.open_syllables]


def training_names() -> list[str]:
    frozen = frozen_languages("letters")
    every = [*corpora.word_lists(), *names("letters"), *names("phones")]
    return [name for name in every if language_of(name) not in frozen]


def samples(name: str) -> Iterator[tuple[list[Spelling], int]]:
    """Running words, with their weight as an example of reading forward. Those in no order have 0."""
    rng = Random(f"{name} {SEED}")
    for sizes in WORDS:
        yield excerpt(name, sizes, rng), 3 if sizes in WORDS[2:] else 1
    for sizes in WORDS[1:4]:
        yield rng.choice(RESPELLINGS)(excerpt(name, sizes, rng), rng), 1
    yield respelling.unspaced(excerpt(name, (50, 3000), rng), rng), 1
    for disorder in (respelling.shuffled, rng.choice([respelling.shuffled, respelling.polyalphabetic])):
        words = excerpt(name, (20, 2000), rng)
        words = disorder(rng.choice(RESPELLINGS)(words, rng) if rng.random() < 0.3 else words, rng)
        yield respelling.unspaced(words, rng) if rng.random() < 0.2 else words, 0


def train() -> Model:
    chosen = training_names()
    examples, answers = [], []
    for words, weight in (sample for name in chosen for sample in samples(name)):
        examples += features_of_readings(corpora.coded(words)) * max(weight, 1)
        answers += [1, 2] * weight or [0, 0]
    network = fit_features(examples, answers, [32], steps=2500, penalty=3e-3, seed=SEED)
    return Model("direction", {"direction": network}, DATA, sorted(set(map(language_of, chosen))), SEED)


if __name__ == "__main__":
    train().save(Path(sys.argv[1]))
