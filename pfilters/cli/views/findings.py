"""What a survey of a text found, in words: a heading and a few lines for each thing."""

from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from pfilters.cli.plots.points import least_count
from pfilters.cli.views.labels import DOUBTFUL, label
from pfilters.cli.views.tables import CLASS_STYLES
from pfilters.core.classes import CONSONANT, VOWEL, LetterClasses
from pfilters.letters.confidence import LEAST_DIVISION
from pfilters.stats.spacing import is_spaced
from pfilters.writing.survey import Survey

SURE = 0.95
NOT_LETTERS = {"divider": "divider", "punctuation": "punctuation", "numeral": "numerals", "variant": "variants"}
DIRECTIONS = {"forward": "reading forward", "reversed": "reading from the end of each row"}
CAUTIONS = {
    "abjad": "An abjad writes few vowels or none, so these may be consonants.",
    "undetermined": "These hold only if the script is an alphabet.",
}

Finding = tuple[str, Text]


def findings(survey: Survey, room: int, with_evidence: bool) -> Iterator[Finding]:
    """The counts come first, and the guesses last. `room` is the width of a line."""
    yield from _contents(survey, room * (1 + with_evidence))
    script = survey.script
    verdict = Text(script.verdict, "bold")
    confidence = "" if script.verdict == "undetermined" else f" ({_rounded(script.confidence)})"
    if script.direction in DIRECTIONS:
        confidence += f", {DIRECTIONS[script.direction]} ({_rounded(script.direction_confidence)})"
    is_explained = with_evidence or script.verdict == "undetermined"
    yield "Script", Text.assemble(verdict, confidence, ". ", script.evidence if is_explained else "")
    if survey.vowels:
        yield from _vowels(survey, survey.vowels, room)
    if survey.sounds:
        values = zip(survey.sounds.letters, survey.sounds.sounds, survey.sounds.confidence, strict=True)
        likely = [f"{label(letter)}={sound}" for letter, sound, confidence in values if confidence >= DOUBTFUL]
        yield "Sounds", Text(f"leads to check: {_some(likely, room - 16)}" if likely else "no guess is confident")


def common_letters(vowels: LetterClasses) -> dict[str, tuple[str, float]]:
    """The class and confidence of each letter that is neither rare nor of another script."""
    is_common = (vowels.counts >= least_count(vowels.counts.tolist())) & ~vowels.is_stray
    answers = zip(vowels.letters, vowels.classes.tolist(), vowels.confidence.tolist(), is_common, strict=True)
    return {letter: (name, confidence) for letter, name, confidence, kept in answers if kept}


def _contents(survey: Survey, room: int) -> Iterator[Finding]:
    text, counts = survey.text, survey.text.letter_counts()
    words, size = text.vocabulary.counts, _so_many(int(counts.sum()), "letter")
    if is_spaced(text):
        yield "Size", Text(f"{size} in {_so_many(int(words.sum()), 'word')} ({len(words):,} distinct)")
    else:
        yield "Size", Text(f"{size}, seemingly without word spaces")
    common = int((counts >= least_count(counts.tolist())).sum())
    rare = f", and {_so_many(len(counts) - common, 'rare one')}" * (common < len(counts))
    total = f"{len(counts):,}: "
    yield "Inventory", Text(total + _some(list(map(label, text.letters[:common])), room - len(total + rare) - 4) + rare)

    roles, kinds = survey.roles.by_letter(), []
    for role, heading in NOT_LETTERS.items():
        if signs := [label(x) + f"={label(base)}" * bool(base) for x, (its, base) in roles.items() if its == role]:
            kinds.append(f"{heading} {_some(signs, room // 4)}")
    if kinds:
        yield "Set aside" if survey.is_cleaned else "Perhaps", Text("   ".join(kinds))


def _vowels(survey: Survey, vowels: LetterClasses, room: int) -> Iterator[Finding]:
    if vowels.has_vowels is not None and vowels.has_vowels < LEAST_DIVISION:
        yield "Vowels", Text("The signs are not shown to divide into vowels and consonants.")
        return
    common = common_letters(vowels)
    sure = [label(x) for x, (name, confidence) in common.items() if name == VOWEL and confidence >= SURE]
    yield "Vowels", Text(_some(sure, room), CLASS_STYLES[VOWEL]) if sure else Text("none is sure")
    doubtful = [
        f"{kind}s {_some(listed, room // 2)}"
        for kind in (VOWEL, CONSONANT)
        if (listed := [f"{label(x)} ({_rounded(p)})" for x, (name, p) in common.items() if name == kind and p < SURE])
    ]
    if doubtful:
        yield "Less sure", Text("; ".join(doubtful))
    if survey.script.verdict in CAUTIONS:
        yield "", Text(CAUTIONS[survey.script.verdict])
    if strays := [label(letter) for letter, is_stray in zip(vowels.letters, vowels.is_stray, strict=True) if is_stray]:
        yield "Strays", Text(_some(strays, room - 26) + ", not of the main script")
    if survey.others:
        yield "Methods", Text(_agreement({x: name for x, (name, _) in common.items()}, survey.others, room))


def _agreement(ours: Mapping[str, str], others: Mapping[str, LetterClasses], room: int) -> str:
    """On which letters at least half of the published methods take the other side."""
    answers = [split.by_letter() for split in others.values()]
    rivals = {VOWEL: CONSONANT, CONSONANT: VOWEL}
    disputed = [x for x, name in ours.items() if 2 * sum(one[x] == rivals[name] for one in answers) >= len(answers)]
    methods = f"Most of the {len(others)} published methods agree on each letter"
    return f"{methods} but {_some(list(map(label, disputed)), room // 4)}" if disputed else methods


def _some(items: Sequence[str], room: int) -> str:
    """As many of the items as fit in so many cells, and how many do not."""
    used = 0
    for shown, item in enumerate(items):
        used += cell_len(item) + 1
        if shown and used > room - 7 * (shown < len(items) - 1):
            return f"{' '.join(items[:shown])} +{len(items) - shown}"
    return " ".join(items)


def _so_many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _rounded(confidence: float) -> str:
    """Rounding never makes a certainty."""
    return f"{min(confidence, 0.99):.2f}"
