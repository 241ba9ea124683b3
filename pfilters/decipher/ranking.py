"""Which of several known languages is it?

After Hauer & Kondrak (2016), Decoding anagrammed texts written in an unknown language and script:
statistics that no substitution changes make a shortlist, and a quick solve under each decides.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import SPACE, Codes
from pfilters.core.errors import check_choice, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.decipher.annealing import anneal, random_keys, sign_scores
from pfilters.decipher.beam import beam_search
from pfilters.decipher.fit import fit_of
from pfilters.decipher.known import KnownLanguage, check_alphabet
from pfilters.decipher.letter_map import SOLVERS
from pfilters.models.letter_ngrams import Scores
from pfilters.models.word_bigrams import hash_words
from pfilters.stats.sampling import places_in_words, running_codes, sample_of, sign_counts
from pfilters.stats.spacing import is_spaced

SHORTLIST = 10
ORDER = 3
SAMPLE = 2000  # symbols, for the solves
PROFILED = 100_000  # symbols, for the patterns
PIECE = 6  # letters that stand in for a word, in a text without spaces
POOLED_WORDS = 200  # the weight that all the languages together have in each one's patterns


class Rank(NamedTuple):
    name: str
    score: float  # the log probability of a symbol under the best key found; NaN if not shortlisted
    fit: float
    patterns: float  # the same under the statistics that need no key


class Ranking(Result, list[Rank]):
    """The known languages, likeliest first."""

    def to_table(self) -> dict[str, Column]:
        names, scores, fits, patterns = zip(*self, strict=True)
        return {"known": names, "rank": range(1, len(names) + 1), "score": scores, "fit": fits, "patterns": patterns}


class Profile(NamedTuple):
    patterns: Counter[int]  # `that` and `else` have one pattern
    letter_counts: Scores  # falling

    @classmethod
    def of(cls, stream: Codes, spaced: bool) -> Profile:
        stream = sample_of(stream, PROFILED)
        if not spaced:
            stream = np.insert(stream, np.arange(0, len(stream), PIECE), SPACE)
        order = np.argsort(stream, kind="stable")
        since_last = np.zeros(len(stream), np.intp)
        since_last[order[1:]] = np.diff(order) * (np.diff(stream[order]) == 0)
        since_last[(since_last > places_in_words(stream)) | (stream < 0)] = 0
        return cls(Counter(hash_words(since_last, stream).tolist()), -np.sort(-sign_counts(stream, 0)).astype(float))


class LanguageRanker:
    """Ranks known languages, given by name, by how well a `Text` reads in each. Keep one to rank many texts.

    >>> known = pf.KnownLanguage(pf.normalize(pf.sample()))
    >>> backward = pf.KnownLanguage(pf.normalize(pf.sample()[::-1]))
    >>> cipher = pf.normalize(pf.sample()[:2000].upper(), keep_case=True)
    >>> pf.LanguageRanker({"backward": backward, "english": known}).rank(cipher)[0].name
    'english'
    """

    def __init__(self, languages: Mapping[str, KnownLanguage]) -> None:
        self.languages = languages
        self._profiles: dict[bool, list[Profile]] = {}

    def rank(
        self,
        text: Text,
        relation: str | None = None,
        *,
        spaces: bool | None = None,
        shortlist: int = SHORTLIST,
        seed: int = 0,
        progress: Progress = no_progress,
    ) -> Ranking:
        """Every language, likeliest first. Homophones hide the patterns, so that relation solves for all."""
        check_choice("relation", relation, (None, *SOLVERS))
        check_whole("shortlist", shortlist)
        check_alphabet(text, "unknown")
        spaced = is_spaced(text) if spaces is None else spaces
        stream = running_codes(text, spaced)
        scores = self._pattern_scores(Profile.of(stream, spaced), spaced) / min(len(stream), PROFILED)
        ranks = [Rank(name, np.nan, np.nan, score) for name, score in zip(self.languages, scores.tolist(), strict=True)]
        ranks.sort(key=lambda rank: -rank.patterns)
        solved = ranks[: None if relation == "homophonic" else shortlist]
        stream = sample_of(stream, SAMPLE)
        for number, rank in enumerate(solved):
            score, fit = _quick_solve(self.languages[rank.name], stream, len(text.letters), spaced, relation, seed)
            solved[number] = rank._replace(score=score, fit=fit)
            progress((number + 1) / len(solved))
        return Ranking(sorted(solved, key=lambda rank: -rank.score) + ranks[len(solved) :])

    def _pattern_scores(self, unknown: Profile, spaced: bool) -> Scores:
        if spaced not in self._profiles:
            streams = (running_codes(known.text, spaced) for known in self.languages.values())
            self._profiles[spaced] = [Profile.of(stream, spaced) for stream in streams]
        profiles = self._profiles[spaced]
        seen = np.array([[profile.patterns[pattern] for pattern in unknown.patterns] for profile in profiles])
        totals = np.array([[profile.patterns.total()] for profile in profiles])
        pooled = (seen.sum(0) + 0.5) / totals.sum()
        scores: Scores = np.log((seen + POOLED_WORDS * pooled) / (totals + POOLED_WORDS)) @ list(
            unknown.patterns.values()
        )
        signs = len(unknown.letter_counts)
        for number, (_, counts) in enumerate(profiles):  # the nth commonest sign as the nth commonest letter
            shares = (np.pad(counts, (0, signs))[:signs] + 1) / (counts.sum() + signs)
            scores[number] += unknown.letter_counts @ np.log(shares)
        return scores


def _quick_solve(
    known: KnownLanguage, stream: Codes, signs: int, spaced: bool, relation: str | None, seed: int
) -> tuple[float, float]:
    model = known.letter_model(ORDER, spaced)
    pinned = np.full(signs, model.blank, np.int32)
    if relation == "cipher" or (relation is None and signs <= 1.3 * len(known.text.letters)):
        keys = beam_search(model, stream, pinned, max(30, 60_000 // len(stream)), range(signs))[:1]
    else:
        rng = np.random.default_rng(seed)
        temperatures = np.append(
            np.geomspace(0.55, 0.15, np.clip(40_000 // len(stream), 20, 100)) * len(stream) / signs, 0
        )
        keys = anneal(model, stream, pinned, random_keys(model, pinned, 24, rng), temperatures, rng)
    scores = model.score(model.spell(keys, stream)).sum(1) + sign_scores(model, stream, keys)
    return float(scores.max() / len(stream)), fit_of(model, stream, keys[scores.argmax()])
