"""Matching syllabic words with known ones, and learning the signs and the spelling rules from the matches.

A word is either some known word in one of its spellings, or has no cognate. Expectation-maximisation learns which
sign each syllable gets, and which letters get a sign at all.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.core.result import Progress, no_progress
from pfilters.core.words import WordList
from pfilters.decipher.cognates import cognate_probabilities, matching_odds
from pfilters.decipher.syllabary.emissions import Emissions
from pfilters.decipher.syllabary.spelling import Places
from pfilters.models.network import logit

ROUNDS, STEPS_PER_ROUND = 7, 3  # each round finds new candidates
FIRST_ROUNDS = 2  # in which the spelling rules stay as they are, since the matches are still poor
CANDIDATES = 24
SPELLINGS, RAREST_SPELLING = 12, 0.002
START_WEIGHT = 0.3  # of the first counts, at first
PAIRS_AT_ONCE = 1 << 17


class Script(NamedTuple):
    """How the syllabary writes the known language."""

    counts: Floats  # signs by syllables: how often the two correspond in cognates
    signed: Floats  # for each place in the known words, the probability that it gets a sign
    share: float  # of the unknown words, how many have a cognate
    gain: float = 0  # the log-likelihood ratio over there being no cognates, for each sign of the words


class Candidates(NamedTuple):
    """Some spellings of known words for each unknown word."""

    known: Indices  # words by candidates: the known word, or -1 for none
    # For each sign of each of those pairs:
    pairs: Indices  # the pair's position in `known.ravel()`
    signs: Indices
    places: Indices


class Matcher(NamedTuple):
    words: WordList
    background: Floats  # each word's log probability if it has no cognate
    places: Places
    partners: int  # how many of the known words, from the commonest, may be cognates
    emissions: Emissions

    def learn(self, start: Floats, pins: Floats, progress: Progress = no_progress) -> Script:
        script, steps = Script(start, self.places.sign_probabilities(), 0.5), ROUNDS * STEPS_PER_ROUND
        for step in range(steps):
            if step % STEPS_PER_ROUND == 0:
                found = self.candidates(script, CANDIDATES, SPELLINGS, RAREST_SPELLING)
                progress(step / steps)
            # E step
            odds = self.odds(script, found)
            totals, first = _by_known_word(odds, found.known)
            matched = cognate_probabilities(_matched(totals, found.known, script.share))
            probabilities = odds * np.take_along_axis(matched / (totals + 1e-300), first, 1)
            weights = probabilities.ravel()[found.pairs]
            # M step
            cells = found.signs * start.shape[1] + self.places.syllables[found.places]
            counts = np.bincount(cells, weights, start.size).reshape(start.shape)
            counts += pins + START_WEIGHT * (1 - step / steps) ** 2 * start
            gain = np.log(0.5 + 0.5 * odds.sum(axis=1)).sum() / len(self.words.codes)
            script = script._replace(counts=counts.astype(np.float32), gain=float(gain))
            if step >= FIRST_ROUNDS * STEPS_PER_ROUND:
                seen = np.bincount(found.known.ravel() + 1, probabilities.ravel(), len(self.places.lengths) + 1)[1:]
                hits = np.bincount(found.places, weights, len(self.places.words))
                signed = self.places.sign_probabilities(hits, seen[self.places.words])
                script = script._replace(signed=signed, share=float(probabilities.sum(axis=1).mean()))
        return script

    def best_partners(self, script: Script, least: int) -> tuple[Indices, Floats]:
        """At `least` so many known words for each word, or -1 where there are no more, and the odds of each."""
        found = self.candidates(script, CANDIDATES + 3 * least, 2 * SPELLINGS, RAREST_SPELLING / 20)
        totals, _ = _by_known_word(self.odds(script, found), found.known)
        return np.where(totals > 0, found.known, -1), _matched(totals, found.known, script.share)

    def candidates(self, script: Script, number: int, spellings: int, rarest: float) -> Candidates:
        """The likeliest spellings for each word, among all that have its length."""
        emitted, padded = self.emissions.log_probabilities(script.counts), self.words.padded()
        known, found = np.full((len(self.words), number), -1), [np.zeros((3, 0), np.intp)]
        for length, spelled in self.places.spellings(script.signed, self.partners, spellings, rarest).items():
            words = np.flatnonzero(self.words.lengths == length)
            if not len(words):
                continue
            tables = [emitted.take(syllables, axis=1) for syllables in self.places.syllables[spelled.places]]
            tables[0] += np.log(spelled.probabilities)
            kept = min(number, len(spelled.words))
            for part in np.array_split(words, min(len(words) * len(spelled.words) // PAIRS_AT_ONCE + 1, len(words))):
                signs = padded[:length, part]
                scores = tables[0][signs[0]]
                for table, sign in zip(tables[1:], signs[1:], strict=True):
                    scores += table[sign]
                best = np.sort(np.argpartition(scores, -kept, axis=1)[:, -kept:], axis=1)
                known[part, :kept] = spelled.words[best]
                columns = part[:, None] * number + np.arange(kept), signs[..., None], spelled.places[:, best]
                found.append(np.reshape(np.broadcast_arrays(*columns), (3, -1)))
        return Candidates(known, *np.hstack(found))

    def odds(self, script: Script, found: Candidates) -> Floats:
        """How much likelier each word is as each of its candidates than as a word with no cognate."""
        emitted = self.emissions.log_probabilities(script.counts)[found.signs, self.places.syllables[found.places]]
        signed = np.bincount(found.pairs, emitted + logit(script.signed)[found.places], found.known.size)
        unsigned = np.bincount(self.places.words, np.log1p(-script.signed))
        scores = signed.reshape(found.known.shape) + unsigned[found.known] - self.background[:, None]
        return np.asarray(np.exp(scores) / self.partners * (found.known >= 0))


def _matched(odds: Floats, known: Indices, share: float) -> Floats:
    share = min(max(share, 0.01), 0.95)
    return matching_odds(odds * share / (1 - share), known.clip(0))


def _by_known_word(values: Floats, known: Indices) -> tuple[Floats, Indices]:
    """Each known word's sum, in the first of its columns and 0 in the others, and for each column which that is."""
    is_first = np.diff(known, prepend=-2) != 0
    first = np.maximum.accumulate(np.arange(known.shape[1]) * is_first, axis=1)
    totals = np.zeros_like(values)
    totals[is_first] = np.add.reduceat(values.ravel(), np.flatnonzero(is_first))
    return totals, first
