"""Mapping letters between related languages: a first key from letters and shared words, a better one from cognates."""

import numpy as np

from pfilters.core.alphabet import Codes
from pfilters.decipher.annealing import anneal, random_keys, sign_scores
from pfilters.decipher.climbing import climb, support
from pfilters.decipher.fit import gain_of
from pfilters.decipher.lexicon import damped_counts, whole_words, word_codes
from pfilters.decipher.problem import Problem, Solution
from pfilters.decipher.shared_words import SharedWords
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores
from pfilters.stats.sampling import sample_of

SAMPLE = 20_000  # symbols: more adds time and no accuracy
UNSPACED_ORDER = 3  # longer strings are seldom shared between two languages
SHARED_WORDS = 3000, 20_000  # the commonest of the unknown and of the known language
CHAINS = 24  # enough for one to escape the wrong division into vowels and consonants
TEMPERATURES = np.geomspace(0.45, 0.1, 30)  # for each occurrence of an average sign; keys freeze in this range
STAGES = 3  # of the cooling; after each, the worse half of the chains is dropped
MOVES = 50  # tried at each step of the last climb
PSEUDOCOUNT = 2  # as if so many more cognates had been found, and had disagreed


def solve_related(problem: Problem) -> Solution:
    """Several signs may share a letter. Without word edges there are no cognates, and the letters alone decide."""
    known, letters = problem.known, len(problem.known.text.letters)
    if not problem.spaced:
        model, stream = known.letter_model(UNSPACED_ORDER, spaced=False), sample_of(problem.stream, SAMPLE)
        keys, scores = _search(problem, model, stream, None)
        supports = support(keys, scores / np.sqrt(len(stream) / 10), letters + 1)
        return problem.solution(keys[0], supports, gain_of(model, stream, keys[0]))

    from pfilters.decipher.cognates import association, learn_correspondences  # loads rapidfuzz

    lexicon, signs = whole_words(problem.spelled), len(problem.pinned)
    shared = SharedWords(lexicon.take(slice(SHARED_WORDS[0])), known.lexicon.take(slice(SHARED_WORDS[1])), signs)
    stream = word_codes(lexicon.take(np.arange(len(lexicon)).repeat(damped_counts(lexicon))))
    keys, _ = _search(problem, known.lexicon_model, sample_of(stream, int(SAMPLE * min(problem.effort, 1))), shared)
    free = np.flatnonzero(problem.pinned == known.lexicon_model.blank)
    found = learn_correspondences(lexicon, known.lexicon, keys[0], free, letters)
    strength, totals = association(found.counts) + 1e-12, found.counts.sum(1, keepdims=True) + 1e-12
    shares = strength / strength.sum(1, keepdims=True) * totals / (totals + PSEUDOCOUNT)
    return problem.solution(found.key, np.log(shares), found.gain, found.share)


def _search(problem: Problem, model: LetterModel, stream: Codes, shared: SharedWords | None) -> tuple[Keys, Scores]:
    pinned, prior = problem.pinned, problem.letter_prior

    def score(keys: Keys) -> Scores:
        scores = model.score(model.spell(keys, stream)).sum(1, dtype=float) + prior[np.arange(len(pinned)), keys].sum(1)
        return np.asarray(scores + sign_scores(model, stream, keys) + (shared.total(keys) if shared else 0))

    rng = np.random.default_rng(problem.seed)
    per_sign = np.count_nonzero(stream >= 0) / len(pinned)
    keys = random_keys(model, pinned, problem.breadth(CHAINS), rng)
    for stage, temperatures in enumerate(np.array_split(np.append(TEMPERATURES * per_sign, [1, 0]), STAGES), 1):
        keys = anneal(model, stream, pinned, keys, temperatures, rng, prior, shared)
        keys = keys[np.argsort(-score(keys), kind="stable")[: -(-len(keys) // 2)]]
        problem.progress(stage / STAGES)
    return climb(problem, model, stream, keys, score, int(MOVES * min(problem.effort, 1)), one_to_one=False)
