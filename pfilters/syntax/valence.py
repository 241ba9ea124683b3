"""The text's own grammar: the dependency model with valence (Klein & Manning 2004).

Each class has its probabilities of taking a first dependent on each side, of taking a further one, and of each class
for that dependent. They are estimated from the trees that seem likely so far, and then help to judge the trees.
"""

from collections.abc import Sequence

import numpy as np

from pfilters.core.arrays import Indices
from pfilters.syntax.projective import Parts

LEFT, ROOT, RIGHT = range(3)
DEPENDENT_PSEUDOCOUNT = 10  # of average class, added to those of every head


def grammar_scores(classes: Sequence[Indices], probabilities: Sequence[Parts]) -> list[Parts]:
    """Estimate the grammar from some batches of sentences, and score the same batches with it."""
    running = np.concatenate([batch.ravel() for batch in classes])
    counts = np.bincount(running)
    size = len(counts)
    rules = [_rules(batch, size) for batch in classes]
    expected = np.concatenate([parts.arcs.ravel() for parts in probabilities])
    uses = np.bincount(np.concatenate([rule.ravel() for rule in rules]), expected, 3 * size * size)
    uses = uses.reshape(3, size, size)

    # A dependent's class is weighed against its share of the text, which is the same in every tree.
    dependents = uses.sum(axis=2, keepdims=True)
    arcs = np.log((uses * len(running) / counts + DEPENDENT_PSEUDOCOUNT) / (dependents + DEPENDENT_PSEUDOCOUNT))
    sides = np.zeros((size, 2))
    for column, side in enumerate((LEFT, RIGHT)):
        taking = np.bincount(running, np.concatenate([parts.sides[..., column].ravel() for parts in probabilities]))
        first = (taking + 1) / (counts + 2)
        further = (np.maximum(dependents[side, :, 0] - taking, 0) + 0.5) / (dependents[side, :, 0] + 2)
        arcs[side] += np.log(further)[:, None]
        sides[:, column] = np.log(first / further * (1 - further) / (1 - first))
    arc_scores, side_scores = arcs.astype(np.float32).ravel(), sides.astype(np.float32)
    return [Parts(arc_scores[rule], side_scores[batch]) for rule, batch in zip(rules, classes, strict=True)]


def _rules(classes: Indices, size: int) -> Indices:
    """For each arc, one number for its side, its head's class and its dependent's."""
    positions = np.arange(classes.shape[1])
    side = ROOT + np.sign(positions - positions[:, None])
    return np.asarray((side * size + classes[:, :, None] * (side != ROOT)) * size + classes[:, None, :])
