"""What the commands that find vowels say on stderr when the answer is not to be trusted."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from pfilters.cli.job import Job
from pfilters.core.classes import LetterClasses
from pfilters.core.frames import Frames
from pfilters.core.notation import is_mark
from pfilters.core.text import Text, as_frames
from pfilters.letters.confidence import LEAST_DIVISION, judge

T = TypeVar("T", Text, Frames)

FEW_FRAMES = 150  # distinct ones: about 40 words
MANY_MARKED = 0.2  # the share of the text in letters with combining marks
MANY_STRAYS = 0.1  # with a greater share, the strays may be the text that the user meant


def with_doubts(job: Job, method: Callable[[T], LetterClasses]) -> Callable[[T], LetterClasses]:
    def split(text: T) -> LetterClasses:
        found = method(text)
        if found.has_vowels is not None and found.has_vowels < LEAST_DIVISION:
            cause = _cause(as_frames(text).without(found.is_stray))
            job.note(f"the signs show no clear division into vowels and consonants; {cause}")
        if (share := np.average(found.is_stray, weights=found.counts)) > MANY_STRAYS:
            job.note(f"{share:.0%} of the text is in another script, and is classed apart; see normalize --script")
        return found

    return split


def _cause(frames: Frames) -> str:
    if len(frames.counts) < FEW_FRAMES:
        return "there may be too little text"
    is_marked = [any(map(is_mark, letter)) for letter in frames.letters]
    if np.average(is_marked, weights=frames.letter_counts()) > MANY_MARKED:
        return "if the vowels are marks on other letters, use normalize --marks split"
    kinds = judge(frames).kinds
    if kinds["syllabary"] > 0.5:
        return "they may stand for syllables, so see script-type and syllable-grid"
    return "the vowels may be unwritten, so see script-type" if kinds["abjad"] > 0.5 else "see script-type"
