"""A bilingual dictionary from the contexts of words: the closing idea of Sukhotin (1988).

As for letters, the best mapping makes the two tables of neighbours agree. Here the tables hold how
far each pair of words departs from chance, and the mapping starts out soft and is slowly hardened
(Gold & Rangarajan 1996, A graduated assignment algorithm for graph matching).
"""

import numpy as np
from numpy.typing import NDArray

from pfilters.core.errors import InputError, check_whole
from pfilters.core.result import Progress, no_progress
from pfilters.core.text import Text
from pfilters.core.words import Vocabulary
from pfilters.decipher.word_map import WordMap
from pfilters.stats.information import expected_by_chance
from pfilters.stats.pairs import bigrams
from pfilters.stats.spacing import is_spaced

Matrix = NDArray[np.float32]

WORDS = 400
FEWEST_WORDS, MOST_WORDS = 5, 2000
LEAST_COUNT = 3
# The distances at which words count as context, whether their order matters, and the table's weight.
WINDOWS = [(range(1, 2), True, 1.0), (range(2, 4), True, 0.5), (range(2, 12), False, 1.0)]
FREQUENCY_WEIGHT = 0.02
TEMPERATURES = np.geomspace(0.03, 0.005, 30)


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
    tables = _cooccurrences(ours, size), _cooccurrences(theirs, size)
    lengths = np.outer(*(np.sqrt(sum((m**2).sum(0) + (m**2).sum(1) for m in side)) + 1e-9 for side in tables))
    frequencies = (np.log(each.counts[:size] / each.counts.sum()) for each in (ours, theirs))
    prior = -FREQUENCY_WEIGHT * np.subtract.outer(*frequencies) ** 2

    mapping = np.eye(size + 2, dtype=np.float32)  # rarer words and line ends map to their like
    mapping[:size, :size] = _balance(prior / TEMPERATURES[0])
    for done, temperature in enumerate(TEMPERATURES, 1):
        agreement = sum(a @ mapping @ b.T + a.T @ mapping @ b for a, b in zip(*tables, strict=True))
        cosines = (agreement / lengths)[:size, :size]
        mapping[:size, :size] = (mapping[:size, :size] + _balance((cosines + prior) / temperature)) / 2
        progress(done / len(TEMPERATURES))
    best = np.argsort(-mapping[:size, :size], axis=1, kind="stable")[:words, :top]
    candidates = [[theirs.words[n] for n in row] for row in best.tolist()]
    scores = np.take_along_axis((mapping[:size, :size] * cosines.clip(0, 1))[:words], best, 1).astype(float)
    return WordMap(text.letters, known.letters, ours.words[: len(best)], ours.counts[: len(best)], candidates, scores)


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


def _cooccurrences(vocabulary: Vocabulary, size: int) -> list[Matrix]:
    """The tables of WINDOWS, over the commonest words, then all rarer words as one, then the end of a line."""
    tokens = np.insert(vocabulary.tokens.clip(max=size), np.flatnonzero(np.diff(vocabulary.rows, prepend=-1)), size + 1)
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
