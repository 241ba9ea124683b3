"""Kober's grid: the signs of a syllabary in rows that share a consonant and columns that share a vowel.

Kober (1948), The Minoan scripts: fact and theory, placed ten signs of Linear B so, without knowing any of their
sounds. Here features.py counts the evidence, model.py judges each pair of signs, and clustering.py forms the groups.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Alphabet
from pfilters.core.arrays import Counts, Floats, numbered
from pfilters.core.errors import InputError, excerpt
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.formats.grid_table import Cell
from pfilters.letters.confidence import judge
from pfilters.letters.strays import find_strays
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import Network, logit, sigmoid
from pfilters.syllables.clustering import cluster, placement_features
from pfilters.syllables.features import SignCounts, count_signs, text_features
from pfilters.syllables.model import PairModel
from pfilters.syllables.sample import Sample, sample_words

NOTHING = "-"  # the row of the pure vowels, and the column of consonants that have no vowel
LACKING = "no consonant", "no vowel"  # the networks that find those
PREFIXES = "CV"  # of the labels of rows and of columns
PLACES = "first", "last", "alone", "second", "last but one"
FEWEST_SIGNS = 16
MOST_CONFIDENCE = 0.99  # a real script may be unlike all the invented ones


@dataclass(frozen=True, repr=False, eq=False)
class Grid(Result):
    """The sequences are in the order of `letters`. An unplaced sign has None, and a confidence of NaN."""

    letters: Alphabet
    counts: Counts
    rows: Sequence[str | None]
    columns: Sequence[str | None]
    row_confidence: Floats
    column_confidence: Floats
    pure_vowel: Floats  # the probability that the sign has no consonant
    has_grid: float  # the probability that the signs form a grid at all
    sample: Sample
    shared: Floats  # for the signs of the sample: the probability that each two share a row, and a column

    @property
    def doubt(self) -> str:
        return doubt_about(self.has_grid, [*self.rows, *self.columns])

    def to_table(self) -> dict[str, Column]:
        return {
            "letter": self.letters,
            "count": self.counts,
            "row": self.rows,
            "column": self.columns,
            "row_confidence": self.row_confidence.round(3),
            "column_confidence": self.column_confidence.round(3),
            "pure_vowel": self.pure_vowel.round(3),
            "has_grid": [round(self.has_grid, 3)] * len(self.letters),
        }

    def apply(self, text: Text) -> Text:
        """The text with each sign's row and column as two letters. A part that is unplaced becomes a gap."""
        if not any((*self.rows, *self.columns)):
            raise InputError(self.doubt)
        labels = [label for label in dict.fromkeys((*self.rows, *self.columns)) if label not in (None, NOTHING)]
        dropped = len(labels)
        numbers = {label: number for number, label in enumerate(labels)} | {None: GAP, NOTHING: dropped}
        cells = dict(zip(self.letters, zip(self.rows, self.columns, strict=True), strict=True))
        parts = [[numbers[label] for label in cells.get(sign, (None, None))] for sign in text.letters]
        codes = np.array([*parts, (GAP, dropped), (ROW_END, dropped), (SPACE, dropped)], np.int32)[text.codes].ravel()
        codes = codes[codes != dropped]
        codes = codes[(codes != GAP) | (np.roll(codes, 1) != GAP)]
        return Text.from_codes(list(map(str, labels)), codes, text.row_counts)


def syllable_grid(text: Text, fixed: Mapping[str, Cell] | None = None, *, model: Model | None = None) -> Grid:
    """Find which signs of a syllabic `Text` share a consonant (a row), and which a vowel (a column).

    `fixed` gives some signs a (row, column) of your own naming; either may be None, or "-" for no such sound.
    Returns the `rows` and `columns` with confidences. If `has_grid` is under 0.5, only fixed signs are placed.

    >>> pf.syllable_grid(pf.normalize(pf.sample())).has_grid < 0.5
    True
    """
    _check_cells(fixed or {})
    networks = (model or load_model("grid")).networks
    sample, letters = sample_words(text), len(text.letters)
    given = [[(fixed or {}).get(sign, (None, None))[side] or None for sign in text.letters] for side in (0, 1)]
    pins = np.stack([_pins([labels[sign] for sign in sample.signs]) for labels in given])
    has_grid, shared = 0.0, np.zeros_like(pins)
    if len(sample.signs) >= FEWEST_SIGNS:
        pairs, counts = PairModel.of(networks), count_signs(sample.stream, len(sample.signs))
        state = pairs.judge(counts, np.zeros_like(pins))
        has_grid = sigmoid(networks["presence"].log_odds(presence_features(sample, counts, state))).item()
        if has_grid >= 0.5:  # a short text in an alphabet with many accents can look as if it had a grid
            has_grid = min(has_grid, 1 - judge(text.frames.without(find_strays(text.frames))).kinds["alphabet"])
        if has_grid >= 0.5:
            state = pairs.judge(counts, pins) if pins.any() else state
            shared = pairs.probabilities(state)
            for side, name in zip(shared, LACKING, strict=True):
                np.fill_diagonal(side, sigmoid(networks[name].log_odds(lacking_features(counts, side))[:, 0]))
    trust = min(has_grid, MOST_CONFIDENCE)
    taken = {label for labels in given for label in labels}
    (rows, row_confidence), (columns, column_confidence) = (
        _place(sample, shared[side], given[side], networks["placement"], trust, PREFIXES[side], taken)
        for side in (0, 1)
    )
    pure_vowel = np.full(letters, np.nan)
    pure_vowel[sample.signs] = trust * shared[0].diagonal() if has_grid >= 0.5 else np.nan
    pure_vowel = np.where([row is None for row in given[0]], pure_vowel, [row == NOTHING for row in given[0]])
    shared = np.where(pins == 0, trust * shared, pins > 0)
    return Grid(
        text.letters,
        text.letter_counts(),
        rows,
        columns,
        row_confidence,
        column_confidence,
        pure_vowel,
        has_grid,
        sample,
        shared,
    )


