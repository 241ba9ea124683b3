"""The evidence for a role, in a few words: plain counts that a reader can check against the text."""

from collections.abc import Sequence

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Flags, Floats
from pfilters.core.text import Text
from pfilters.stats.sampling import sign_totals
from pfilters.writing.roles.contexts import Side


def of_signs(text: Text, roles: Sequence[str]) -> list[str]:
    """Shares are of a sign's occurrences. Numerals and punctuation are taken to lie outside words."""
    words, size = text.vocabulary, len(text.letters)
    counts = np.repeat(words.counts, words.lengths)
    totals = sign_totals(words.codes, counts, size)

    def share(found: Flags) -> Floats:
        return np.asarray(sign_totals(words.codes, found * counts, size) / np.maximum(totals, 1))

    is_letter = np.array([role in ("letter", "variant") for role in roles] + [True, False, False])
    is_numeral = np.array([role == "numeral" for role in roles] + [False] * -GAP)
    before, after = Side(words, after=False), Side(words, after=True)
    left, right = is_letter[before.sign(1)], is_letter[after.sign(1)]
    places = {
        "starts a word": share(~left & right),
        "ends a word": share(left & ~right),
        "inside a word": share(left & right),
        "touches no letter": share(~left & ~right),
    }
    by_numeral = share(is_numeral[before.sign(1)] | is_numeral[after.sign(1)])
    leaves_word = share((left & (before.count_as_word() > 0)) | (right & (after.count_as_word() > 0)))

    def describe(sign: int, role: str) -> str:
        if role == "divider":
            return _of_divider(text)
        if not totals[sign]:
            return "not in the part of the text that was judged"
        place = max(places, key=lambda name: places[name][sign])
        said = f"{place} in {places[place][sign]:.0%}"
        if role == "numeral":
            return f"{said}; beside a numeral in {by_numeral[sign]:.0%}"
        if role == "punctuation" and place != "touches no letter":
            return f"{said}; the word also occurs without it in {leaves_word[sign]:.0%}"
        return said

    return [describe(sign, role) for sign, role in enumerate(roles)]


def _of_divider(divided: Text) -> str:
    lengths, counts = divided.vocabulary.lengths, divided.vocabulary.counts
    recurring = counts[counts > 1].sum() / counts.sum()
    return f"cuts pieces of {np.average(lengths, weights=counts):.1f} signs, {recurring:.0%} of which recur"


def of_pair(base: str, shared_words: float) -> str:
    if not shared_words:
        return f"its neighbours are those of {base}"
    return f"{shared_words:.0f} of its words also {'occurs' if shared_words == 1 else 'occur'} with {base}"
