"""Cutting a text into words or morphs by the default method."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Flags, Floats, Indices
from pfilters.core.errors import check_choice
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.models.model_file import load_model
from pfilters.morphemes.control import doubt_about
from pfilters.morphemes.learned import cut_probabilities
from pfilters.morphemes.segmentation import Segmentation, check_length, running_letters, segmentation_of
from pfilters.stats.information import entropy

LEVELS = ("word", "morph")
# The probability that a cut needs. F1 is greatest at about half of itself; these were best on held-out languages.
LEAST_FOR_WORD, LEAST_FOR_MORPH = 0.38, 0.3
LEAST_ENTROPY = 1.9  # nats a letter, as of seven equally common ones; the models have seen nothing less


def segment(text: Text, level: str = "word", nested: bool = False, progress: Progress = no_progress) -> Segmentation:
    """Cut a `Text` into words and then, for level "morph", cut the distinct words again.

    The result's `text` has a space at each cut, and `scores` has each unit's probability of a cut at both ends and
    none inside. With `nested`, at either level, its constituents run from words down to morphs. A text that is like
    its own shuffle gets no cuts and scores of 0, and its `doubt` says so.

    >>> text = pf.normalize(pf.sample(), no_spaces=True)
    >>> "the" in pf.segment(text).lexicon()["unit"][:5]
    True
    """
    check_choice("level", level, LEVELS)
    check_length(text.vocabulary)
    if doubt := doubt_about(text.vocabulary) or _too_few_letters(text):
        none = np.zeros(np.count_nonzero(running_letters(text)), np.intp) if nested else None
        return Segmentation(text, np.zeros(len(text.vocabulary.tokens)), none, none, doubt)
    share = 1 if level == "word" and not nested else 0.7  # of the work, for finding the words
    p_word = _running_probabilities(text, "word", lambda done: progress(share * done))
    words = p_word > LEAST_FOR_WORD
    found = segmentation_of(text, words, _unit_probabilities(p_word, words))
    if share == 1:
        return found
    p_inner = _running_probabilities(found.text, "morph", lambda done: progress(share + (1 - share) * done))
    p_morph = np.where(words, p_word, p_inner)
    morphs = p_morph > LEAST_FOR_MORPH
    if level == "morph":
        found = segmentation_of(text, morphs, _unit_probabilities(p_morph, morphs))
    if nested:
        starts, ends = _constituents(words, morphs, p_morph).T
        opening, closing = (np.bincount(places, minlength=len(words) - 1) for places in (starts, ends - 1))
        return replace(found, opening=opening, closing=closing)
    return found


def _too_few_letters(text: Text) -> str:
    codes = text.vocabulary.codes
    if entropy(np.bincount(codes[codes != GAP])) > LEAST_ENTROPY:
        return ""
    return "no language that the model knows uses so few letters; if each is a code, list them with normalize --letters"


def _running_probabilities(text: Text, level: str, progress: Progress) -> Floats:
    """The probability of a cut before each running letter, and at the end of the text."""
    words = text.vocabulary
    probabilities = cut_probabilities(words, load_model(f"morphemes-{level}"), progress)
    return probabilities.take(np.append(words.places_of(words.tokens), -1))


def _unit_probabilities(probabilities: Floats, cuts: Flags) -> Floats:
    ends = np.flatnonzero(cuts)
    uncut = np.multiply.reduceat(np.where(cuts, 1, 1 - probabilities), ends[:-1], dtype=np.float64)
    return np.asarray(probabilities[ends[:-1]] * uncut * probabilities[ends[1:]])


def _constituents(words: Flags, morphs: Flags, strengths: Floats) -> Indices:
    """Each word, parted in two at its strongest cut, and so on down to the morphs."""
    places = np.flatnonzero(morphs)
    spans = list(pairwise(places.tolist()))
    # A cut parts the span between the nearest stronger cuts, and word edges are strongest.
    waiting: list[tuple[int, float]] = []
    for place, strength in zip(places.tolist(), np.where(words, np.inf, strengths)[places].tolist(), strict=True):
        while waiting and waiting[-1][1] < strength:
            waiting.pop()
            spans.append((waiting[-1][0], place))
        waiting.append((place, strength))
    return np.array(spans, np.intp)
