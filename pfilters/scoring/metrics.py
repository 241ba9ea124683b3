"""How well a result agrees with a gold standard. Rates are percentages, and NaN where nothing could be counted."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pfilters.core.alphabet import ROW_END, SPACE, recoded
from pfilters.core.arrays import Flags
from pfilters.core.classes import CONSONANT, VOWEL
from pfilters.core.errors import InputError
from pfilters.core.result import Record, Result
from pfilters.core.text import Text, row_weights

if TYPE_CHECKING:
    from pfilters.morphemes.segmentation import Segmentation
    from pfilters.syntax.trees import Trees

SCORED = (VOWEL, CONSONANT)


@dataclass(frozen=True, repr=False)
class ClassScore(Record):
    letters: int
    neuter: int
    type_accuracy: float
    token_accuracy: float
    precision: float
    recall: float
    missing: int  # gold letters that the result lacks, as it does if the text does


@dataclass(frozen=True, repr=False)
class KeyScore(Record):
    entries: int
    right: int
    type_accuracy: float
    token_accuracy: float
    missing: int  # gold entries that the result lacks


@dataclass(frozen=True, repr=False)
class CutScore(Record):
    boundary_precision: float
    boundary_recall: float
    boundary_f1: float
    token_f1: float
    baseline_boundary_f1: float
    baseline_token_f1: float


@dataclass(frozen=True, repr=False)
class TreeScore(Record):
    words: int
    undirected: float
    directed: float
    chain_undirected: float
    chain_directed: float


def score_classes(
    found: Mapping[str, str] | Result,
    gold: Mapping[str, str],
    counts: Mapping[str, int] | None = None,
    *,
    paper: bool = False,
) -> ClassScore:
    """Score a split, or a class for each letter, over the letters that `gold` calls a vowel or a consonant.

    Returns the measures of Thaine & Penn (2019), Table 3. Precision and recall are those of the vowels.
    A letter found to be neither is an error; `paper` leaves it out.

    >>> pf.score_classes(pf.svd_split(pf.normalize(pf.sample())), {"a": "vowel", "t": "vowel"}).type_accuracy
    50.0
    """
    found, counts = _answers(found, "class", counts)
    letters = [letter for letter in found if gold.get(letter) in SCORED]
    if not letters:
        raise InputError("the gold table gives a class to none of these letters; check that it is for this text")
    neuter = sum(found[letter] not in SCORED for letter in letters)
    scored = [letter for letter in letters if found[letter] in SCORED] if paper else letters
    right = [letter for letter in scored if found[letter] == gold[letter]]
    hits = sum(gold[letter] == "vowel" for letter in right)
    return ClassScore(
        len(letters),
        neuter,
        percent(len(right), len(scored)),
        _token_share(right, scored, counts),
        percent(hits, sum(found[letter] == "vowel" for letter in scored)),
        percent(hits, sum(gold[letter] == "vowel" for letter in scored)),
        sum(name in SCORED and letter not in found for letter, name in gold.items()),
    )


def score_key(
    found: Mapping[str, str] | Result,
    gold: Mapping[str, str | Collection[str]],
    counts: Mapping[str, int] | None = None,
    *,
    partial: bool = False,
) -> KeyScore:
    """Score a mapping of letters or words, or a method's result. `gold` has a right value for each entry, or several.

    Returns the share that is right. An entry that `found` lacks is an error; `partial` leaves it out.

    >>> pf.score_key({"1": "a"}, {"1": "a", "2": ["b", "p"]}).type_accuracy
    50.0
    """
    found, counts = _answers(found, "maps_to", counts)
    answers = {entry: [values] if isinstance(values, str) else values for entry, values in gold.items() if values}
    if not answers.keys() & found.keys():
        raise InputError("the gold table maps none of these entries; check that it is for this text")
    scored = [entry for entry in answers if entry in found or not partial]
    right = [entry for entry in scored if found.get(entry) in answers[entry]]
    shares = percent(len(right), len(scored)), _token_share(right, scored, counts)
    return KeyScore(len(scored), len(right), *shares, len(answers.keys() - found.keys()))


def score_cuts(found: Text | Segmentation, gold: Text) -> CutScore:
    """Score the spaces of a `Text` or a segmentation against a gold `Text`. Returns F1, and the baseline's.

    The baseline cuts everywhere.
    The ends of rows are given, so they are no boundaries. A token is right if both its ends are, with no cut between.

    >>> pf.score_cuts(pf.text_of(["a bc d"]), pf.text_of(["a b cd"])).boundary_f1
    50.0
    """
    found = found if isinstance(found, Text) else found.text
    _check_same_letters(found, gold)
    signs = gold.codes != SPACE
    in_row = gold.codes[signs] != ROW_END
    weights = row_weights(gold.codes == ROW_END, gold.row_counts)[signs][in_row]
    row_ends = np.roll(~in_row, -1)[in_row]
    true_ends, found_ends = _token_ends(gold), _token_ends(found)

    def boundary_rates(ends: Flags) -> tuple[float, float, float]:
        return _rates(*(weights[cuts & ~row_ends].sum() for cuts in (ends & true_ends, ends, true_ends)))

    def token_f1(ends: Flags) -> float:
        either = np.flatnonzero(ends | true_ends)
        shared = (ends & true_ends)[either]
        whole = either[shared & np.roll(shared, 1)]
        return _rates(weights[whole].sum(), weights[ends].sum(), weights[true_ends].sum())[2]

    everywhere = np.ones_like(true_ends)
    return CutScore(
        *boundary_rates(found_ends), token_f1(found_ends), boundary_rates(everywhere)[2], token_f1(everywhere)
    )


def score_trees(found: Sequence[Sequence[int]] | Trees, gold: Sequence[Sequence[int]]) -> TreeScore:
    """Score trees, or each sentence's heads (from 1; 0 is the root). Returns attachment beside the chain's.

    In the chain a word's head is the next word. Directed attachment counts every word, the root too.
    Undirected attachment counts the gold links between words.

    >>> pf.score_trees([[0, 1]], [[2, 0]]).undirected
    100.0
    """
    found = found if isinstance(found, Sequence) else found.sentences()
    if len(found) != len(gold):
        raise InputError(f"{len(found)} sentences, but {len(gold)} in the gold table; score the same sentences")
    for number, (heads, true_heads) in enumerate(zip(found, gold, strict=True), 1):
        if len(heads) != len(true_heads):
            raise InputError(
                f"sentence {number} has {len(heads)} words, but {len(true_heads)} in the gold table; "
                "score the same words"
            )
        if not all(0 <= head <= len(heads) for head in (*heads, *true_heads)):
            raise InputError(f"sentence {number} has a head outside it; a head is a position from 1, or 0 for the root")
    chain = [[*range(2, len(heads) + 1), 0] for heads in gold]
    return TreeScore(sum(map(len, gold)), *_attachment(found, gold), *_attachment(chain, gold))


def macro_average(scores: Sequence[Record]) -> dict[str, float]:
    """Each rate's mean over the scores that have it, and each count's sum."""
    average = {}
    for name, values in ((name, [vars(score)[name] for score in scores]) for name in vars(scores[0])):
        rates = [value for value in values if not math.isnan(value)] or [math.nan]
        average[name] = sum(values) if isinstance(values[0], int) else math.fsum(rates) / len(rates)
    return average


def _answers(
    found: Mapping[str, str] | Result, column: str, counts: Mapping[str, int] | None
) -> tuple[Mapping[str, str], Mapping[str, int] | None]:
    """The first answer for each letter or word of a method's result, and the counts."""
    if isinstance(found, Mapping):
        return found, counts
    table = found.to_table()
    entries = table["word" if "word" in table else "letter"]
    best = dict(zip(entries[::-1], table[column][::-1], strict=True))
    return best, counts or dict(zip(entries, table["count"], strict=True))


