"""What a text that does not read looks like: the classical tests by the index of coincidence (Friedman 1922)."""

import numpy as np

from pfilters.core.alphabet import GAP, SPACE, Codes
from pfilters.decipher.problem import Problem
from pfilters.stats.information import coincidence
from pfilters.stats.pairs import bigrams
from pfilters.stats.sampling import repeats, running_codes, sign_counts, weighted_codes

BACKWARDS, TRANSPOSED, PERIOD = "backwards", "transposed", "period"

EXAMINED = 20_000  # symbols, from the start
LONGEST_PERIOD, SHORTEST_COLUMN = 40, 8
SIGNIFICANT = 4.5  # standard deviations, as some eighty periods are tried
LEAST_RISE = 1.12  # of the index within columns; two alphabets give about 1.25, and a long plain text 1.00
USUAL_INDEX = 0.8, 1.25  # times that of the known language
HIGHEST_COLUMN = 1.5  # likewise
SHUFFLES = 20
LITTLE_ORDER = 0.35  # of the known language's excess of repeated pairs


def find_period(problem: Problem) -> str | None:
    """`period N` if so many alphabets seem to take turns. A key may or may not advance at a space."""
    usual = coincidence(problem.known.text.letter_counts())
    significance, period = max(_period(_examined(problem, spaced), usual) for spaced in (False, True))
    return f"{PERIOD} {period}" if significance > SIGNIFICANT else None


def _examined(problem: Problem, spaced: bool) -> Codes:
    stream = running_codes(problem.text, spaced)[:EXAMINED]
    return np.where(repeats(stream), GAP, stream)


def _period(stream: Codes, usual: float) -> tuple[float, int]:
    """The period whose columns most surely have a higher index than the text, and by how many standard deviations.

    Columns far above the `usual` index are no alphabets: that is how strictly alternating vowels and consonants look.
    """
    places = np.flatnonzero(stream >= 0)
    signs, overall, best = stream[places], coincidence(sign_counts(stream, 0)), (0.0, 0)
    for period in range(2, min(LONGEST_PERIOD, len(places) // SHORTEST_COLUMN) + 1):
        columns, cells = np.bincount(places % period), np.bincount(signs * period + places % period)
        pairs, seen = float(columns @ (columns - 1)) / 2, float(cells @ (cells - 1)) / 2
        if LEAST_RISE * overall * pairs < seen < HIGHEST_COLUMN * usual * pairs:
            best = max(best, ((seen - overall * pairs) / (overall * pairs) ** 0.5, period))
    return best


def is_transposed(problem: Problem) -> bool:
    """Whether the signs have the counts of plain letters, but follow one another as if by chance."""
    stream = _examined(problem, spaced=False)
    known = weighted_codes(problem.known.text, spaced=False, most=EXAMINED)
    weights = None if known.weights is None else known.weights[:EXAMINED]
    usual = coincidence(problem.known.text.letter_counts())
    if not USUAL_INDEX[0] * usual < coincidence(sign_counts(stream, 0)) < USUAL_INDEX[1] * usual:
        return False
    usual_excess = coincidence(bigrams(known.codes[:EXAMINED], weights).counts) / usual**2 - 1
    rng = np.random.default_rng(0)
    chance = np.array([coincidence(bigrams(rng.permutation(stream)).counts) for _ in range(SHUFFLES)]) + 1e-12
    excess = coincidence(bigrams(stream).counts) / chance.mean() - 1
    # A short text cannot show that it lacks order.
    return bool(excess < min(LITTLE_ORDER * usual_excess, usual_excess - SIGNIFICANT * chance.std() / chance.mean()))


def spaces_mean_nothing(stream: Codes) -> bool:
    """Whether the signs at the edges of words are like any others, as when spaces are put in to mislead."""
    signs = stream.max() + 1
    everywhere, chi_squared, freedom = sign_counts(stream, signs), 0.0, 0
    for step in (1, -1):
        edge = sign_counts(stream[np.roll(stream, step) == SPACE], signs)[everywhere > 0]
        expected = everywhere[everywhere > 0] * edge.sum() / everywhere.sum()
        chi_squared += ((edge - expected) ** 2 / (expected + 1e-9)).sum() / max(1 - edge.sum() / everywhere.sum(), 0.1)
        freedom += len(edge) - 1
    return bool(chi_squared < freedom + 3 * np.sqrt(2 * freedom))
