"""Which of several known languages is it?

After Hauer & Kondrak (2016), Decoding anagrammed texts written in an unknown language and script:
statistics that no substitution changes make a shortlist, and a quick solve under each decides.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.alphabet import SPACE
from pfilters.core.cores import on_all_cores
from pfilters.core.errors import check_choice, check_whole
from pfilters.core.result import Column, Progress, Result, no_progress
from pfilters.core.text import Text
from pfilters.decipher import controls
from pfilters.decipher.annealing import sign_scores
from pfilters.decipher.beam import beam_search
from pfilters.decipher.fit import fit_of
from pfilters.decipher.homophonic import Chains
from pfilters.decipher.known import KnownLanguage, check_alphabet
from pfilters.decipher.letter_map import LetterMap, map_letters
from pfilters.decipher.problem import SAMPLE, Problem, text_of_stream
from pfilters.decipher.relations import RELATIONS
from pfilters.decipher.syllabary.solve import is_syllabic, solve_syllabary
from pfilters.models.letter_ngrams import Scores
from pfilters.models.word_bigrams import hash_words
from pfilters.stats.sampling import places_in_words, running_codes, sample_of, sign_counts
from pfilters.stats.spacing import is_spaced

SHORTLIST = 10
ORDER, HOMOPHONIC_ORDER = 3, 4  # of the quick solves
BEAM_WORK, NARROWEST = 60_000, 30  # the beam's width times the length, and its least width
CHAINS, SWEEPS_SHARE = 4, 0.5  # of a quick homophonic solve, against the sweeps of a full one
SPARE_SIGNS = 1.3  # signs for each letter, beyond which some must be homophones
PROFILED = 100_000  # symbols, for the patterns
PIECE = 6  # letters that stand in for a word, in a text without spaces
POOLED_WORDS = 200  # the weight that all the languages together have in each one's patterns


class Rank(NamedTuple):
    name: str
    score: float  # the log probability of a symbol under the best key found; NaN if not shortlisted
    fit: float
    patterns: float  # the same under the statistics that need no key


class Ranking(Result, list[Rank]):
    """The known languages, likeliest first. One always comes first, so only the verdict on it is a claim."""

    first: LetterMap  # the key under the first language

    def to_table(self) -> dict[str, Column]:
        names, scores, fits, patterns = zip(*self, strict=True)
        others, evidence = len(self) - 1, self.first.evidence
        return {
            "known": names,
            "rank": range(1, len(names) + 1),
            "score": scores,
            "fit": fits,
            "patterns": patterns,
            "verdict": [evidence.verdict, *["undetermined"] * others],
            **{column: [value, *[None] * others] for column, value in evidence.cells().items()},
        }


class Profile(NamedTuple):
    patterns: Counter[int]  # `that` and `else` have one pattern
    letter_counts: Scores  # falling

    @classmethod
    def of(cls, text: Text, spaced: bool) -> Profile:
        if text.has_counts():  # patterns are those of running text, so draw some
            words, rng = text.vocabulary, np.random.default_rng(0)
            drawn = rng.choice(len(words), PROFILED // PIECE, p=words.counts / words.counts.sum(dtype=float))
            text = text_of_stream(text.letters, words.take(drawn).joined())
        stream = sample_of(running_codes(text, spaced), PROFILED)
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
        **options: Any,
    ) -> Ranking:
        """Every language, likeliest first. Homophones and syllables hide the patterns, so those solve for all.

        The text is then solved in full under the first, by `map_letters` with any further `options`.
        """
        check_choice("relation", relation, (None, *RELATIONS))
        check_whole("shortlist", shortlist)
        check_alphabet(text, "unknown")
        spaced = is_spaced(text) if spaces is None else spaces
        profile = Profile.of(text, spaced)
        symbols = profile.letter_counts.sum() + spaced * profile.patterns.total()
        scores = self._pattern_scores(profile, spaced) / symbols
        letters = np.median([len(known.text.letters) for known in self.languages.values()])
        many_signs = not spaced and len(text.letters) > SPARE_SIGNS * letters
        has_homophones = relation == "homophonic" or (relation is None and many_signs)
        ranks = [Rank(name, np.nan, np.nan, score) for name, score in zip(self.languages, scores.tolist(), strict=True)]
        ranks.sort(key=lambda rank: -rank.patterns)
        sample = controls.once(Problem(text, self.languages[ranks[0].name], spaced, seed=seed), SAMPLE)

        def by_letters(rank: Rank) -> Rank:
            score, fit = _quick_solve(replace(sample, known=self.languages[rank.name]), relation)
            return rank._replace(score=score, fit=fit)

        def by_syllables(rank: Rank) -> Rank:
            return rank._replace(score=_syllabic_lead(Problem(text, self.languages[rank.name], spaced, seed=seed)))

        is_syllabary = relation == "syllabary" or (
            relation is None and spaced and any(is_syllabic(text, known) for known in self.languages.values())
        )
        solved = ranks[: None if has_homophones or is_syllabary else shortlist]
        for number, rank in enumerate(on_all_cores(by_syllables if is_syllabary else by_letters, solved[:], True)):
            solved[number] = rank
            progress((number + 1) / len(solved))
        ranking = Ranking(sorted(solved, key=lambda rank: -rank.score) + ranks[len(solved) :])
        options |= {"spaces": spaces, "seed": seed, "progress": progress, "chosen_from": len(ranks)}
        ranking.first = map_letters(text, self.languages[ranking[0].name], relation, **options)
        return ranking

    def _pattern_scores(self, unknown: Profile, spaced: bool) -> Scores:
        if spaced not in self._profiles:
            self._profiles[spaced] = [Profile.of(known.text, spaced) for known in self.languages.values()]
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


def _syllabic_lead(problem: Problem) -> float:
    """How much better the words find cognates than they do backwards, since any long word list offers some."""
    return solve_syllabary(problem).gain - solve_syllabary(controls.backwards(problem)).gain


def _quick_solve(problem: Problem, relation: str | None) -> tuple[float, float]:
    """The mean log probability of a symbol under the best key that a small search finds, and that key's fit."""
    known, stream = problem.known, problem.stream
    model = known.letter_model(ORDER, problem.spaced)
    if relation == "cipher" or (relation is None and problem.signs <= SPARE_SIGNS * len(known.text.letters)):
        width = max(NARROWEST, BEAM_WORK // len(stream))
        keys = beam_search(model, stream, problem.pinned, width, range(problem.signs))[:1]
    else:
        chains = Chains(problem, known.letter_model(HOMOPHONIC_ORDER, problem.spaced))
        keys, scores = chains.from_pins([problem.pinned] * CHAINS, int(SWEEPS_SHARE * chains.sweeps))
        keys = keys[[scores.argmax()]]
    score = model.score(model.spell(keys, stream)).sum() + sign_scores(model, stream, keys)[0]
    return float(score / len(stream)), fit_of(model, stream, keys[0])
