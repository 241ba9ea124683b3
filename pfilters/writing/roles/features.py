"""What a text shows about each sign, given what the others seem to be.

`beliefs` has a row for each sign, with the probability of each of KINDS. A numeral touches other numerals and hardly
any letter. Punctuation ends or starts words that also occur without it. A capital starts words, above all after
punctuation, and a final form ends them.
"""

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE, Codes
from pfilters.core.arrays import Flags, Floats
from pfilters.core.text import Text
from pfilters.stats.information import common_signs, pmi
from pfilters.stats.pairs import PairCounts, bigrams
from pfilters.stats.sampling import sign_totals
from pfilters.writing.roles.contexts import Side

KINDS = ("letter", "variant", "numeral", "punctuation")
LETTER, VARIANT, NUMERAL, PUNCTUATION = range(len(KINDS))


class SignContexts:
    """The counts that features are made of, taken once from an excerpt. A type is a distinct word."""

    def __init__(self, text: Text) -> None:
        self.size = len(text.letters)
        self.words = words = text.vocabulary
        self._word = np.repeat(np.arange(len(words), dtype=np.int32), words.lengths)
        self.types, self.tokens = self._sum(np.ones(len(words.codes))), self._sum(self._counts)
        before, after = Side(words, after=False), Side(words, after=True)
        self._adjacent = {"before": before.sign(1), "after": after.sign(1)}
        self.neighbours: dict[str, PairCounts] = {}
        self.fixed = self._of_signs(before, after)
        for name, side, other in ("before", before, after), ("after", after, before):
            self.neighbours[f"{name} it in types"] = self._pairs(side.sign(1))
            self.neighbours[f"{name} it in tokens"] = self._pairs(side.sign(1), self._counts)
            self.neighbours[f"two {name} it"] = self._pairs(side.sign(2))
            self.fixed |= self._of_side(name, side, other) | self._across_spaces(name, text.codes)

    @property
    def _counts(self) -> Codes:
        return self.words.counts[self._word]

    def features(self, beliefs: Floats | None) -> dict[str, Floats]:
        """Without beliefs, the features that need none."""
        if beliefs is None:
            return self.fixed
        features = self.fixed.copy()
        for name, pairs in self.neighbours.items():
            for number, kind in enumerate(KINDS):
                features[f"{kind} {name}"] = np.sqrt(self._mean(pairs, beliefs[:, number]))
        for number, kind in enumerate(KINDS):
            own = np.append(beliefs[:, number], [0] * -GAP)[self.words.codes]
            others = np.bincount(self._word, own)[self._word] - own
            features[f"{kind} in its words"] = self._share((others / self.words.lengths[self._word]).clip(0))
        letters = beliefs[:, LETTER] + beliefs[:, VARIANT]
        free = {}
        for name, adjacent in self._adjacent.items():
            # As if the words had been stripped of numerals and punctuation.
            free[name] = 1 - np.append(letters, [1, 0, 0])[adjacent].clip(0, 1)
            features[f"no letter {name} it"] = self._share(free[name])
            features[f"a letter {name} it"] = self._share(1 - free[name])
            features[f"types with a letter {name} it"] = np.log1p(self._sum(1 - free[name]))
        features["between letters"] = self._share((1 - free["before"]) * (1 - free["after"]))
        features["beside no letter"] = self._share(free["before"] * free["after"])
        groups = {
            "capitals": beliefs[:, VARIANT] * features["no letter before it"] ** 2,
            "final forms": beliefs[:, VARIANT] * features["no letter after it"] ** 2,
            "numerals": beliefs[:, NUMERAL],
            "punctuation": beliefs[:, PUNCTUATION],
        }
        for name, members in groups.items():
            features[f"other {name}"] = np.log1p((members.sum() - members).clip(0))
            mass = members * self.types
            features[f"share of other {name}"] = np.log((mass.sum() - mass).clip(0) / (self.types.sum() + 1) + 1e-4)
        return features

    def _of_signs(self, before: Side, after: Side) -> dict[str, Floats]:
        words = self.words
        alone = before.length + after.length == 0
        repeats = self._counts > 1
        gaps = np.diff(np.sort(np.log(self.tokens + 1)), prepend=0, append=20)
        features = {
            "tokens": np.log1p(self.tokens),
            "types": np.log1p(self.types),
            "share of tokens": np.log((self.tokens + 0.5) / (self.tokens.sum() + 1)),
            "share of types": np.log((self.types + 0.5) / (self.types.sum() + 1)),
            "rank": np.log1p(np.searchsorted(np.sort(-self.tokens), -self.tokens)),
            "as common as another": np.log(np.minimum(gaps[:-1], gaps[1:]) + 0.01)[
                np.searchsorted(np.sort(self.tokens), self.tokens)
            ],
            "alone": np.sqrt(self._sum(alone * self._counts) / (self.tokens + 0.5)),
            "doubled": self._share(before.sign(1) == words.codes),
            "in words that recur": self._share(repeats),
            "word length": self._share(np.log(np.minimum(words.lengths[self._word], 30))) ** 2,
            "in short words": self._share(words.lengths[self._word] <= 4),
            "between words": self._share(
                (np.minimum(before.count_as_word(), after.count_as_word()) > 0) & (before.length + after.length > 4)
            ),
        }
        # A sign that keeps to a small group, as digits do, reaches few others even in several steps.
        contacts = bigrams(words.joined()).either_order()
        contacts = contacts._replace(second=contacts.second - GAP)
        reached = features["share of types"] - np.log(0.5 / (self.types.sum() + 1))
        for steps in (1, 2, 3):
            features[f"frequency {steps} steps away"] = reached = self._mean(contacts, reached, pseudocount=1e-9)
        features["signs met"] = met = np.log1p(np.bincount(contacts.first, minlength=self.size))
        features["signs that those meet"] = self._mean(contacts, met, pseudocount=1e-9)
        shared = {
            "text size": np.log1p(self.types.sum()),
            "inventory": np.log(common_signs(self.types)),
            "signs": np.log1p(np.count_nonzero(self.types)),
            "mean word length": np.log(min(np.average(words.lengths, weights=words.counts), 30)),
            "repetition": np.log(words.counts.mean()),
        }
        return features | {name: np.full(self.size, value) for name, value in shared.items()}

    def _of_side(self, name: str, side: Side, other: Side) -> dict[str, Floats]:
        at_edge, count = side.length == 0, side.count_as_word()
        features = {
            f"edge {name} it": self._share(at_edge),
            f"edge {name} it in tokens": np.sqrt(self._sum(at_edge * self._counts) / (self.tokens + 0.5)),
            f"types with no edge {name} it": np.log1p(self._sum(~at_edge)),
            f"edge two {name} it": self._share(side.length == 1),
        }
        for label, places in (("", side.length > 0), ("long ", side.length > 3), ("last ", other.length == 0)):
            places = places & ~at_edge
            usual = (np.count_nonzero(places & (count > 0)) + 1) / (np.count_nonzero(places) + 5)
            features[f"{label}word {name} it"] = (self._sum(places & (count > 0)) + usual) / (self._sum(places) + 1)
            features[f"{label}word {name} any sign"] = np.full(self.size, usual)
        features[f"commoner word {name} it"] = self._share(count > self._counts)
        # Before a full stop stand the signs that end words.
        pairs = self.neighbours[f"{name} it in types"]
        pairs = pairs.where(pairs.second >= -GAP)
        at_end = (self._sum(other.length == 0) + 0.2) / (self.types + 1)
        shares = self._mean(pairs, np.log(at_end / np.average(at_end, weights=self.types + 1e-9)))
        total = np.bincount(pairs.first, pairs.counts, self.size)
        # A letter with a final form is itself missing from the ends of words, while others like it are not.
        found, expected = self._sum(at_edge), self.types * at_edge.mean()
        lack = pmi(expected, found).clip(0, 4)
        features[f"signs that lack an edge {name} them"] = np.full(self.size, np.log1p(np.count_nonzero(lack > 2)))
        features[f"mean lack of an edge {name} signs"] = np.full(self.size, np.average(lack, weights=self.types + 1e-9))
        features[f"others with only an edge {name} them"] = np.log1p(
            (only := (found / (self.types + 1)) ** 4).sum() - only
        )
        return features | {
            f"signs of word edges {name} it": shares,
            f"rarity {name} it": self._mean(pairs, -np.log((self.types + 1) / (self.types.max() + 1))),
            f"variety {name} it": np.log1p(np.bincount(pairs.first, minlength=self.size)),
            f"coincidence {name} it": (np.bincount(pairs.first, pairs.counts**2, self.size) + 1) / (total**2 + 2),
        }

    def _across_spaces(self, name: str, codes: Codes) -> dict[str, Floats]:
        step = 1 if name == "before" else -1
        nearest, beyond = np.roll(codes, step), np.roll(codes, 2 * step)
        at_edge = (codes >= 0) & ((nearest == SPACE) | (nearest == ROW_END))
        self.neighbours[f"across the space {name} it"] = PairCounts.of(codes[at_edge], beyond[at_edge] - GAP)
        rows = np.bincount(codes[at_edge], nearest[at_edge] == ROW_END, self.size)
        usual = (rows.sum() + 1) / (at_edge.sum() + 2)
        expected = usual * np.bincount(codes[at_edge], minlength=self.size)
        return {
            f"row end {name} it": np.sqrt(rows / (self.tokens + 0.5)),
            f"row end {name} it, beside chance": np.log((rows + 1) / (expected + 1)),
            f"row end {name} any sign": np.full(self.size, np.log(usual)),
        }

    def _pairs(self, others: Codes, weights: Codes | None = None) -> PairCounts:
        """Each sign with another code, which is lifted to start from 0."""
        kept = self.words.codes >= 0
        return PairCounts.of(self.words.codes[kept], others[kept] - GAP, None if weights is None else weights[kept])

    def _mean(self, pairs: PairCounts, values: Floats, pseudocount: float = 0.5) -> Floats:
        """Of a value of each sign's partners. Edges and gaps have 0."""
        sums = np.bincount(pairs.first, pairs.counts * np.append([0] * -GAP, values)[pairs.second], self.size)
        return np.asarray(sums / (np.bincount(pairs.first, pairs.counts, self.size) + pseudocount))

    def _sum(self, values: Floats | Flags | Codes) -> Floats:
        return sign_totals(self.words.codes, values, self.size)

    def _share(self, values: Floats | Flags) -> Floats:
        """The root of the mean over each sign's types."""
        return np.asarray(np.sqrt(self._sum(values) / (self.types + 0.5)))
