"""Algorithm 2 of Thaine & Penn (2019), section 4.1: abjad or alphabet, by divergence.

N = Σ |D|(vowel ‖ vowel) − Σ |D|(vowel ‖ consonant), over ordered pairs of letters, where
|D|(p ‖ q) = Σ |p ln(p / q)| over the frames that hold both, and p is P(letter | frame).
"""

from dataclasses import dataclass, replace

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.result import Column, Result
from pfilters.core.text import Text, as_frames
from pfilters.writing.assumptions import Classes, is_neither, vowels_and_consonants

BOUNDARY = -100
# N grows with the text, so a long text is judged by samples of one size.
SAMPLE_LETTERS = 9000
SAMPLES = 5
# In a short text an abjad's N has not yet fallen to the boundary, so only a clearly positive N means an alphabet.
SHORT_LETTERS, SHORT_BOUNDARY = 4500, 20
FEWEST_LETTERS = 1000


@dataclass(frozen=True, repr=False)
class Divergence(Result):
    verdict: str
    n: float  # of the whole text
    sample_n: float  # the figure that is judged
    letters: int

    def to_table(self) -> dict[str, Column]:
        return {"verdict": [self.verdict], "N": [self.n], "sample_N": [self.sample_n], "letters": [self.letters]}


def kl_abjad(text: Text | Frames, classes: Classes | None = None, paper: bool = False) -> Divergence:
    """Tell an abjad from an alphabet by how the frames of a `Text` diverge. Returns the `verdict` and `n`.

    `classes` is a split, or a class for each letter; the default is `svd_split`.
    With `paper`, the whole text's N is held against the boundary, whatever its length.

    >>> pf.kl_abjad(pf.normalize(pf.sample())).verdict
    'alphabet'
    """
    frames = as_frames(text)
    frames.need_both_sides()
    length = int(frames.counts.sum())
    try:
        whole = judged = divergence(frames, classes, paper)
    except InputError:
        if classes is not None or paper:
            raise
        return Divergence("undetermined", np.nan, np.nan, length)  # too little text to split the letters
    if length > SAMPLE_LETTERS and not paper:
        judged = float(np.median([divergence(_sample(frames, seed), classes) for seed in range(SAMPLES)]))
    verdict = "abjad" if judged < BOUNDARY else "alphabet"
    unclear = length < FEWEST_LETTERS or length < SHORT_LETTERS and BOUNDARY <= judged < SHORT_BOUNDARY
    if not paper and (unclear or is_neither(frames)):
        verdict = "undetermined"
    return Divergence(verdict, whole, judged, length)


def divergence(frames: Frames, classes: Classes | None = None, paper: bool = False) -> float:
    is_vowel, is_consonant = vowels_and_consonants(frames, classes, paper)
    frames = frames.without(~is_vowel & ~is_consonant).readable()
    frame = frames.frame_numbers()
    p = frames.counts / np.bincount(frame, frames.counts)[frame]
    # With a frame's entries in rising order, |ln p - ln q| needs no absolute value, and running sums do the pairs.
    order = np.lexsort((p, frame))
    frame, p, vowel = frame[order], p[order], is_vowel[frames.letter[order]]
    sign, log_p = np.where(vowel, 1, -1), np.log(p)

    def below_less_above(values: Floats) -> Floats:
        totals = np.bincount(frame, values)
        up_to = np.cumsum(values) - (np.cumsum(totals) - totals)[frame]
        difference: Floats = 2 * up_to - totals[frame]
        return difference

    return float((p * (log_p * below_less_above(sign) - below_less_above(sign * log_p)))[vowel].sum())


def _sample(frames: Frames, seed: int) -> Frames:
    counts = np.random.default_rng(seed).binomial(frames.counts, SAMPLE_LETTERS / frames.counts.sum())
    return replace(frames, counts=counts).where(counts > 0)
