"""Features of the commonest signs, each taken in turn for a word divider.

A divider is never doubled, and cuts the text into pieces that recur and that have vowels. Repeated passages begin and
end at it, since after it any word may follow.
"""

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Codes
from pfilters.core.arrays import Flags, Floats, places_in
from pfilters.core.text import Text
from pfilters.stats.information import common_signs, entropy, mutual_information
from pfilters.stats.pairs import PairCounts
from pfilters.writing.direction import vowels_by_cut
from pfilters.writing.roles.contexts import mixed

CANDIDATES = 10
EXCERPT = 12_000  # signs and spaces
REPEATS = 3, 5, 8  # lengths


def divider_features(text: Text) -> dict[str, Floats]:
    """A row for each of the first CANDIDATES signs."""
    codes = np.append(text.codes[:EXCERPT], ROW_END).astype(np.intp)
    size = len(text.letters)
    counts = np.bincount(codes[codes >= 0], minlength=size)
    is_vowel = vowels_by_cut(codes, size)
    rows = [_pieces(codes, sign, is_vowel) | _neighbours(codes, sign, is_vowel) for sign in range(size)[:CANDIDATES]]
    own = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    own |= {name: values[:CANDIDATES] for name, values in _ends_of_repeats(codes, size).items()}
    shared = {
        "text size": np.log1p(counts.sum()),
        "inventory": np.log(common_signs(counts)),
        "spaces": np.sqrt(np.mean(codes == SPACE)),
        "row ends": np.sqrt(np.mean(codes == ROW_END)),
    }
    rivals = {f"{name}, beside the others": values - np.median(values) for name, values in own.items()}
    return own | rivals | {name: np.full(len(rows), value) for name, value in shared.items()}


def _pieces(codes: Codes, sign: int, is_vowel: Flags) -> dict[str, float]:
    is_cut = (codes == sign) | (codes == SPACE) | (codes == ROW_END)
    lengths = np.diff(np.flatnonzero(is_cut), prepend=-1) - 1
    lengths, signs = lengths[lengths > 0], codes[~is_cut]
    piece = np.repeat(np.arange(len(lengths)), lengths)
    hashes = np.zeros(len(lengths), np.uint64)
    np.add.at(hashes, piece, mixed(mixed(signs) + places_in(lengths).astype(np.uint64)))
    _, first, kind, counts = np.unique(hashes, return_index=True, return_inverse=True, return_counts=True)
    pieces, total, recurs = len(lengths) + 1e-9, len(signs) + 1e-9, counts[kind] > 1
    mean, vowels = (total + 1) / (pieces + 1), np.bincount(piece, is_vowel[signs], len(lengths))
    spelling = entropy(np.bincount(signs - GAP)) * (lengths[first] + 1).sum()
    return {
        "length": np.log(mean),
        "spread of lengths": np.sqrt(((lengths - mean) ** 2).sum() / pieces) / mean,
        "longest": np.log(lengths.max(initial=1) / mean),
        "entropy of lengths": entropy(np.bincount(lengths)) - np.log(mean),
        **{f"pieces of {length}": np.sqrt((lengths == length).sum() / pieces) for length in (1, 2, 3)},
        "long pieces": np.sqrt((lengths > 20).sum() / pieces),
        "pieces that recur": recurs.sum() / pieces,
        "signs in pieces that recur": lengths @ recurs / total,
        "signs in distinct pieces": lengths[first].sum() / total,
        "description length": (spelling + pieces * entropy(counts)) / len(codes),
        "pieces without a vowel": np.sqrt((vowels == 0).sum() / pieces),
        "distinct pieces without a vowel": np.sqrt((vowels[first] == 0).sum() / (len(first) + 1)),
        "pieces of vowels": np.sqrt((vowels == lengths).sum() / pieces),
    }


def _neighbours(codes: Codes, sign: int, is_vowel: Flags) -> dict[str, float]:
    places = np.flatnonzero(codes == sign)
    left, right, total = codes[places - 1], codes[places + 1], len(places) + 1
    features = {
        "share": np.log(total / len(codes)),
        "doubled": np.sqrt((right == sign).sum() / total),
        "next but one": np.sqrt((codes[places - 2] == sign).sum() / total),
        "information across": mutual_information(PairCounts.of(left - GAP, right - GAP)),
        "alternation across": (is_vowel[left] != is_vowel[right]).sum() / total,
    }
    for name, side in (("left", left), ("right", right)):
        features[f"entropy on the {name}"] = entropy(np.bincount(side - GAP))
        features[f"vowels on the {name}"] = is_vowel[side].sum() / total
        features[f"spaces on the {name}"] = np.sqrt((side == SPACE).sum() / total)
        features[f"row ends on the {name}"] = np.log(((side == ROW_END).sum() + 1) / ((codes == ROW_END).sum() + 5))
    return features


def _ends_of_repeats(codes: Codes, size: int) -> dict[str, Floats]:
    """Of the repeated strings that end (or start) with each sign, how freely they go on: their branching entropy."""
    features: dict[str, Floats] = {}
    for name, run in (("after", codes - GAP), ("before", codes[::-1] - GAP)):
        strings, following = mixed(run), np.roll(run, -1)
        for length in range(2, max(REPEATS) + 1):
            strings = mixed(np.roll(strings, 1) + run.astype(np.uint64))
            if length in REPEATS:
                _, first, kind, counts = np.unique(strings, return_index=True, return_inverse=True, return_counts=True)
                branches = np.bincount(PairCounts.of(kind, following).first)
                repeats, branching = (np.bincount(run[first], x > 1, size - GAP)[-GAP:] for x in (counts, branches))
                features[f"branching {name} {length}"] = (branching + 1) / (repeats + 3)
                features[f"share of branching {name} {length}"] = np.log((branching + 1) / (branching.sum() + 10))
    return features
