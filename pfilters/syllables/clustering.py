"""From the probability that each two signs share a row (or a column) to the rows themselves."""

import numpy as np

from pfilters.core.arrays import Floats, Indices, Integers
from pfilters.models.network import logit

MARGIN = 0.3  # how far from chance toward certainty two signs must be, to be worth joining


def threshold(shared: Floats) -> float:
    """Columns are few, so two signs share one by chance more often than they share a row."""
    chance = shared[np.triu_indices(len(shared), 1)].mean()
    return float(chance + MARGIN * (1 - chance))


def cluster(shared: Floats, given: Indices) -> Indices:
    """A group number for each sign, by average linkage. The number of groups follows from the threshold.

    Signs with the same number from 0 in `given` stay together, and those with different ones apart.
    """
    size = len(shared)
    gains = (shared - threshold(shared)) * (1 - np.eye(size))
    groups = np.where(given >= 0, (given[:, None] == given).argmax(axis=1), np.arange(size))
    members = np.equal.outer(np.arange(size), groups).astype(float)
    sizes, between = members.sum(axis=1), members @ gains @ members.T
    between[np.outer(given >= 0, given >= 0) | np.eye(size, dtype=bool) | (np.outer(sizes, sizes) == 0)] = -np.inf
    while between.max() > 0:
        one, other = divmod(int((between / np.outer(sizes, sizes).clip(1)).argmax()), size)
        between[one] = between[:, one] = between[one] + between[other]
        between[other] = between[:, other] = -np.inf
        sizes[one] += sizes[other]
        groups[groups == other] = one
    # An early choice may look wrong once the groups are whole.
    for sign in np.tile(np.flatnonzero(given < 0), 2):
        totals = np.bincount(groups, gains[sign], size + 1)
        groups[sign] = totals.argmax() if totals.max() > 0 else size + 1 + sign
    return groups


def placement_features(shared: Floats, groups: Indices, counts: Integers) -> dict[str, Floats]:
    """For each sign, what tells whether it is in the right group."""
    others = 1 - np.eye(len(shared))
    members = np.equal.outer(groups, np.unique(groups))
    affinity = (shared * others) @ members / (others @ members).clip(1)
    own, sizes = affinity[members], members @ members.sum(axis=0)
    return {
        "own group": logit(own),
        "best other group": logit((affinity * ~members).max(axis=1)),
        "whole group": logit(members @ (own @ members) / sizes),
        "group size": np.log(sizes),
        "odd group": sizes % 2.0,
        "count": np.log(counts),
    }
