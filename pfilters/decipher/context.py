"""A bilingual dictionary from the contexts of words: the closing idea of Sukhotin (1988).

As for letters, the best mapping makes the two tables of neighbours agree. Here the tables hold how
far each pair of words departs from chance, and the mapping starts out soft and is slowly hardened
(Gold & Rangarajan 1996, A graduated assignment algorithm for graph matching).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Floats, Indices
from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary
from pfilters.decipher.verdict import HOPEFUL, Evidence, trust_in, unless_disputed
from pfilters.decipher.word_map import WordMap
from pfilters.stats.information import expected_by_chance
from pfilters.stats.pairs import bigrams
from pfilters.stats.sampling import repeats
from pfilters.stats.spacing import is_spaced

Matrix = NDArray[np.float32]

WORDS = 400
FEWEST_WORDS, MOST_WORDS = 5, 2000
LEAST_COUNT = 3
# The distances at which words count as context, whether their order matters, and the table's weight.
WINDOWS = [(range(1, 2), True, 1.0), (range(2, 4), True, 0.5), (range(2, 12), False, 1.0)]
FREQUENCY_WEIGHT = 0.02
TEMPERATURES = np.geomspace(0.03, 0.005, 30)
CHECKED_WORDS = 200  # in the checks of the verdict
LONG_QUOTATION = 6  # words; a longer stretch that recurs counts once
COSINE_NATS = 10  # what a lead in a word's cosine is worth, on the scale of the verdict on a key
LEAST_AGREEMENT = 0.3  # of the halves, whatever their lead
FEWEST_RUNNING = 10_000  # words; in a shorter text even a translation may not show


def map_by_context(
    text: Text, known: Text, top: int = 3, words: int = WORDS, progress: Progress = no_progress
) -> WordMap:
    """Match the commonest `words` of two `Text`s by their contexts, and return the `top` candidates for each.

    A score is the cosine of two words' contexts, times their match.

    >>> text = pf.normalize(pf.sample())
    >>> pf.map_by_context(text, text).to_table()["maps_to"][0]
    'the'
    """
    check_whole("top", top)
    check_whole("words", words)
    if words > MOST_WORDS:
        raise InputError(f"matching by context takes up to {MOST_WORDS:,} words; lower --words")
    ours, theirs = _running_words(text, "unknown"), _running_words(known, "known")
    size = min(max(words, WORDS), *(int(np.count_nonzero(each.counts >= LEAST_COUNT)) for each in (ours, theirs)))
    mapping, cosines = _match(_Side.of(ours, size), _Side.of(theirs, size), progress)
    best = np.argsort(-mapping, axis=1, kind="stable")[:words, :top]
    candidates = [[theirs.words[n] for n in row] for row in best.tolist()]
    scores = np.take_along_axis((mapping * cosines.clip(0, 1))[:words], best, 1).astype(float)
    asked = ours.take(slice(len(best)))
    return WordMap(
        text.letters, known.letters, asked.words, asked.counts, candidates, scores, _judge(ours, theirs, size)
    )


class _Side(NamedTuple):
    """What is known of one text's commonest words."""

    tables: list[Matrix]
    frequencies: Floats  # logs

    @classmethod
    def of(cls, vocabulary: Vocabulary, size: int, part: Indices | slice = slice(None)) -> _Side:
        """From that part of the running words."""
        tables = _cooccurrences(vocabulary.tokens[part], vocabulary.rows[part], size)
        return cls(tables, np.log(vocabulary.counts[:size] / vocabulary.counts.sum()))

    def backwards(self) -> _Side:
        return _Side([table.T for table in self.tables], self.frequencies)


def _match(ours: _Side, theirs: _Side, progress: Progress = no_progress) -> tuple[Matrix, Matrix]:
    """For each two words, the weight of their match and the cosine of their contexts."""
    size, tables = len(ours.frequencies), (ours.tables, theirs.tables)
    lengths = np.outer(*(np.sqrt(sum((m**2).sum(0) + (m**2).sum(1) for m in side)) + 1e-9 for side in tables))
    prior = -FREQUENCY_WEIGHT * np.subtract.outer(ours.frequencies, theirs.frequencies) ** 2
    mapping = np.eye(size + 2, dtype=np.float32)  # rarer words and line ends map to their like
    mapping[:size, :size] = _balance(prior / TEMPERATURES[0])
    for done, temperature in enumerate(TEMPERATURES, 1):
        agreement = sum(a @ mapping @ b.T + a.T @ mapping @ b for a, b in zip(*tables, strict=True))
        cosines = (agreement / lengths)[:size, :size]
        mapping[:size, :size] = (mapping[:size, :size] + _balance((cosines + prior) / temperature)) / 2
        progress(done / len(TEMPERATURES))
    return mapping[:size, :size], cosines