def _attachment(found: Sequence[Sequence[int]], gold: Sequence[Sequence[int]]) -> tuple[float, float]:
    words = links = directed = undirected = 0
    for heads, true_heads in zip(found, gold, strict=True):
        for position, (head, true_head) in enumerate(zip(heads, true_heads, strict=True), 1):
            words += 1
            directed += head == true_head
            if true_head:
                links += 1
                undirected += head == true_head or heads[true_head - 1] == position
    return percent(undirected, links), percent(directed, words)


def _token_ends(text: Text) -> Flags:
    """For each letter or gap, whether a token ends after it."""
    breaks = np.isin(text.codes, (SPACE, ROW_END))
    return np.roll(breaks, -1)[~breaks]


def _check_same_letters(found: Text, gold: Text) -> None:
    as_in_gold = [gold.letters.numbers.get(letter, len(gold.letters)) for letter in found.letters]
    ours, theirs = recoded(found.codes[found.codes != SPACE], as_in_gold), gold.codes[gold.codes != SPACE]
    shared = min(len(ours), len(theirs))
    differences = np.flatnonzero(ours[:shared] != theirs[:shared])
    if len(differences) or len(ours) != len(theirs):
        row = np.count_nonzero(ours[: differences[0] if len(differences) else shared] == ROW_END) + 1
        raise InputError(f"row {row} has other letters in the gold table; the two texts may differ only in spaces")


def _token_share(right: Sequence[str], scored: Sequence[str], counts: Mapping[str, int] | None) -> float:
    if counts is None or not counts.keys() >= set(scored):
        return math.nan
    return percent(sum(counts[entry] for entry in right), sum(counts[entry] for entry in scored))


def _rates(hits: float, found: float, true: float) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    return percent(hits, found), percent(hits, true), percent(2 * hits, found + true)


def percent(part: float, whole: float) -> float:
    return float(100 * part / whole) if whole else math.nan
