"""How far a split can be trusted.

The published methods divide any letters in two and cannot doubt. So each answer is held against a small model that
was trained, on frames alone, to give the probability that a letter is a vowel and that the script has vowels at all.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Flags, Floats
from pfilters.core.classes import CONSONANT, LetterClasses
from pfilters.core.frames import Frames
from pfilters.letters.features import FrameContexts
from pfilters.letters.hypotheses import find_hypotheses
from pfilters.letters.strays import by_script
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import softmax_with_default

KINDS = ("alphabet", "abjad", "syllabary")
UNORDERED = "unordered"
LEAST_DIVISION = 0.5  # with less probability than this that the script has vowels, no class is trusted
SUREST = 0.999
MOST_FRAMES = 300_000  # no alphabet has so many distinct ones


class Judgement(NamedTuple):
    p_vowel: Floats  # 0.5 where nothing is known
    has_vowels: float
    kinds: dict[str, float]  # the probability of each of KINDS, and of signs in no order


def judge(frames: Frames, model: Model | None = None) -> Judgement:
    undecided, model = np.full(len(frames.letters), 0.5), model or load_model("splits")
    if len(frames.counts) > MOST_FRAMES:
        return Judgement(undecided, 0, dict.fromkeys((*KINDS, UNORDERED), 0.0) | {"syllabary": 1})
    contexts = FrameContexts(frames)
    hypotheses = find_hypotheses(contexts, model)
    kinds = softmax_with_default(model.networks["kind"].log_odds(hypotheses.best_features())[0].astype(float))
    weights = hypotheses.weights() * (contexts.word_length > 1)
    p_vowel = 0.5 + weights @ (hypotheses.p_vowel - 0.5) if weights.sum() >= LEAST_DIVISION else undecided
    named = dict(zip((*KINDS, UNORDERED), [*kinds.tolist(), 1 - float(kinds.sum())], strict=True))
    return Judgement(p_vowel.clip(1 - SUREST, SUREST), float(weights.sum()), named)


def trusted_split(frames: Frames, split: Callable[[Flags], LetterClasses], paper: bool = False) -> LetterClasses:
    """What `split` makes of each script, with the probability that each class is right. `paper` knows one script."""

    def judged(left_out: Flags) -> LetterClasses:
        found = split(left_out)
        if frames.context != "frame":
            return replace(found, columns={**found.columns, "confidence": np.full(len(left_out), np.nan)})
        return with_confidence(found, judge(frames.without(left_out)))

    return judged(np.zeros(len(frames.letters), bool)) if paper else by_script(frames, judged)


def with_confidence(found: LetterClasses, judgement: Judgement) -> LetterClasses:
    p_vowel, has_vowels, _ = judgement
    confidence = np.select([found.is_vowel, found.classes == CONSONANT], [p_vowel, 1 - p_vowel], np.nan).round(3)
    return replace(found, columns={**found.columns, "confidence": confidence}, has_vowels=has_vowels)
