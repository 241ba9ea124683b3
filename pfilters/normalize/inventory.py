"""Every sign of a raw text, and what `normalize` makes of it, as a profile that can be edited."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pfilters.core.arrays import sum_by_key
from pfilters.core.notation import GAP_MARK, compose, spell
from pfilters.core.result import Columns
from pfilters.core.text import row_weights
from pfilters.formats.profile import WORD_END, WORD_START, Outcome, grapheme_cell, mapping_cell
from pfilters.formats.signs.spacing import NEWLINE
from pfilters.normalize.reading import read_parts
from pfilters.normalize.sources import Passage


def inventory(passages: Iterable[Passage]) -> Columns:
    counts: Counter[str] = Counter()
    for passage in passages:
        normalizer = passage.normalizer
        for signs, line_counts in read_parts(passage, normalizer.signs):
            weights = np.ones(len(signs), np.int64)
            if line_counts is not None:
                weights = row_weights(signs == NEWLINE, np.array(line_counts))
            for symbol, count in zip(*(column.tolist() for column in sum_by_key(signs, weights)), strict=True):
                counts[compose(normalizer.symbols.string(symbol))] += count
    found = [sign for sign, _ in counts.most_common() if "\n" not in sign and sign not in (WORD_START, WORD_END)]
    outcomes = [normalizer.outcome(sign) for sign in found]
    written = [normalizer.named(sign) for sign in found]
    bare = [sign.strip(WORD_START + WORD_END) for sign in written]
    return {
        "Grapheme": [grapheme_cell(sign) for sign in written],
        "mapping": [mapping_cell(outcome) for outcome in outcomes],
        "count": [counts[sign] for sign in found],
        "fate": [_fate(sign, outcome) for sign, outcome in zip(bare, outcomes, strict=True)],
        "codepoints": [" ".join(f"U+{ord(c):04X}" for c in sign) for sign in bare],
        "name": [" + ".join(unicodedata.name(c, "UNNAMED") for c in sign) for sign in bare],
    }


def _fate(sign: str, outcome: Outcome) -> str:
    return {(spell(sign),): "letter", (): "removed", (" ",): "word break", (GAP_MARK,): "gap"}.get(outcome, "folded")
