"""A dependency tree for every sentence, from words and their opaque classes."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pfilters.core.arrays import Floats, Indices, places_in, run_starts
from pfilters.core.cores import even_spans, on_all_cores
from pfilters.core.errors import InputError, check_choice
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import softmax
from pfilters.syntax.classes import WordClasses
from pfilters.syntax.model import arc_scores
from pfilters.syntax.order import WordOrder, word_order
from pfilters.syntax.projective import best_heads
from pfilters.syntax.sentences import PADDING, Sentences
from pfilters.syntax.sukhotin import sukhotin_heads

METHODS = ("grammar", "sukhotin", "chain")
MOST_CLASSES = 1000
LONGEST_SENTENCE = 100  # words; the time for one sentence grows with the cube of its length
LONGEST_STRETCH = 30_000  # words that are analysed together: about the longest text that the model has seen

REVERSED_CREDIT = 0.5  # what an arc is worth that links the right words the wrong way round


@dataclass(frozen=True, repr=False, eq=False)
class Trees(Result):
    """Each array has an entry for every running word."""

    text: Text
    classes: Sequence[Hashable]
    heads: Indices  # the position in the sentence from 1; 0 is the root
    confidence: Floats  # the probability that the head is right
    order: WordOrder  # of the whole text; if it is little firmer than a shuffle's, every confidence has been lowered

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
    parser = model or load_model("syntax")
    chosen = sukhotin_heads(pieces) if method == "sukhotin" else _chain(pieces) if method == "chain" else None

    def parse(span: tuple[int, int]) -> tuple[Indices, Floats]:
        stretch, start = pieces.part(*span), pieces.lengths[: span[0]].sum()
        return _parsed(stretch, parser, None if chosen is None else chosen[start : start + len(stretch.words)])

    starts = [start for start, _ in even_spans(len(whole.words), LONGEST_STRETCH)]
    spans, parts = list(pairwise([*np.searchsorted(pieces.starts(), starts).tolist(), len(pieces.lengths)])), []
    for part in on_all_cores(parse, spans):
        parts.append(part)
        progress(len(parts) / len(spans))
    heads, confidence = map(np.concatenate, zip(*parts, strict=True))
    order = word_order(whole.words, text.vocabulary.rows)
    chance = np.minimum(confidence, 1 / np.repeat(pieces.lengths, pieces.lengths))
    confidence = chance + order.trust * (confidence - chance)
    return Trees(text, labels, *_join(whole, pieces, heads, confidence, method), order)


def _check(sentences: Sentences, method: str) -> None:
    check_choice("method", method, METHODS)
    if len(sentences.classes) != len(sentences.words):
        raise InputError(f"{len(sentences.classes)} classes for {len(sentences.words)} words; give one for each")
    if not len(sentences.words):
        raise InputError("the text has no words; give at least one sentence")
    if (number := sentences.classes.max() + 1) > MOST_CLASSES:
        raise InputError(f"{number:,} classes are past the limit of {MOST_CLASSES:,}; make fewer with word-classes")


def _parsed(sentences: Sentences, model: Model, heads: Indices | None) -> tuple[Indices, Floats]:
    """The trees with the most arcs that can be expected to be right, or the given ones, and each arc's probability."""
    found, confidence = np.zeros(len(sentences.words), np.intp), np.zeros(len(sentences.words))
    for places, scores in arc_scores(model, sentences):
        probabilities, is_word = softmax(scores), places != PADDING
        if heads is None:
            others = 1 - np.eye(places.shape[1], dtype=np.float32)
            chosen = best_heads(probabilities + REVERSED_CREDIT * others * probabilities.mT, is_word.sum(axis=1))
        else:
            chosen = heads[places] * is_word
        likely = np.take_along_axis(probabilities, chosen[..., None], axis=2)
        found[places[is_word]], confidence[places[is_word]] = chosen[is_word], likely[is_word, 0]
    return found, confidence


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
