"""A dependency tree for every sentence, from words and their opaque classes."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pfilters.core.arrays import Floats, Indices, places_in, run_starts
from pfilters.core.errors import InputError, check_choice
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.models.model_file import Model, load_model
from pfilters.syntax.classes import WordClasses
from pfilters.syntax.model import model_scores
from pfilters.syntax.projective import Parts, best_heads, marginals
from pfilters.syntax.sentences import Sentences
from pfilters.syntax.sukhotin import sukhotin_heads
from pfilters.syntax.valence import grammar_scores

METHODS = ("grammar", "sukhotin", "chain")
MOST_CLASSES = 1000
LONGEST_SENTENCE = 100  # words; the time for one sentence grows with the cube of its length
LONGEST_STRETCH = 30_000  # words that are analysed together: about the longest text that the model has seen

ROUNDS = 3
MODEL_WEIGHT = 0.6
GRAMMAR_WEIGHT = 0.35
REVERSED_CREDIT = 0.3  # what an arc is worth that links the right words the wrong way round
CONFIDENCE_SCALE = (
    0.75  # the scores are too sure of themselves in a new language, so confidences come from a part of them
)


@dataclass(frozen=True, repr=False, eq=False)
class Trees(Result):
    """Each array has an entry for every running word."""

    text: Text
    classes: Sequence[Hashable]
    heads: Indices  # the position in the sentence from 1; 0 is the root
    confidence: Floats  # the probability that the head is right

    def sentences(self) -> list[list[int]]:
        """The heads of each sentence."""
        return [heads.tolist() for heads in np.split(self.heads, run_starts(self.text.vocabulary.rows)[1:])]

    def to_table(self) -> dict[str, Column]:
        words = self.text.vocabulary
        spelled = np.array(words.spelled(self.text.letters), object)[words.tokens]
        table: dict[str, Column] = {"sentence": words.rows + 1, "word": spelled, "class": self.classes}
        return table | {"head": self.heads, "confidence": self.confidence.astype(float).round(3)}


def dependency_trees(
    text: Text,
    classes: Iterable[Hashable] | WordClasses,
    method: str = "grammar",
    model: Model | None = None,
    progress: Progress = no_progress,
) -> Trees:
    """Parse a `Text` whose rows are sentences. Returns `heads` and their `confidence`, for each running word.

    `classes` is the result of `word_classes`, or a label for each running word. `method` is one of METHODS.

    >>> text = pf.normalize(pf.sample(), rows="sentence", max_words=300)
    >>> pf.dependency_trees(text, pf.word_classes(text), "chain").sentences()[0]
    [2, 3, 4, 5, 6, 0]
    """
    labels = classes.of_tokens.tolist() if isinstance(classes, WordClasses) else list(classes)
    whole = Sentences.of(text, labels)
    _check(whole, method)
    pieces = whole._replace(lengths=_cut(whole.lengths))
    stretches = np.arange(1, -(-len(whole.words) // LONGEST_STRETCH))
    ends = np.searchsorted(pieces.starts(), stretches * len(whole.words) / (len(stretches) + 1))
    paper = sukhotin_heads(pieces) if method == "sukhotin" else None
    heads = _chain(pieces) if paper is None else paper
    confidence = np.zeros(len(heads), np.float32)

    done = 0
    for first, stop in pairwise([0, *ends.tolist(), len(pieces.lengths)]):
        stretch = pieces.part(first, stop)
        for places, scores in _scores(stretch, model or load_model("syntax")):
            probabilities = marginals(Parts(CONFIDENCE_SCALE * scores.arcs, CONFIDENCE_SCALE * scores.sides)).arcs
            if method == "grammar":
                heads[done + places] = _minimum_risk_heads(marginals(scores).arcs)
            confidence[done + places] = np.take_along_axis(probabilities, heads[done + places][:, None], axis=1)[:, 0]
        done += len(stretch.words)
        progress(done / len(heads))
    return Trees(text, labels, *_join(whole, pieces, heads, confidence.clip(0, 1), method))


def _check(sentences: Sentences, method: str) -> None:
    check_choice("method", method, METHODS)
    if len(sentences.classes) != len(sentences.words):
        raise InputError(f"{len(sentences.classes)} classes for {len(sentences.words)} words; give one for each")
    if not len(sentences.words):
        raise InputError("the text has no words; give at least one sentence")
    if (number := sentences.classes.max() + 1) > MOST_CLASSES:
        raise InputError(f"{number:,} classes are past the limit of {MOST_CLASSES:,}; make fewer with word-classes")


def _scores(sentences: Sentences, model: Model) -> list[tuple[Indices, Parts]]:
    """Score the parts of all trees: first by the model alone, then also by the grammar that those trees suggest."""
    places, expected = zip(*model_scores(model, sentences), strict=True)
    classes, scores = [sentences.classes[batch] for batch in places], list(expected)
    for _ in range(ROUNDS):
        learned = grammar_scores(classes, [marginals(batch) for batch in scores])
        scores = [
            Parts(MODEL_WEIGHT * a.arcs + GRAMMAR_WEIGHT * b.arcs, MODEL_WEIGHT * a.sides + GRAMMAR_WEIGHT * b.sides)
            for a, b in zip(expected, learned, strict=True)
        ]
    return list(zip(places, scores, strict=True))


def _minimum_risk_heads(probabilities: Floats) -> Indices:
    """The trees in which the most arcs can be expected to be right."""
    others = 1 - np.eye(probabilities.shape[1], dtype=np.float32)
    return best_heads(probabilities + REVERSED_CREDIT * others * probabilities.transpose(0, 2, 1))


def _chain(sentences: Sentences) -> Indices:
    """Each word depends on the next."""
    return np.minimum(sentences.positions() + 1, np.repeat(sentences.lengths, sentences.lengths) - 1)


def _cut(lengths: Indices) -> Indices:
    """The lengths of the pieces, if each row that is too long for a sentence is cut evenly."""
    counts = -(-lengths // LONGEST_SENTENCE)
    rows = np.repeat(np.arange(len(lengths)), counts)
    return (lengths[rows] + places_in(counts)) // counts[rows]


def _join(
    whole: Sentences, pieces: Sentences, heads: Indices, confidence: Floats, method: str
) -> tuple[Indices, Floats]:
    """One tree for each row: the root of a piece depends on that of the next or, in a chain, on the next word."""
    positions = whole.positions()
    roots = np.flatnonzero(heads == pieces.positions())
    heads = heads + positions - pieces.positions() + 1
    heads[roots] = 0
    continued = positions[pieces.starts()[1:]] > 0
    following = pieces.starts() if method == "chain" else roots
    heads[roots[:-1][continued]] = positions[following[1:][continued]] + 1
    confidence[roots[:-1][continued]] = confidence[roots[1:][continued]] = 0
    return heads, confidence
