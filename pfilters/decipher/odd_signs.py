"""Finding the signs that are no letter: nulls, signs for the space, and codes for words or for strings like `sch`.

This starts from a key that reads every sign as a letter and is mostly right.
"""

from collections.abc import Sequence

import numpy as np

from pfilters.core.arrays import Indices
from pfilters.decipher.key import Spelling
from pfilters.decipher.problem import Solution
from pfilters.decipher.sign_values import CODE, ESTABLISHED, LETTER, SignValues

SURELY_ODD = 0.8  # the probability that a sign needs of being no letter, or it stays one
NAMED = 0.7  # the probability that a code needs of being one word, or it is left open
MOST_CHANGES = 40


def find_odd_signs(table: SignValues, values: Sequence[Spelling | None]) -> list[Spelling | None]:
    """The best key that can be reached from this one by making signs odd, or letters again."""
    key = _climb(table, table.numbered(values))
    may_have_spaces = table.problem.known.has_words and not table.problem.spaces
    if may_have_spaces and table.null in key[table.free] and table.space not in key:  # a space looks like a null
        spaced = _climb(table, np.where(table.free & (key == table.null), table.space, key))
        key = max(key, spaced, key=table.score)
    probabilities, is_code = table.probabilities(key), table.kinds[key] == CODE
    as_letter, as_code = probabilities[:, : table.open], probabilities[:, table.kinds == CODE].sum(1)
    names = probabilities * (table.kinds == CODE)
    key = np.where(is_code, np.where(names.max(1) >= NAMED * as_code, names.argmax(1), table.open), key)
    key = np.where((table.kinds[key] != LETTER) & (as_letter.sum(1) > 1 - SURELY_ODD), as_letter.argmax(1), key)
    if np.any((table.kinds[key] == CODE) & (table.counts >= ESTABLISHED)):  # then a doubtful sign is one more code
        key = np.where((table.kinds[key] == LETTER) & (as_code > as_letter.max(1)), table.open, key)
    return [table.values[number] for number in key]


def weigh_odd_values(table: SignValues, solution: Solution) -> Solution:
    """The solution with odd values among each sign's rivals. An open sign is right if it is any code."""
    key, letters = table.numbered(solution.chosen), table.open + 1
    probabilities = table.probabilities(key)
    probabilities[key == table.open, table.open] = probabilities[key == table.open][:, table.kinds == CODE].sum(1)
    support = np.log(probabilities.clip(1e-300, 1))
    # The search has weighed these already, and with a better model.
    searched = np.zeros(support.shape, bool)
    searched[table.kinds[key] == LETTER, : table.open] = True
    if table.one_to_one:
        searched[:, key[table.kinds[key] == LETTER]] = False
        searched[np.arange(len(key)), key] = table.kinds[key] == LETTER
    share = np.logaddexp.reduce(np.where(searched, support, -np.inf), axis=1, keepdims=True)
    support[searched] = -np.inf
    support[:, :letters] = np.logaddexp(support[:, :letters], share + solution.support[:, :letters])
    return solution._replace(values=table.values, key=key.astype(np.int32), support=support)


def _climb(table: SignValues, key: Indices) -> Indices:
    """Make all the promising changes to or from an odd value, each if the whole text bears it out."""
    score, made = table.score(key), 0
    while made < MOST_CHANGES:
        changes, before = table.changes(key), made
        changes[table.kinds[key] == LETTER, : table.open] = -np.inf
        gains = changes.max(1)
        for sign in np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > 0)]:
            changed = np.where(np.arange(len(key)) == sign, changes[sign].argmax(), key)
            if (changed_score := table.score(changed)) > score:
                key, score, made = changed, changed_score, made + 1
        if made == before:
            break
    return key
