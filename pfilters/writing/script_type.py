"""What kind of script a text is in, with a confidence and the evidence.

The features (features.py) are the size of the inventory, how far the order of the signs departs from chance, and how
well the likeliest vowels behave as vowels do. pfilters/training/vowels.py trains the network that weighs them,
mostly on known languages respelled in each kind of script.
"""

from dataclasses import dataclass

import numpy as np

from pfilters.core.result import Column, Result
from pfilters.core.text import Text
from pfilters.letters.confidence import KINDS
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import sigmoid, softmax_with_default
from pfilters.stats.spacing import is_spaced
from pfilters.writing.direction import find_direction
from pfilters.writing.features import Measures, examine
from pfilters.writing.non_writing import reason

FIRM = 0.75  # the least confidence that makes a verdict
DOUBT = 0.01  # spread evenly over the answers, since a script may be unlike all that the model was trained on
FEWEST_LETTERS = 80  # in the distinct words
FEWEST_SIGNS = 7
SMALLEST_SYLLABARY, LARGEST_SYLLABARY = 30, 400  # common signs; Cherokee and Inuktitut have about 50
ENOUGH_TO_COUNT_SIGNS = 1000  # letters


@dataclass(frozen=True, repr=False)
class ScriptType(Result):
    verdict: str  # one of KINDS, or "undetermined"
    confidence: float  # the probability of the likeliest kind; under FIRM, the verdict is "undetermined"
    probabilities: dict[str, float]  # of each kind; what is left is that of signs in no order, or of no writing
    measures: Measures
    evidence: str
    direction: str = "undetermined"  # or "forward" or "reversed"
    direction_confidence: float = 0.5

    def to_table(self) -> dict[str, Column]:
        row = {"verdict": self.verdict, "confidence": self.confidence, **self.probabilities, **self.measures._asdict()}
        row |= {name: getattr(self, name) for name in ("evidence", "direction", "direction_confidence")}
        return {name: [value] for name, value in row.items()}


def script_type(text: Text, *, model: Model | None = None) -> ScriptType:
    """Tell an alphabet from an abjad, and both from a syllabary or any larger inventory.

    Takes a `Text`, and returns the `verdict` with its `confidence` and `evidence`, and the reading `direction`.

    >>> pf.script_type(pf.normalize(pf.sample())).verdict
    'alphabet'
    """
    model = model or load_model("vowels")
    measures, features = examine(text, model)
    even = 1 / (len(KINDS) + 1)
    if shortage := _shortage(measures):
        return ScriptType("undetermined", even, dict.fromkeys(KINDS, even), measures, shortage)

    learned = softmax_with_default(model.networks["kind"].log_odds(features)[0].astype(float))
    if measures.letters >= ENOUGH_TO_COUNT_SIGNS and measures.common_signs < SMALLEST_SYLLABARY:
        learned += learned[-1] * np.array([0.5, 0.5, -1])  # no syllabary has so few signs, however else it looks
    is_writing = sigmoid(model.networks["writing"].log_odds(features)).item() if learned.sum() > 0.5 else 1
    probabilities = dict(zip(KINDS, (DOUBT * even + (1 - DOUBT) * is_writing * learned).tolist(), strict=True))
    likeliest = max(probabilities, key=probabilities.__getitem__)
    verdict = likeliest if probabilities[likeliest] >= FIRM else "undetermined"
    oddity = reason(features) if is_writing < FIRM else ""
    evidence = _evidence(verdict, probabilities, measures, is_spaced(text), oddity)
    direction = () if oddity else find_direction(text, probabilities["abjad"])
    return ScriptType(verdict, probabilities[likeliest], probabilities, measures, evidence, *direction)


def _shortage(measures: Measures) -> str:
    if measures.word_length <= 1:
        return "Every word is a single sign. If spaces part the signs, use normalize --no-spaces."
    if measures.letters < FEWEST_LETTERS:
        return f"Too little text: a verdict needs {FEWEST_LETTERS} letters in distinct words, not {measures.letters}."
    if measures.signs < FEWEST_SIGNS:
        return f"Too few signs for a script: only {measures.signs}. Several may stand for one letter."
    return ""


def _evidence(verdict: str, probabilities: dict[str, float], measures: Measures, spaced: bool, oddity: str) -> str:
    sentences = [f"Of {measures.signs:,} signs, {measures.common_signs:,} make up 95% of the distinct words' letters."]
    if oddity:
        sentences.append(f"This is unlike the writing that the model knows: {oddity}.")
    elif sum(probabilities.values()) < 0.5:
        order = max(measures.order, 0)
        sentences.append(
            f"They show no clear order: a sign tells only {order:.2f} bits more of the next than if shuffled."
        )
    elif verdict == "syllabary":
        unit = "words or morphemes" if measures.common_signs > LARGEST_SYLLABARY else "syllables or larger units"
        sentences.append(f"So many suggest signs for {unit}: the verdict syllabary takes in signs for words too.")
    else:
        sentences.append(_vowel_evidence(measures, spaced))
        if verdict == "abjad":
            sentences.append("That is weak for an alphabet, so vowels seem to be written in part or not at all.")
        elif verdict == "undetermined":
            odds = ", ".join(f"{kind} {p:.0%}" for kind, p in probabilities.items())
            sentences.append(f"That settles nothing: {odds}.")
    if measures.strays:
        sentences.append(f"Left out as foreign: {measures.strays:,} signs, {measures.stray_share:.1%} of the text.")
    if verdict != "undetermined":
        sentences.append("This assumes that the signs write a language, and is no proof that they do.")
    return " ".join(sentences)


def _vowel_evidence(measures: Measures, spaced: bool) -> str:
    if not measures.vowels:
        return "No sign behaves as a vowel."
    sentence = (
        f"The likeliest vowels ({measures.vowels} of the signs, {measures.vowel_share:.0%} of the letters) "
        f"alternate with the rest in {measures.alternation:.0%} of neighbouring pairs, "
        f"against {measures.chance_alternation:.0%} by chance"
    )
    if not spaced:
        return f"{sentence}."
    return f"{sentence}, and {measures.avocalic:.1%} of the distinct words have none."
