"""Features of pairs of signs, one of which may be a form of the other.

Cover a capital, and the rest of its word suggests its small letter. So each occurrence of a possible variant is
predicted from its context, by n-gram models of the other signs, and each possible base is scored by how much likelier
the contexts make it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import Floats, Indices
from pfilters.core.text import Text
from pfilters.models.network import logit
from pfilters.stats.information import pmi
from pfilters.stats.sampling import first_occurrences, sign_totals
from pfilters.writing.roles.contexts import Hashes, Side, find, mixed
from pfilters.writing.roles.excerpt import with_spaces_for
from pfilters.writing.roles.features import KINDS, LETTER, VARIANT

LEAST_PROBABILITY = 0.03  # of being a variant, or a plain letter, for a sign to be tried as one
MOST_SIGNS = 120  # of each of the two kinds
OCCURRENCES = 120  # of a variant, in its commonest words
BASES = 18  # the likeliest for each variant, which go on to the network
UNCLAIMED = 0.7  # as much as a high rank by one measure
NO_BASE = 0.05  # the odds of a variant that is left unmatched
BACKOFF = 2.0  # the pseudocount that a shorter context has in a longer one
UNEXPLAINED = 0.3  # the share of a variant's words, such as names, that are unlike any of its base's


class Pairs(NamedTuple):
    variant: Indices
    base: Indices
    features: dict[str, Floats]
    shared_words: Floats  # how many of the variant's words also occur with the base in its place


def candidate_pairs(text: Text, beliefs: Floats) -> Pairs | None:
    text = with_spaces_for(text, beliefs[:, LETTER] + beliefs[:, VARIANT] < 0.5)
    counts = text.letter_counts()
    variants, bases = (
        np.flatnonzero((counts > 0) & (beliefs[:, kind] >= LEAST_PROBABILITY))[:MOST_SIGNS]
        for kind in (VARIANT, LETTER)
    )
    if not len(variants) or len(bases) < 2:
        return None
    scores = _Scores(text, variants, bases)
    tables = dict(scores.of_contexts()) | dict(scores.of_words()) | {"lack at the edge": scores.of_edges()}
    # A base goes on if it does well on either side, or is missing from the edge at which the variant stands.
    merits = [tables[name] for name in ("votes from after, at the same edge", "votes from before", "lack at the edge")]
    merits += [tables[f"likelihood from {length} after, at the same edge"] for length in (1, 3)]
    merits += [tables["likelihood from 2 after"], tables["likelihood from 2 before"]]
    ranks = np.argsort(np.argsort(-np.array(merits), kind="stable"), kind="stable")
    merit = np.where(variants[:, None] == bases, -1, (1 / (1 + ranks)).sum(axis=0) * beliefs[bases, LETTER])
    # So does one that no other variant claims: a capital that only names have is placed by elimination.
    merit += UNCLAIMED * (merit > 0) * ~np.isin(np.arange(len(bases)), merit.argmax(axis=1)) * beliefs[bases, LETTER]
    best = np.argsort(-merit, kind="stable")[:, : min(BASES, len(bases) - 1)]
    rows, columns = np.repeat(np.arange(len(variants)), best.shape[1]), best.ravel()
    variant, base = variants[rows], bases[columns]

    features = {}
    for name, table in tables.items():
        values = table[rows, columns]
        features[name] = np.arcsinh(values)
        features[f"{name}, beside other bases"] = np.arcsinh(values - _best_of_others(values, rows))
    for name, values in scores.of_signs(beliefs).items():
        features[f"variant's {name}"], features[f"base's {name}"] = values[variant], values[base]
    features["bases"] = np.full(len(rows), np.log(beliefs[bases, LETTER].sum()))
    features["text size"] = np.full(len(rows), np.log(len(text.vocabulary.codes)))
    features["variants"] = np.full(len(rows), np.log1p(beliefs[:, VARIANT].sum()))
    features["share of variants"] = np.full(len(rows), np.log(beliefs[:, VARIANT] @ counts / counts.sum() + 1e-5))
    return Pairs(variant, base, features, tables["shared words"][rows, columns])


def with_rivals(pairs: Pairs, probabilities: Floats | None) -> dict[str, Floats]:
    """A variant has one base, and a letter has one capital and one final form. At first nothing is known of rivals."""
    if probabilities is None:
        return pairs.features
    features = pairs.features | {"earlier estimate": logit(probabilities)}
    is_initial = pairs.features["variant's starts"] > pairs.features["variant's ends"]
    shares = probabilities / (np.bincount(pairs.variant, probabilities)[pairs.variant] + 0.05)
    groups = {"other bases": pairs.variant, "other variants": 2 * pairs.base + is_initial}
    for name, group in groups.items():
        features[f"best of {name}"] = logit(_best_of_others(probabilities, group))
        features[f"sum of {name}"] = np.sqrt((np.bincount(group, shares)[group] - shares).clip(0))
    features["share after matching"] = logit(_matched(probabilities, groups["other bases"], groups["other variants"]))
    alike = np.bincount(is_initial, probabilities**2)[is_initial.astype(int)]
    own = np.bincount(pairs.variant, probabilities**2)[pairs.variant]
    features["other pairs of its kind"] = np.log1p((alike - own).clip(0))
    return {name: values.astype(features["text size"].dtype, copy=False) for name, values in features.items()}


def _matched(probabilities: Floats, variant: Indices, slot: Indices) -> Floats:
    """Each pair's probability if no two share a variant or a slot, by belief propagation."""
    odds, from_slot = np.exp(logit(probabilities)), np.ones(len(variant))
    for _ in range(10):
        claims = odds * from_slot
        from_variant = odds / (NO_BASE + (np.bincount(variant, claims)[variant] - claims).clip(0))
        from_slot = 1 / (1 + (np.bincount(slot, from_variant)[slot] - from_variant).clip(0))
    return np.asarray(odds * from_slot / (NO_BASE + np.bincount(variant, odds * from_slot)[variant]))