def doubt_about(has_grid: float, labels: Sequence[str | None]) -> str:
    """Why the text itself places no sign, or nothing if it does."""
    if has_grid < 0.5:
        return "the signs show no grid: the text is too short, or not in a syllabary; see script-type"
    return "" if any(labels) else "the text is too short to place any sign in a grid"


def presence_features(sample: Sample, counts: SignCounts, state: Floats) -> dict[str, float]:
    """What tells whether there is a grid: the text's order and inventory, and the mean state of its pairs."""
    weights = np.sqrt(counts.shares) / np.sqrt(counts.shares).sum()
    mean = np.einsum("i,j,ijk->k", weights, weights, state)
    return text_features(sample.stream, counts) | {f"state {n}": value for n, value in enumerate(mean.tolist())}


def lacking_features(counts: SignCounts, shared: Floats) -> dict[str, Floats]:
    """What tells whether a sign has no consonant (or, for the columns, no vowel).

    All the traits are those of its likely row, so that signs which go together get one answer. A grid has only one
    such row, so each trait is also compared with that of the strongest rival.
    """
    mates = np.where(np.eye(len(shared)), 1, shared) ** 2 * counts.shares
    mass = mates.sum(axis=1)
    traits = {name: counts.features[f"first: {name}"][:, 0] for name in PLACES} | {"model": logit(shared.diagonal())}
    features = {name: mates @ values / mass for name, values in traits.items()}
    is_rival = (mates < counts.shares / 4) & (mass > np.median(mass) / 4)
    for name in ("first", "last", "model"):
        rival = np.where(is_rival, features[name], features[name].min()).max(axis=1)
        features[f"{name}, over the best rival"] = features[name] - rival
    length = counts.features["length"].item()
    return features | {
        "share": np.log(mass),
        "count": np.log(mass) + length,
        "signs": np.log(mates @ (1 / counts.shares)),
    }


def _check_cells(fixed: Mapping[str, Cell]) -> None:
    for sign, cell in fixed.items():
        if isinstance(cell, str) or len(cell) != 2 or not all(isinstance(label, str | None) for label in cell):
            raise InputError(f"the place of {excerpt(sign)} is {cell!r}; give a row and a column, as in ('k', 'o')")
        if tuple(cell) == (NOTHING, NOTHING):
            raise InputError(f"{excerpt(sign)} has neither a consonant nor a vowel; leave an unknown part empty")
        for label in filter(None, cell):
            if label.split() != [label]:
                raise InputError(f"the label {excerpt(label)} has a space in it; give each row and column one word")
    rows, columns = ({cell[side] or NOTHING for cell in fixed.values()} for side in (0, 1))
    if both := sorted(rows & columns - {NOTHING}):
        raise InputError(f"{excerpt(both[0])} names both a row and a column; rename one, as in C1 and V1")


def _pins(labels: Sequence[str | None]) -> Floats:
    names, is_given = numbered(labels), np.array([label is not None for label in labels], bool)
    truth = np.equal.outer(names, names)
    np.fill_diagonal(truth, [label == NOTHING for label in labels])
    return np.asarray((2 * truth - 1) * np.outer(is_given, is_given), np.float32)


def _place(
    sample: Sample,
    shared: Floats,
    given: Sequence[str | None],
    placement: Network,
    trust: float,
    prefix: str,
    taken: set[str | None],
) -> tuple[list[str | None], Floats]:
    """The label of each letter's row (or column), if that is likelier right than wrong, and its confidence."""
    labels, confidence = list(given), np.where([label is None for label in given], np.nan, 1)
    if not shared.any():
        return labels, confidence
    lacks_part = trust * shared.diagonal()
    seeds = [given[sign] or (NOTHING if p >= 0.5 else None) for sign, p in zip(sample.signs, lacks_part, strict=True)]
    groups = cluster(shared, np.where([seed is None for seed in seeds], -1, numbered(seeds)))
    names = {group: seed for group, seed in zip(groups.tolist(), seeds, strict=True) if seed}
    sure = trust * sigmoid(placement.log_odds(placement_features(shared, groups, sample.counts))[:, 0])
    sure = np.where([names.get(group) == NOTHING for group in groups.tolist()], lacks_part, sure)
    is_placed = (sure >= 0.5) & [given[sign] is None for sign in sample.signs]
    unused = (label for number in count(1) if (label := f"{prefix}{number}") not in taken)
    for group in np.argsort(-np.bincount(groups, sample.counts * is_placed), kind="stable").tolist():
        members = np.flatnonzero(is_placed & (groups == group))
        if group in names or len(members) > 1:
            label = names.get(group) or next(unused)
            for sign in sample.signs[members].tolist():
                labels[sign] = label
            confidence[sample.signs[members]] = sure[members]
    return labels, confidence
