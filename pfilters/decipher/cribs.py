"""A crib: some words that the plaintext is thought to hold, at a given place or at one to be found."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.arrays import Indices
from pfilters.core.errors import InputError
from pfilters.decipher import controls
from pfilters.decipher.homophonic import Chains
from pfilters.decipher.key import Spelling
from pfilters.decipher.plaintext import ORDER
from pfilters.decipher.problem import SAMPLE, Problem
from pfilters.models.letter_ngrams import Keys
from pfilters.stats.sampling import sign_counts

MOST_TRIED = 1000  # of the different ways to place a crib; a long text has more, and the likeliest are kept
WORK = 10_000_000  # chains times sweeps times symbols, in each round of the race among them
SURVIVORS = 4  # one in so many goes on to the next round
FEWEST_SWEEPS = 20


def place_crib(problem: Problem, crib: Spelling, at: int | None, one_to_one: bool) -> tuple[dict[int, Spelling], int]:
    """The letters that the crib gives to signs, and its place: that of its first sign in the text, counted from 1."""
    letters = np.array([letter for letter in crib if letter != SPACE], np.int32)
    stream, written = problem.stream[problem.stream != SPACE], problem.written[problem.written != SPACE]
    # Given nulls and strings make places in the text differ from those in `stream`.
    lengths = [len(set_out) - set_out.count(SPACE) for set_out in _written_out(problem)]
    ends = np.append(lengths, (1, 0, 0))[written].cumsum()
    starts = np.arange(len(stream) - len(letters) + 1)
    if at is not None:
        starts = starts[starts == (0 if at == 1 else ends[min(at - 2, len(ends) - 1)])]
    starts = _consistent(problem, stream, letters, starts, one_to_one)
    if not len(starts):
        where = "anywhere" if at is None else f"at sign {at}"
        raise InputError(f"the crib does not fit {where}: it would run past the end, or give a sign two letters")
    stretches = sliding_window_view(stream, len(letters))[starts]
    first = np.sort(np.unique(stretches, axis=0, return_index=True)[1])
    best = first[_likeliest(problem, stretches[first], letters) if len(first) > 1 else 0]
    pairs = zip(stretches[best].tolist(), letters.tolist(), strict=True)
    found: dict[int, Spelling] = {sign: (letter,) for sign, letter in pairs if sign < problem.signs}
    return found, int(np.searchsorted(ends, starts[best], "right")) + 1


def _written_out(problem: Problem) -> list[Spelling]:
    return [problem.odd.get(sign, (sign,)) or () for sign in range(problem.signs)]


def _consistent(problem: Problem, stream: Codes, letters: Codes, starts: Indices, one_to_one: bool) -> Indices:
    """The places at which no sign gets two letters."""
    is_free = problem.pinned > len(problem.known.text.letters)
    for place, letter in enumerate(letters):
        signs = stream[starts + place].clip(0)
        starts = starts[(stream[starts + place] >= 0) & (is_free[signs] | (problem.pinned[signs] == letter))]
        for earlier in range(place):
            same = stream[starts + earlier] == stream[starts + place]
            starts = starts[~same if letters[earlier] != letter else same | (not one_to_one)]
    return starts


def _likeliest(problem: Problem, stretches: Codes, letters: Codes) -> int:
    """A race: short searches from every placement, and longer ones from the best of them."""
    problem = controls.once(problem, SAMPLE)
    model = problem.known.letter_model(ORDER, problem.spaced)
    counts = sign_counts(problem.stream, len(problem.pinned))
    # A sign can be no commoner than its letter, and in a long text the more of the letter it covers the better.
    excess = np.log(counts[stretches].clip(1) / counts.sum()) - model.letter_scores[letters]
    racing = np.argsort(np.maximum(excess, -excess / 4).sum(1), kind="stable")[:MOST_TRIED]
    chains = Chains(problem, model)
    while len(racing) > 1:
        pins: Keys = np.tile(problem.pinned, (len(racing), 1))
        np.put_along_axis(pins, stretches[racing].astype(np.intp), letters, axis=1)
        sweeps = int(np.clip(problem.effort * WORK / len(racing) / len(problem.stream), FEWEST_SWEEPS, chains.sweeps))
        scores = chains.from_pins(list(pins), sweeps)[1]
        racing = racing[np.argsort(-scores, kind="stable")[: -(-len(racing) // SURVIVORS)]]
    return int(racing[0])
