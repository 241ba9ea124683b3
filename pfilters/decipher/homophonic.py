"""Homophonic substitution, with any number of signs for each letter: annealed chains propose the keys.

The letter model's own landscape is too rugged to climb when most signs occur only a few times. So a chain starts
under the summed log frequencies of short n-grams, as in Van Eycke's AZdecrypt, goes on under a blend of the two,
and ends under the letter model alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from pfilters.core.alphabet import GAP, Codes
from pfilters.core.arrays import Flags, Indices
from pfilters.core.cores import on_all_cores
from pfilters.decipher.annealing import channel_cost, letter_totals, random_keys, sign_scores
from pfilters.decipher.plaintext import ORDER, solve_with
from pfilters.decipher.problem import Problem, Solution
from pfilters.decipher.sign_ngrams import windows_of
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores
from pfilters.stats.sampling import sign_counts

if TYPE_CHECKING:
    from pfilters.decipher import gibbs

SHORT_ORDER = 4  # 5-grams outgrow the processor's cache, and are harder to climb
MOST_TABLE_BYTES = 1 << 25  # a large alphabet gets shorter n-grams
RAREST, STEPS_PER_NAT = -19.0, 15  # log frequencies are kept in one byte, and all below the least count alike
# A row: the share of the sweeps that lead up to it, and the four weights of `gibbs.run_chain`.
SCHEDULE = np.array(
    [
        (0.00, 0.67, 0.37, 0.00, 1.00),  # hot enough to forget the start
        (0.14, 0.89, 0.49, 0.00, 1.00),
        (0.01, 0.89, 0.49, 0.09, 0.70),
        (0.80, 0.89, 0.49, 0.30, 0.62),  # keys take shape in this stretch
        (0.01, 1.00, 0.55, 0.80, 0.00),
        (0.04, 1.30, 0.73, 2.50, 0.00),  # frozen
    ]
)
USUAL_COUNT, HEAT_POWER = 3.5, 0.8  # the schedule suits signs of this mean count; commoner ones need more heat
SWEEPS_PER_SIGN, SWEEPS = 10, (100, 2000)  # at the usual count, and the least and the most
CHAINS, FEWEST_CHAINS = 64, 8  # at the usual count, and at any
MOST_WORK = 40_000_000  # chains times sweeps times symbols: some seconds
CHAINS_AT_ONCE = 8  # then the search looks whether it is done
CONFIRMATIONS, ALIKE = 2, 0.8  # it is, once so many chains agree with the best one on this share of the text
SPACES_LEAD = 0.15  # nats a sign
NOISE = 1 << 16  # random numbers, which every chain reads from random places


def solve_homophonic(problem: Problem) -> Solution:
    return solve_with(_search, problem, one_to_one=False)


def _search(problem: Problem) -> list[Keys]:
    """The keys of the best chains. In a text without spaces, some signs may stand for them."""
    layouts = [problem.spaced, *([True] if problem.known.has_words and not problem.spaced else [])]
    searches = [Chains(problem, problem.known.letter_model(ORDER, spaced)) for spaced in layouts]
    usual = min(CHAINS * searches[0].hardness, MOST_WORK / (searches[0].sweeps * len(problem.stream)))
    most = max(int(problem.effort * max(usual, FEWEST_CHAINS)), 2)
    for search in searches:
        search.run(min(most, CHAINS_AT_ONCE) // len(searches))
    search = max(searches, key=Chains.promise)
    while len(search.keys) < most and not (search.confirmed() and len(search.keys) >= problem.effort * CONFIRMATIONS):
        search.run(min(most - len(search.keys), CHAINS_AT_ONCE))
        problem.progress(len(search.keys) / most)
    return list(search.keys[:, None])


class Chains:
    """Independent searches of one cipher. `keys` and `scores` are where they have ended so far, best first."""

    def __init__(self, problem: Problem, model: LetterModel) -> None:
        from pfilters.decipher import gibbs

        self.problem, self.model, self._run_chain = problem, model, gibbs.run_chain
        self.keys, self.scores = np.zeros((0, len(problem.pinned)), np.int32), np.zeros(0)
        self._rng = np.random.default_rng(problem.seed)
        self._noise = self._rng.gumbel(size=NOISE).astype(np.float32)
        self._counts = sign_counts(problem.stream, len(problem.pinned))
        self.hardness = min(USUAL_COUNT * np.count_nonzero(self._counts) / max(self._counts.sum(), 1), 1)
        self.sweeps = int(np.clip(SWEEPS_PER_SIGN * problem.signs * self.hardness, *SWEEPS))
        self._tables, self._cipher = _tables(model), self._index()
        self._chain(problem.pinned, 0, 0)  # compiled here, it serves every core

    def run(self, chains: int) -> None:
        keys, scores = self.from_pins([self.problem.pinned] * chains, self.sweeps)
        keys, scores = np.concatenate((self.keys, keys)), np.concatenate((self.scores, scores))
        order = np.argsort(-scores, kind="stable")
        self.keys, self.scores = keys[order], scores[order]

    def from_pins(self, pins: Sequence[Keys], sweeps: int) -> tuple[Keys, Scores]:
        """The end of a chain from each partial key, and its log probability up to a constant."""
        starts = list(zip(pins, self._rng.integers(1 << 31, size=len(pins)).tolist(), strict=True))
        keys = np.array(list(on_all_cores(lambda start: self._chain(*start, sweeps), starts, warm_up=True)))
        model, stream = self.model, self.problem.stream
        priors = self.problem.letter_prior[np.arange(keys.shape[1]), keys].sum(1)
        return keys, model.score(model.spell(keys, stream)).sum(1) + sign_scores(model, stream, keys) + priors

    def confirmed(self) -> bool:
        alike = (self.keys[1:] == self.keys[0]) @ self._counts >= ALIKE * self._counts.sum()
        return bool(alike.sum() >= CONFIRMATIONS)

    def promise(self) -> float:
        """The best score. Spaces make even nonsense likelier, so signs for them have to show a clear lead."""
        finds_spaces = self.model.has_spaces and not self.problem.spaced
        return float(self.scores[0] - finds_spaces * SPACES_LEAD * len(self.problem.stream))

    def _chain(self, pinned: Keys, seed: int, sweeps: int) -> Keys:
        model = self.model
        key = random_keys(model, pinned, 1, np.random.default_rng(seed))
        totals = letter_totals(key, self._counts, model.size)[0].astype(np.uint32)
        marked = model.spell(key[0], np.append(np.arange(len(pinned)), np.arange(GAP, 0))).astype(np.uint32)
        cipher = self._cipher._replace(free=np.flatnonzero(pinned == model.blank).astype(np.uint32))
        self._run_chain(self._tables, cipher, marked, totals, self._schedule(sweeps), self._noise, seed)
        return marked[: len(pinned)].astype(np.int32)

    def _schedule(self, sweeps: int) -> gibbs.Singles:
        stages = SCHEDULE[:, 1:].copy()
        stages[:-1, :3] *= self.hardness**HEAT_POWER
        times = np.linspace(0, 1, sweeps)
        return np.column_stack([np.interp(times, SCHEDULE[:, 0].cumsum(), column) for column in stages.T]).astype("f")

    def _index(self) -> gibbs.Cipher:
        from pfilters.decipher.gibbs import Cipher

        model, stream, signs = self.model, self.problem.stream, len(self.problem.pinned)
        prior = self.problem.letter_prior[:, : model.blank].astype(np.float32)
        if self.problem.spaces or not model.has_spaces:
            prior = prior[:, : model.space].copy()
        order = _short_order(model)
        short, sign, place, repeats = _holding(stream, order, signs)
        others = short[np.arange(order) != place[:, None]].reshape(-1, order - 1)
        return Cipher(
            np.zeros(0, np.uint32),
            self._counts.astype(np.uint32),
            prior,
            channel_cost(np.arange(len(stream) + 1.0)).astype(np.float32),
            _grouped(np.column_stack((place, others))[~repeats], sign[~repeats], signs),
            _grouped(short[repeats], sign[repeats], signs),
            _grouped(*_holding(stream, model.order, signs)[:2], signs),
        )


def _holding(stream: Codes, order: int, signs: int) -> tuple[Codes, Codes, Indices, Flags]:
    """Each n-gram once for each sign in it, with that sign, its first place, and whether it has another."""
    windows = windows_of(np.append(stream, np.full(order - 1, GAP, np.int32)), order)
    same = windows[:, :, None] == windows[:, None, :]
    window, place = np.nonzero((same.argmax(2) == np.arange(order)) & (windows >= 0))
    return windows[window] % (signs - GAP), windows[window, place], place, same.sum(2)[window, place] > 1


def _grouped(items: Codes, sign: Codes, signs: int) -> gibbs.Windows:
    from pfilters.decipher.gibbs import Windows

    starts = np.append(0, np.bincount(sign, minlength=signs).cumsum())
    return Windows(np.ascontiguousarray(items[np.argsort(sign, kind="stable")], np.uint32), starts.astype(np.uint32))


def _short_order(model: LetterModel) -> int:
    fitting = (n for n in range(min(SHORT_ORDER, model.order), 2, -1) if n * model.size**n <= MOST_TABLE_BYTES)
    return next(fitting, 2)


@lru_cache(maxsize=2)
def _tables(model: LetterModel) -> gibbs.Tables:
    from pfilters.decipher.gibbs import LANES, Tables

    order, size = _short_order(model), model.size
    steps = ((model.joint_scores(order) - RAREST) * STEPS_PER_NAT).clip(0, 255).round().astype(np.uint8)
    rows = np.zeros((order, size ** (order - 1), -(-size // LANES) * LANES), np.uint8)
    for place in range(order):
        rows[place, :, :size] = np.moveaxis(steps, place, -1).reshape(-1, size)
    nats = 1 / (STEPS_PER_NAT * order)  # each letter is in `order` n-grams
    return Tables(rows.reshape(-1, rows.shape[2]), nats, size, model.by_recent, model.by_oldest, model.table)
