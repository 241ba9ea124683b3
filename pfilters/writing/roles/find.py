"""Find the role of every sign. Thaine & Penn (2019) assume that someone has done this by hand.

First the word divider is sought (dividers.py). Then every sign is judged several times over, given the beliefs about
the others (features.py). Last, each sign that may be a variant is matched with a base (variants.py).
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pfilters.core.alphabet import Alphabet
from pfilters.core.arrays import Counts, Floats
from pfilters.core.errors import InputError
from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import Features, Network, sigmoid, softmax_with_default
from pfilters.writing.roles import evidence
from pfilters.writing.roles.dividers import divider_features
from pfilters.writing.roles.excerpt import excerpt, with_spaces_for
from pfilters.writing.roles.features import KINDS, LETTER, NUMERAL, PUNCTUATION, VARIANT, SignContexts
from pfilters.writing.roles.variants import candidate_pairs, with_rivals

ROUNDS = ("kind 1", "kind 2", "kind 3")
PAIR_ROUNDS = ("pair 1", "pair 2", "pair 3")
FIRM = 0.5  # a sign stays a letter unless one other answer is likelier than this
COMMON = 0.001  # a sign's share of the text
FIRM_IF_CLEAN = 0.95  # in a text that seems clean, only a common sign with this probability gets another role
SUREST = 0.99
WORTH_NAMING = 0.15  # the probability of a base that is not accepted
FEWEST_SIGNS = 60  # in the distinct words
SMALLEST_INVENTORY = 7

Match = tuple[int, int, float, float]  # a sign, its base, the probability of that, and how many words they share


@dataclass(frozen=True, repr=False, eq=False)
class SignRoles(Result):
    """The lists are in the order of `letters`."""

    letters: Alphabet
    counts: Counts
    roles: list[str]
    bases: list[str]  # empty except for variants
    confidence: Floats
    evidence: list[str]

    def by_letter(self) -> dict[str, tuple[str, str]]:
        """Each sign's role and base."""
        return dict(zip(self.letters, zip(self.roles, self.bases, strict=True), strict=True))

    def to_table(self) -> dict[str, Column]:
        table: dict[str, Column] = {"letter": self.letters, "count": self.counts, "role": self.roles}
        return table | {"base": self.bases, "confidence": self.confidence, "evidence": self.evidence}


def sign_roles(text: Text, *, model: Model | None = None) -> SignRoles:
    """Tell a raw `Text`'s letters from their variants, numerals, punctuation and the word divider.

    Returns `roles`, `bases`, `confidence` and `evidence` for its `letters`.

    >>> pf.sign_roles(pf.normalize(pf.sample(), verbatim=True)).by_letter()["T"]
    ('variant', 't')
    """
    if not text.letters:
        raise InputError("the text has no readable letters; see normalize --inventory")
    networks, letters, sample = (model or load_model("roles")).networks, text.letters, excerpt(text)
    size, counts = len(letters), text.letter_counts()
    roles, bases = ["letter"] * size, [""] * size
    if np.count_nonzero(sample.vocabulary.codes >= 0) < FEWEST_SIGNS or size < SMALLEST_INVENTORY:
        return SignRoles(letters, counts, roles, bases, np.full(size, 0.5), ["too little text to tell"] * size)

    p_divider = _dividers(sample, networks)
    sample = with_spaces_for(sample, p_divider > FIRM)
    beliefs = _beliefs(sample, networks) * (1 - p_divider[:, None])
    matches = _likeliest_bases(sample, beliefs, networks)
    is_raw = _seems_raw(counts, beliefs, matches)
    firm = np.full(size, FIRM) if is_raw else np.where(counts >= COMMON * counts.sum(), FIRM_IF_CLEAN, np.inf)
    confidence = beliefs[:, LETTER].copy()
    for role, probabilities, least in (
        ("divider", p_divider, FIRM),
        ("numeral", beliefs[:, NUMERAL], firm),
        ("punctuation", beliefs[:, PUNCTUATION], firm),
    ):
        for sign in np.flatnonzero(probabilities > least).tolist():
            roles[sign], confidence[sign] = role, probabilities[sign]
    reasons = evidence.of_signs(sample, roles)

    for sign, base, probability, shared_words in matches:
        if roles[sign] != "letter" or roles[base] != "letter":
            continue
        if probability > firm[sign] and letters[sign] not in bases:
            roles[sign], bases[sign], confidence[sign] = "variant", letters[base], probability
            reasons[sign] += f"; {evidence.of_pair(letters[base], shared_words)}"
        elif probability > WORTH_NAMING:
            confidence[sign] = min(confidence[sign], 1 - probability)
            reasons[sign] += f"; perhaps a form of {letters[base]}"
        elif beliefs[sign, VARIANT] > FIRM:
            reasons[sign] += "; like a variant, but of no clear base"
    if not is_raw:
        confidence = np.where(np.array(roles) == "letter", np.maximum(confidence, 0.5), confidence)
    return SignRoles(letters, counts, roles, bases, confidence.clip(1 - SUREST, SUREST), reasons)


def revised(network: Network, features: Features) -> Floats:
    """The beliefs about each sign, after one round."""
    others = softmax_with_default(network.log_odds(features))
    return np.column_stack(((1 - others.sum(axis=1)).clip(0), others))


def _seems_raw(counts: Counts, beliefs: Floats, matches: list[Match]) -> bool:
    """Whether three signs seem to be no letters, and two of them are common."""
    found = np.maximum(beliefs[:, NUMERAL], beliefs[:, PUNCTUATION]) > FIRM
    found[[sign for sign, _, probability, _ in matches if probability > FIRM]] = True
    return bool(found.sum() >= 3 and np.count_nonzero(counts[found] >= COMMON * counts.sum()) >= 2)


def _dividers(sample: Text, networks: Mapping[str, Network]) -> Floats:
    """A text has one divider at most."""
    probabilities = sigmoid(networks["divider"].log_odds(divider_features(sample))[:, 0])
    return np.pad(probabilities / max(1, probabilities.sum()), (0, len(sample.letters) - len(probabilities)))


def _beliefs(sample: Text, networks: Mapping[str, Network]) -> Floats:
    contexts = SignContexts(sample)
    beliefs = revised(networks[ROUNDS[0]], contexts.features(None))
    for name in ROUNDS[1:]:
        beliefs = revised(networks[name], contexts.features(beliefs))
    beliefs[contexts.types == 0] = 1 / len(KINDS)  # not in the excerpt
    return beliefs


def _likeliest_bases(sample: Text, beliefs: Floats, networks: Mapping[str, Network]) -> list[Match]:
    """One for each sign that may be a variant, the surest first."""
    if not (pairs := candidate_pairs(sample, beliefs)):
        return []
    estimates = sigmoid(networks[PAIR_ROUNDS[0]].log_odds(pairs.features)[:, 0])
    for name in PAIR_ROUNDS[1:]:
        estimates = sigmoid(networks[name].log_odds(with_rivals(pairs, estimates))[:, 0])
    estimates = estimates / np.maximum(np.bincount(pairs.variant, estimates), 1)[pairs.variant]
    order = np.argsort(-estimates, kind="stable")
    best = order[np.sort(np.unique(pairs.variant[order], return_index=True)[1])]
    return list(zip(pairs.variant[best], pairs.base[best], estimates[best], pairs.shared_words[best], strict=True))