def _judge(ours: Vocabulary, theirs: Vocabulary, size: int) -> Evidence:
    """Each half of the text is matched with a half of the known one, and again with its words in reverse order."""
    size = min(size, CHECKED_WORDS)
    parts = [np.array_split(np.flatnonzero(~repeats(each.tokens, LONG_QUOTATION)), 2) for each in (ours, theirs)]
    sides = [(_Side.of(ours, size, part), _Side.of(theirs, size, other)) for part, other in zip(*parts, strict=True)]
    matches = [_match(*pair) for pair in sides] + [_match(side.backwards(), other) for side, other in sides]
    judged = -(-size // 2)  # the rarer words' partners may lie beyond those checked
    shares = ours.counts[:judged] / ours.counts[:judged].sum()
    gains = [float(shares @ (mapping * cosines).sum(1)[:judged]) for mapping, cosines in matches]
    first, second = (mapping[:judged].argmax(1) for mapping, _ in matches[:2])
    gain, control, agreement = (gains[0] + gains[1]) / 2, (gains[2] + gains[3]) / 2, float(shares @ (first == second))
    distinct = sum(map(len, parts[0]))
    trust = trust_in(COSINE_NATS * (gain - control), judged, 1 - agreement)
    trust = unless_disputed(trust, agreement, LEAST_AGREEMENT)
    verdict = (
        "resembles" if trust >= 0.5 else "undetermined" if trust > HOPEFUL or distinct < FEWEST_RUNNING else "unlike"
    )
    return Evidence(verdict, trust, gain, control, agreement, distinct)


def _running_words(text: Text, name: str) -> Vocabulary:
    """The vocabulary, with the words that hold a gap moved to its end and given no count."""
    vocabulary = text.vocabulary
    if len(vocabulary.tokens) == len(text.row_counts) or not is_spaced(text):
        raise InputError(f"the {name} text is a word list, or has no spaces; matching by context needs running words")
    counts = vocabulary.counts * ~vocabulary.has_gap()
    if np.count_nonzero(counts >= LEAST_COUNT) < FEWEST_WORDS:
        raise InputError(f"the {name} text has too few words that occur {LEAST_COUNT} times; give a longer text")
    order = np.argsort(-counts, kind="stable")
    words = vocabulary.take(order)
    return Vocabulary(words.codes, words.lengths, counts[order], np.argsort(order)[vocabulary.tokens], vocabulary.rows)


def _cooccurrences(words: Indices, rows: Indices, size: int) -> list[Matrix]:
    """The tables of WINDOWS, over the commonest words, then all rarer words as one, then the end of a line."""
    tokens = np.insert(words.clip(max=size), np.flatnonzero(np.diff(rows, prepend=-1)), size + 1)
    width, tables = size + 2, []
    for distances, ordered, weight in WINDOWS:
        seen = np.sum([bigrams(tokens, distance=d).matrix(width) for d in distances], axis=0)
        seen = seen if ordered else (seen + seen.T) / 2
        background = expected_by_chance(seen)
        surprise = np.sqrt(seen + 0.5) - np.sqrt(background + 0.5)  # roots give all counts about the same noise
        tables.append((surprise * np.sqrt(weight) / (np.linalg.norm(surprise) + 1e-9)).astype(np.float32))
    return tables


def _balance(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    """A softmax whose columns, too, add up to about 1 (Sinkhorn's iteration)."""
    weights = np.exp((scores - scores.max(1, keepdims=True)).clip(-40))
    columns = np.ones(len(weights))
    for _ in range(10):
        columns = 1 / (1 / (weights @ columns) @ weights)
    weights *= columns
    return np.asarray((weights / weights.sum(1, keepdims=True)).clip(1e-12))  # tinier numbers are slow
