"""The network that judges whether two signs share a consonant or a vowel. It passes messages between pairs.

Each pair of signs has a vector, its state. In each round the states give the probabilities of sharing a row and a
column, and those give better evidence: a sign's neighbours can be counted by row and by column, a sign can be
compared with a whole row, and two signs of one row cannot share a column. pfilters/training/grid.py runs this same
code on JAX arrays.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.models.network import Features, Network, rms_normalized, sigmoid
from pfilters.syllables.features import SignCounts, similarity

ROUNDS = 9
POOLED = 8  # how many numbers of a state are averaged over a row, over a column, and over all signs


class PairModel(NamedTuple):
    start: Network  # from the features of a pair to what every round adds to its state
    update: Network
    output: Network  # from a state to the log odds of sharing a row, and a column

    @classmethod
    def of(cls, networks: Mapping[str, Network]) -> PairModel:
        return cls(*(networks[name] for name in cls._fields))

    def table(self, features: Features) -> Floats:
        """Signs by signs by features, scaled."""
        columns = np.broadcast_arrays(*self.start.columns(features))
        return self.start.scaled(np.stack(columns, dtype=np.float32).transpose(1, 2, 0))

    def probabilities(self, state: Floats) -> Floats:
        """Two symmetric matrices, for rows and columns. See `log_odds` for their diagonals."""
        return sigmoid(self.log_odds(state))

    def log_odds(self, state: Floats) -> Floats:
        """The diagonals say whether a sign has no consonant (a pure vowel), and whether it has no vowel."""
        odds = self.output.outputs(state).transpose(2, 0, 1)
        symmetric: Floats = odds + odds.mT
        return symmetric

    def revised(self, state: Floats, start: Floats, shared: Floats, shares: Floats, partners: Floats) -> Floats:
        """One round. `shared` has the probabilities that the last one gave."""
        xp: Any = state.__array_namespace__()
        size = len(shares)
        shared = shared * (1 - np.eye(size, dtype=np.float32))
        mates = shared * shares**0.5  # common signs are better known, so they count for more
        mates = mates / (mates.sum(axis=-1, keepdims=True) + 0.03)
        over_row, over_column = (
            (mates[side] @ state[..., side * POOLED : (side + 1) * POOLED].reshape(size, -1)).reshape(size, size, -1)
            for side in (0, 1)
        )
        over_all = xp.broadcast_to(state[..., -POOLED:].mean(axis=1, keepdims=True), over_row.shape)
        own = xp.concat([state[..., :POOLED], over_row, over_column, over_all], axis=-1)
        # Two signs are compared by how each stands to every third.
        views = state[..., -2 * POOLED : -POOLED].transpose(2, 0, 1)
        views = (views - views.mean(axis=-1, keepdims=True)) * (shares * size) ** 0.25
        evidence = xp.concat([grid_features(shared, shares, partners), 2 * similarity(views)]).transpose(1, 2, 0)
        state = state + start + self.update.outputs(xp.concat([state, own, own.transpose(1, 0, 2), evidence], axis=-1))
        return rms_normalized(state)

    def judge(self, counts: SignCounts, pins: Floats) -> Floats:
        """The final state of each pair. `pins` is as in `pin_features`."""
        state = start = self.start.outputs(self.table(counts.features | pin_features(pins)))
        for _ in range(ROUNDS):
            state = self.revised(state, start, pinned(self.probabilities(state), pins), counts.shares, counts.partners)
        return state


def pin_features(pins: Floats) -> dict[str, Floats]:
    """`pins` is laid out as the probabilities are, with 1 for yes, -1 for no and 0 where the user has not said."""
    return {"pinned row": pins[0], "pinned column": pins[1]}


def pinned(shared: Floats, pins: Floats) -> Floats:
    obeying: Floats = shared * (pins == 0) + (pins > 0)
    return obeying


def grid_features(shared: Floats, shares: Floats, partners: Floats) -> Floats:
    """A stack of matrices: what the present rows and columns imply for each pair."""
    xp: Any = shared.__array_namespace__()
    row, column = shared
    roots = shares**0.5
    # Multiplying residuals by this pools them over each row or column, as if its signs were one.
    mass = (shared @ shares + shares)[..., None] ** 0.5
    pooling = (shared + np.eye(len(shares), dtype=np.float32)) * roots * roots[:, None] / mass / mass.mT
    profiles = partners[:, None] @ pooling
    # What a sign's column explains of its profile says nothing about its row, and the reverse.
    from_mates = shared * roots * roots[:, None] / (shared @ shares + 0.005)[..., None]
    explained = from_mates[:, None, None] @ profiles
    chains = [row @ row, column @ column, row @ column, column @ row]
    chains += [chains[2] @ row, chains[3] @ column]
    stacks = [
        shared,
        xp.log1p(xp.stack(chains)),
        xp.asinh(profiles),
        xp.asinh(xp.stack([explained[0, 0, 0], explained[1, 0, 1], explained[1, 2, 1]])),
        2 * similarity(profiles - explained),
        xp.log1p(xp.broadcast_to(shared.sum(axis=-1, keepdims=True), shared.shape)) - 1.5,
    ]
    features: Floats = xp.concat([stack.reshape(-1, *row.shape) for stack in stacks])
    return features
