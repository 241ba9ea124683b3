"""The second step of the default segmenter: which of the likely units are real.

Each candidate has a vector and a probability, which a network revises in a few rounds. In a round it hears from the
candidates that would be its neighbours, from its rivals, from the same string everywhere else, and from the strings
that begin or end like it. pfilters/training/morphemes.py runs this same code on JAX arrays.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pfilters.core.arrays import Flags, Floats, Indices, dense_ranks
from pfilters.models.network import ROWS_AT_ONCE, Network, group_count, logit, relu, sigmoid, sums_by
from pfilters.morphemes.cuts import likely_units
from pfilters.morphemes.strings import LONGEST_UNIT, StringStatistics
from pfilters.stats.copies import Spellings

LEAST_PROBABILITY = 0.012  # of a candidate
KIN_UNITS = 4  # of what a string says to its own occurrences, so much also goes to other strings


class Candidates(NamedTuple):
    starts: Indices
    ends: Indices
    counted: Floats  # 0 in a copy of an earlier passage, and otherwise 1
    log_odds: Floats
    vectors: Floats

    def where(self, kept: Flags) -> Candidates:
        return Candidates._make(array[kept] for array in self)


class Grouping(NamedTuple):
    """Numbers from 0 that are the same for the candidates that hear from each other."""

    places: Indices  # rows: each candidate's start, and its end
    strings: Indices
    kin: Indices  # for each string, rows: its text, its last two letters, its first two and its first five

    @classmethod
    def of(cls, starts: Indices, ends: Indices, spellings: Spellings) -> Grouping:
        strings, places = spellings.numbers(starts, ends), dense_ranks(np.append(starts, ends)).reshape(2, -1)
        one_of_each = np.zeros(strings.max(initial=-1) + 1, np.intp)
        one_of_each[strings] = np.arange(len(strings))
        starts, ends = starts[one_of_each], ends[one_of_each]
        parts = [(np.maximum(starts, ends - 2), ends), *((starts, np.minimum(starts + n, ends)) for n in (2, 5))]
        return cls(places, strings, np.array([0 * starts, *(spellings.numbers(*part) for part in parts)]))


def candidates_of(statistics: StringStatistics, cuts: Floats, network: Network) -> Candidates:
    """`cuts` is the first estimate."""
    starts, ends, probabilities = likely_units(cuts, LEAST_PROBABILITY)
    vectors = relu(network.log_odds(unit_features(statistics, cuts, starts, ends, probabilities)))
    return Candidates(starts, ends, statistics.is_original[starts].astype(np.float32), logit(probabilities), vectors)


def unit_features(
    statistics: StringStatistics, cuts: Floats, starts: Indices, ends: Indices, probabilities: Floats
) -> dict[str, Any]:
    strings, edges = statistics.strings[ends - starts, starts].astype(np.intp), statistics.words.edges

    def within(values: Floats | Flags) -> Floats:
        so_far = np.append(0, np.cumsum(values, dtype=float))
        return np.asarray(so_far[ends] - so_far[starts])

    def count(starts: Indices, ends: Indices) -> Floats:
        return np.asarray(statistics.log_counts[statistics.strings[(ends - starts).clip(0, LONGEST_UNIT + 1), starts]])

    # The likeliest neighbours: the later of two assignments to one place is kept.
    order = np.argsort((probabilities * 255).astype(np.uint8), kind="stable")
    before, after = statistics.places.copy(), statistics.places.copy()
    before[ends[order]], after[starts[order]] = starts[order], ends[order]
    return {
        "estimate": logit(probabilities),
        "cut at start": logit(cuts[starts]),
        "cut at end": logit(cuts[ends]),
        "cuts inside": np.log(abs(within(cuts) - cuts[starts]) + 0.01),
        "length": np.log(ends - starts),
        "one letter": ends - starts == 1,
        "information": np.log(within(np.log(statistics.size) - statistics.log_counts[statistics.strings[1]]) + 1),
        "vowels": np.log1p(within(statistics.vocalic > 0)),
        "first letter": statistics.vocalic[starts],
        "last letter": statistics.vocalic[ends - 1],
        "starts a row": edges[starts],
        "ends a row": edges[ends],
        "count": statistics.log_counts[strings],
        "count without first letter": count(starts + 1, ends),
        "count without last letter": count(starts, ends - 1),
        "count with letter before": count(starts - 1, ends),
        "count with letter after": count(starts, ends + 1),
        "count with unit before": count(before[starts], ends),
        "count with unit after": count(starts, after[ends]),
        "entropy before": statistics.entropy_before[strings],
        "entropy after": statistics.entropy_after[strings],
        "edges before": statistics.at_start[strings],
        "edges after": statistics.at_end[strings],
        "repeats": statistics.log_repeats[starts],
        "size": np.log(statistics.size),
        "letter entropy": statistics.letter_entropy,
        "rate of cuts": np.log(cuts.mean()),
        "edges": np.log(edges.mean() + 1e-3),
    }


def revised(
    candidates: Candidates, groups: Grouping, networks: Mapping[str, Network], at_once: int = ROWS_AT_ONCE
) -> Candidates:
    """One round. The likelier a candidate is, the more its messages weigh. `at_once` only saves memory."""
    xp: Any = candidates.vectors.__array_namespace__()
    places, strings, kin = groups
    counted, probabilities = candidates.counted[:, None], sigmoid(candidates.log_odds)[:, None]

    # How often the string is a unit elsewhere, and how often it had a chance to be.
    own = xp.concat([probabilities, probabilities > 2 * LEAST_PROBABILITY], axis=1) * counted
    totals = sums_by(strings, own)
    count, chances = xp.split(abs(totals.take(strings, axis=0) - own), 2, axis=1)
    elsewhere = xp.log(count + 0.1) / 2, (count + 0.2) / (chances + 1)
    known = xp.concat([candidates.vectors, probabilities, *elsewhere], axis=1)

    at_start, at_end, to_string = xp.split(networks["say"].outputs(known) * probabilities, 3, axis=1)
    size = group_count(places)
    at_places = xp.concat([sums_by(places[0], at_start, size), sums_by(places[1], at_end, size)], axis=1)
    to_string = to_string * counted
    of_strings = sums_by(strings, to_string)
    from_kin = networks["kin"].outputs(_from_kin(kin, totals, of_strings[:, :KIN_UNITS]))

    def listen(some: slice) -> Floats:
        beside = [at_places.take(side, axis=0) for side in places[:, some]]
        same = (of_strings.take(strings[some], axis=0) - to_string[some]) / (count[some] + 0.5)
        heard = xp.concat([known[some], *beside, same, from_kin.take(strings[some], axis=0)], axis=1)
        return networks["listen"].outputs(heard)

    vectors = candidates.vectors + xp.concat(
        [listen(slice(n, n + at_once)) for n in range(0, len(strings) or 1, at_once)]
    )
    return candidates._replace(vectors=vectors, log_odds=candidates.log_odds + networks["judge"].outputs(vectors)[:, 0])


def _from_kin(kin: Indices, totals: Floats, messages: Floats) -> Floats:
    """For each string, what the others of each kind say. A common one has no more say than a rare one."""
    xp: Any = totals.__array_namespace__()
    count, chances = totals[:, :1], totals[:, 1:]
    said, heard = xp.concat([count / (count + 0.5), chances.clip(0, 1), messages / (count + 0.5)], axis=1), []
    for groups in kin:
        others = sums_by(groups, said).take(groups, axis=0) - said
        weight = abs(others[:, :1])
        heard += [xp.log(weight + 0.2) / 3, weight / (others[:, 1:2] + 1), others[:, 2:] / (weight + 1)]
    from_kin: Floats = xp.concat(heard, axis=1)
    return from_kin