def _best_of_others(values: Floats, group: Indices) -> Floats:
    """For each value, the greatest of the others in its group, or 0 if it has none."""
    order = np.lexsort((-values, group))
    ordered, first = np.append(values[order], 0), np.searchsorted(group[order], group)
    second = np.where(np.bincount(group)[group] > 1, ordered[first + 1], 0)
    return np.where(order[first] == np.arange(len(values)), second, ordered[first])


class _Scores:
    """Tables with a row for each variant and a column for each base."""

    def __init__(self, text: Text, variants: Indices, bases: Indices) -> None:
        self.words = words = text.vocabulary
        self.size, self.bases = len(text.letters), bases
        self.before, self.after = Side(words, after=False), Side(words, after=True)
        self.counts = np.repeat(words.counts, words.lengths).astype(float)
        column = np.full(self.size - GAP, -1)
        column[bases] = np.arange(len(bases))
        self.of_bases = np.flatnonzero(column[words.codes] >= 0)
        self.column = column[words.codes[self.of_bases]]
        self.places = first_occurrences(words.codes, np.isin(words.codes, variants), OCCURRENCES)
        self.first = np.searchsorted(words.codes[self.places], variants)
        self.is_other = words.codes[self.places, None] != bases

    def of_contexts(self) -> Iterator[tuple[str, Floats]]:
        weights = np.log2(1 + self.counts)
        anywhere = np.zeros(len(self.counts), np.uint64)
        for name, side, context in (
            ("after, at the same edge", self.after, mixed(self.before.length.clip(max=1))),
            ("after", self.after, anywhere),
            ("before", self.before, anywhere),
        ):
            seen = self._seen(context, weights) + 0.5 * self.is_other
            prior = predicted = seen / seen.sum(axis=1, keepdims=True)
            for length in (1, 2, 3, 5):
                context = mixed(context + mixed(side.sign(length)))
                if length == 5:
                    context = mixed(context + mixed(side.sign(4)))
                seen = self._seen(context, weights)
                predicted = (seen + BACKOFF * predicted) / (seen.sum(axis=1, keepdims=True) + BACKOFF)
                ratios = predicted / (prior + 1e-9)
                yield f"likelihood from {length} {name}", self._total(np.log(UNEXPLAINED + (1 - UNEXPLAINED) * ratios))
            yield f"votes from {name}", 10 * self._total(predicted) / (self._total(np.ones_like(predicted)) + 1)

    def of_words(self) -> Iterator[tuple[str, Floats]]:
        seen = self._seen(mixed(self.before.string) + self.after.string, self.counts)
        own, length = self.counts[self.places, None], (self.before.length + self.after.length)[self.places, None]
        rivals = np.count_nonzero(seen, axis=1, keepdims=True) + 1e-9
        yield "shared words", self._total((seen > 0) * 1.0)
        yield "shared words with few rivals", self._total((seen > 0) / rivals)
        yield "shared long words", self._total((seen > 0) * (length >= 4) / rivals)
        yield "shared tokens", self._total(np.sqrt(own) * seen / (seen.sum(axis=1, keepdims=True) + 1))
        yield "shared common words", self._total(np.log1p(np.minimum(own, seen)) * (length > 0))
        yield "unshared common words", -self._total(np.log(own) * (seen == 0))
        # With a suffix added, the stem's last letter has its plain form again.
        for name, side in (("start", self.before), ("end", self.after)):
            found = (self._seen(side.string, self.counts) > 0) * (side.length[self.places, None] >= 2)
            shares = found / (found.sum(axis=1, keepdims=True) + 1e-9)
            yield f"shared word {name}s", self._total(shares)
            yield f"shared long word {name}s", self._total(shares * (side.length[self.places, None] >= 4))
            usual = np.bincount(self.column, minlength=len(self.bases)) / len(self.column)
            yield (
                f"shared word {name}s, beside chance",
                pmi(self._total(shares), self._total(shares.any(1)[:, None] * usual)),
            )

    def of_edges(self) -> Floats:
        """How much rarer than chance the base is at the edge of words where the variant stands."""
        edges = np.column_stack((self.before.length == 0, self.after.length == 0)) * 1.0
        found = np.array([np.bincount(self.column, edge[self.of_bases], len(self.bases)) for edge in edges.T])
        expected = np.outer(edges.mean(axis=0), np.bincount(self.column, minlength=len(self.bases)))
        return np.asarray(
            self._total(edges[self.places]) / self._total(np.ones((len(self.places), 1))) @ pmi(expected, found)
        )

    def of_signs(self, beliefs: Floats) -> dict[str, Floats]:
        def total(values: Floats) -> Floats:
            return sign_totals(self.words.codes, values, self.size)

        types = total(np.ones(len(self.counts)))
        features = {"types": np.log1p(types), "tokens": np.log1p(total(self.counts))}
        features |= {f"belief in {KINDS[kind]}": logit(beliefs[:, kind]) for kind in (LETTER, VARIANT)}
        for name, side in (("starts", self.before), ("ends", self.after)):
            at_edge = total(side.length == 0)
            features[name] = np.sqrt(at_edge / (types + 0.5))
            features[f"types that it {name}"] = np.log(at_edge + 0.3)
            features[f"tokens that it {name}"] = np.log(total((side.length == 0) * self.counts) + 0.3)
            features[f"types that it never {name}"] = np.log(types - at_edge + 0.3)
        return features

    def _seen(self, contexts: Hashes, weights: Floats) -> Floats:
        """For each occurrence of a variant, the weight that each base has in its context."""
        wanted, kind = np.unique(contexts[self.places], return_inverse=True)
        found, width = find(wanted, contexts[self.of_bases]) + 1, len(self.bases)
        seen = np.bincount(found * width + self.column, weights[self.of_bases], (len(wanted) + 1) * width)
        return np.asarray(seen.reshape(-1, width)[kind + 1] * self.is_other)

    def _total(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.first)
