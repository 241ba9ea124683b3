"""The default segmenter's two steps, put together for a text of any length.

The costly work is done in parts, on every core. The last rounds weigh the units of all the parts together.
"""

import numpy as np

from pfilters.core.arrays import Floats
from pfilters.core.cores import even_spans, on_all_cores
from pfilters.core.result import Progress
from pfilters.core.words import WordList
from pfilters.models.model_file import Model, by_round
from pfilters.models.network import sigmoid
from pfilters.morphemes.cuts import first_estimate
from pfilters.morphemes.strings import LONGEST_UNIT, StringStatistics
from pfilters.morphemes.units import LEAST_PROBABILITY, Candidates, Grouping, candidates_of, revised
from pfilters.stats.copies import Spellings, originals

LONGEST_PART = 120_000  # letters
LONGEST_WHOLE = 2_000_000  # letters that are weighed together; the limit keeps the working memory flat
OVERLAP = 5 * LONGEST_UNIT
ROUNDS_IN_PARTS = 2


def cut_probabilities(words: WordList, model: Model, progress: Progress) -> Floats:
    """For each place, the probability of a cut: 1 at the edges that the text has, and 0 beside a gap."""
    probabilities = np.ones(len(words.edges), np.float32)
    for start, end in even_spans(len(words.codes), LONGEST_WHOLE):
        whole, margin = _with_margins(words, start, end)
        cuts = _whole(whole, model, lambda done: progress((start + done * (end - start)) / len(words.codes)))  # noqa: B023
        probabilities[start:end] = cuts[margin : margin + end - start]
    probabilities[words.beside_gap()] = 0
    probabilities[words.edges] = 1
    return probabilities


def _whole(words: WordList, model: Model, progress: Progress) -> Floats:
    rounds = by_round(model.networks, "judge")

    def likely_in_part(span: tuple[int, int]) -> Candidates:
        part, margin = _with_margins(words, *span)
        statistics = StringStatistics(part)
        found = candidates_of(statistics, first_estimate(statistics, model.networks), model.networks["candidates"])
        groups = Grouping.of(found.starts, found.ends, Spellings(part.codes))
        for networks in rounds[:ROUNDS_IN_PARTS]:
            found = revised(found, groups, networks)
        found = found._replace(starts=found.starts + span[0] - margin, ends=found.ends + span[0] - margin)
        is_own = (span[0] <= found.starts) & (found.starts < span[1])
        return found.where(is_own & (sigmoid(found.log_odds) > LEAST_PROBABILITY))

    spans, parts = even_spans(len(words.codes), LONGEST_PART), []
    for part in on_all_cores(likely_in_part, spans):
        parts.append(part)
        progress(0.8 * len(parts) / len(spans))
    found = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
    if len(parts) > 1:  # a passage may be a copy of one in another part
        found.counted[originals(words, LONGEST_UNIT)[found.starts] != found.starts] = 0
    groups = Grouping.of(found.starts, found.ends, Spellings(words.codes))
    for networks in rounds[ROUNDS_IN_PARTS:]:
        found = revised(found, groups, networks)
    progress(1)
    beside = (np.bincount(places, sigmoid(found.log_odds), len(words.edges)) for places in (found.starts, found.ends))
    return np.asarray(np.minimum(sum(beside) / 2, 1))


def _with_margins(words: WordList, start: int, end: int) -> tuple[WordList, int]:
    """A span with a little more on both sides, and how much was added before it."""
    margin = min(start, OVERLAP)
    return words.part(start - margin, min(end + OVERLAP, len(words.codes))), margin
