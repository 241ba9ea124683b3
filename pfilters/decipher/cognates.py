"""Finding cognates, and through them the letters that correspond.

Expectation-maximisation in the manner of Berg-Kirkpatrick & Klein (2011), Simple effective
decipherment via combinatorial optimization: match words under the present edit model, then learn
the edits from the matches.
"""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Floats, Indices
from pfilters.core.result import Progress, no_progress
from pfilters.core.words import WordList
from pfilters.decipher.edits import Edits, expected_counts, likelihoods
from pfilters.decipher.lexicon import word_codes
from pfilters.models.letter_ngrams import Keys, LetterModel
from pfilters.stats.sampling import sign_counts

UNKNOWN_WORDS, KNOWN_WORDS = 3000, 15_000  # the commonest, from which the edits are learned
CANDIDATES = 8
ROUNDS, STEPS_PER_ROUND = 4, 3  # each round finds new candidates
PAIRS_AT_ONCE = 1 << 22


class Correspondences(NamedTuple):
    key: Keys
    counts: Floats  # signs by letters: how often the two stand in the same place in cognates
    edits: Edits
    share: float  # of the unknown words, how many have a cognate
    gain: float  # in nats a sign: how much likelier the words are if half of them have one than if none has


def learn_correspondences(
    unknown: WordList, known: WordList, key: Keys, free: Indices, letters: int
) -> Correspondences:
    """Start from `key`, of which the `free` signs may change. A sign with no letter has the number `letters`."""
    unknown, known = unknown.take(slice(UNKNOWN_WORDS)), known.take(slice(KNOWN_WORDS))
    key = key.copy()
    background = background_probabilities(unknown, len(key))
    totals = sign_counts(unknown.codes, len(key)) + 0.5
    shares, start = totals / totals.sum(), np.equal.outer(key, np.arange(letters))
    by_letter = totals @ start + 1
    edits = Edits(0.6 * start * totals[:, None] + 0.3 * np.outer(shares, by_letter), 0.08 * totals, 0.08 * by_letter)
    edits = edits.probabilities()
    for _ in range(ROUNDS):
        candidates = nearest_words(unknown, known, key, CANDIDATES)
        for _ in range(STEPS_PER_ROUND):
            odds = cognate_odds(edits, unknown, known, candidates, background)
            probabilities = cognate_probabilities(odds)
            word, rank = np.nonzero(probabilities > 0.02)
            pairs = np.array([word, candidates[word, rank]])
            found = expected_counts(edits, unknown, known, pairs, probabilities[word, rank])
            counts = found.replace + 0.5 * start  # a sign in no cognate keeps its letter
            edits = Edits(counts + 2 * shares[:, None] + 0.01, found.insert + 2 * shares, found.delete + 0.2)
            edits = edits.probabilities()
        key[free] = association(counts).argmax(1)[free]
    gain = np.log((1 + odds.sum(1)) / 2).sum() / len(unknown.codes)
    return Correspondences(key, counts, edits, float(probabilities.sum(1).mean()), float(gain))


def association(counts: Floats) -> Floats:
    """P(letter | sign) times P(sign | letter), up to a factor for each sign: a rare sign may suit a rare letter."""
    return np.asarray(counts**2 / (counts.sum(0) + 1))


def background_probabilities(lexicon: WordList, signs: int) -> Floats:
    """Each word's probability if it has no cognate, under a bigram model of its own language."""
    stream = word_codes(lexicon)
    model = LetterModel(stream, signs, order=2)
    scores = model.score(model.spell(np.arange(signs, dtype=np.int32), stream)).astype(float)
    openings = np.append(0, np.flatnonzero(stream == GAP)[:-1] + 1)
    return np.asarray(np.exp(np.add.reduceat(scores, openings) - scores[openings]))


def nearest_words(
    unknown: WordList, known: WordList, key: Keys, number: int, progress: Progress = no_progress
) -> Indices:
    """For each unknown word, the known words that are fewest edits away under the key, commonest first."""
    spelled = ["".join(map(chr, key[list(word)].tolist())) for word in unknown.words]
    choices = ["".join(map(chr, word)) for word in known.words]
    number, at_once = min(number, len(choices)), max(1, PAIRS_AT_ONCE // len(choices))
    rarity = np.linspace(0, 0.01, len(choices), dtype=np.float32)  # settles ties
    nearest = []
    for start in range(0, len(spelled), at_once):
        distances = cdist(spelled[start : start + at_once], choices, scorer=Levenshtein.normalized_distance)
        nearest.append(np.sort(np.argpartition(distances + rarity, number - 1, axis=1)[:, :number], axis=1))
        progress(start / len(spelled))
    return np.concatenate(nearest)


def cognate_odds(edits: Edits, words: WordList, partners: WordList, candidates: Indices, background: Floats) -> Floats:
    """The odds that each candidate is the word's cognate, against its having none. Rivals share a partner."""
    pairs = np.array([np.repeat(np.arange(len(candidates)), candidates.shape[1]), candidates.ravel()])
    odds = likelihoods(edits, words, partners, pairs).reshape(candidates.shape)
    return matching_odds(odds / (background[:, None] * len(partners)), candidates)


def matching_odds(odds: Floats, candidates: Indices) -> Floats:
    """The same from the odds that each pair would have by itself."""
    shared = odds
    for _ in range(4):  # belief propagation for a matching
        claims = odds / (1 + np.maximum(shared.sum(1, keepdims=True) - shared, 0))
        rivals = np.bincount(candidates.ravel(), claims.ravel())[candidates] - claims
        shared = odds / (1 + np.maximum(rivals, 0))
    return shared


def cognate_probabilities(odds: Floats) -> Floats:
    return np.asarray(odds / (1 + odds.sum(1, keepdims=True)))
