"""A survey of a text on one screen."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.plots.ascii import SMALLEST, draw_panels
from pfilters.cli.plots.points import Panel, Point
from pfilters.cli.views.labels import label
from pfilters.cli.views.tables import CLASS_STYLES
from pfilters.core.classes import NEUTER, VOWEL, LetterClasses
from pfilters.stats.spacing import is_spaced
from pfilters.writing.survey import Survey

SURE = 0.95
PLOTTED_LETTERS = (60, 40, 30, 26, 22, 18, 14)
ROOMY_PLOT = 16  # lines
FEW_WORDS = 500  # distinct ones; Thaine & Penn's least for Algorithm 1
CAUTIONS = {
    "abjad": "An abjad writes few vowels or none; the methods may pick consonants.",
    "undetermined": "The classes hold only if the script is an alphabet.",
}


def survey_view(survey: Survey, console: Console, lines: int) -> RenderableType:
    """The findings and a plot. To keep to so many lines, it gives up the evidence and then the rarer letters."""
    spectrum = None if survey.script.verdict == "syllabary" else survey.others.get("svd-split")
    for with_evidence in (True, False):
        findings = Table.grid(padding=(0, 2))
        findings.add_column(style="bold", no_wrap=True)
        findings.add_column(overflow="fold")
        for heading, finding in _findings(survey, max(console.width - 12, 20), with_evidence):
            findings.add_row(heading, finding)
        left = lines - len(console.render_lines(findings)) - 1
        if left >= ROOMY_PLOT or not spectrum:
            break
    if not spectrum:
        return findings
    width = max(console.width, SMALLEST[0])
    for letters in PLOTTED_LETTERS:
        panel = _panel(survey, spectrum, letters)
        (plot,) = draw_panels([panel], width, max(min(left, width // 3), SMALLEST[1]))
        if plot.plain.count("\n") < max(left, SMALLEST[1]):
            break
    return Group(findings, Text(), plot)


def _findings(survey: Survey, room: int, with_evidence: bool) -> Iterator[tuple[str, Text]]:
    script, inventory, letters = survey.script, survey.text.letters, int(survey.vowels.counts.sum())
    words = survey.text.vocabulary.counts
    size = f"{_so_many(letters, 'letter')} in {_so_many(int(words.sum()), 'word')} ({len(words):,} distinct)"
    if not is_spaced(survey.text):
        size = f"{letters:,} letters, seemingly without word spaces: try morphemes"
    yield "Size", Text(size)
    yield "Inventory", Text(f"{len(inventory):,}: " + _some(list(map(label, inventory)), " ", room - 6))
    confidence = "" if script.verdict == "undetermined" else f" ({_rounded(script.confidence)})"
    evidence = script.evidence if with_evidence or not confidence else "script-type gives the evidence."
    yield "Script", Text.assemble((script.verdict, "bold"), confidence, ". ", evidence)
    if script.verdict == "syllabary":
        yield "Vowels", Text("The signs of a syllabary are neither vowels nor consonants.")
        return

    judged = [
        (letter, is_vowel, confidence) for letter, is_vowel, confidence, is_stray in _judgements(survey) if not is_stray
    ]
    vowels = _by_confidence(
        {letter: confidence for letter, is_vowel, confidence in judged if is_vowel}, room, surest_first=True
    )
    yield "Vowels", Text(vowels or "none found", CLASS_STYLES["vowel"])
    if script.verdict in CAUTIONS:
        yield "", Text(CAUTIONS[script.verdict])
    doubtful = {letter: confidence for letter, is_vowel, confidence in judged if not is_vowel and confidence < SURE}
    if vowels and doubtful:
        yield "Consonants", Text("the rest, but less surely " + _by_confidence(doubtful, room // 4, surest_first=False))
    if strays := [label(letter) for letter, _, _, is_stray in _judgements(survey) if is_stray]:
        yield "Strays", Text(_some(strays, " ", room - 26) + ", not of the main script")
    yield "Methods", Text("; ".join(_disputes(survey, room)) or "no other method can answer for so little text")


def _by_confidence(probabilities: dict[str, float], room: int, surest_first: bool) -> str:
    """As in `a e o (0.99), y (0.61)`."""
    groups: dict[str, list[str]] = {}
    for letter, confidence in probabilities.items():
        groups.setdefault(_rounded(confidence), []).append(label(letter))
    ordered = sorted(groups.items(), reverse=surest_first)
    shown = ordered[: max(room // 5, 3)]
    hidden = sum(len(letters) for _, letters in ordered[len(shown) :])
    listed = [f"{_some(letters, ' ', room)} ({confidence})" for confidence, letters in shown]
    return ", ".join(listed) + f" +{hidden}" * bool(hidden)


def _judgements(survey: Survey) -> Iterator[tuple[str, bool, float, bool]]:
    vowels = survey.vowels
    return zip(vowels.letters, vowels.is_vowel, vowels.confidence, vowels.is_stray, strict=True)


def _disputes(survey: Survey, room: int) -> Iterator[str]:
    agreeing = []
    ours = {letter: is_vowel for letter, is_vowel, _, is_stray in _judgements(survey) if not is_stray}
    for method, split in survey.others.items():
        theirs = {letter: name == VOWEL for letter, name in split.by_letter().items() if name != NEUTER}
        changes = []
        for verb, was_vowel in ("adds", False), ("drops", True):
            if changed := [label(x) for x in ours if ours[x] == was_vowel != theirs.get(x, was_vowel)]:
                changes.append(f"{verb} {_some(changed, ' ', room // 5)}")
        if changes:
            yield f"{method} {' and '.join(changes)}"
        else:
            agreeing.append(method)
    if agreeing:
        yield f"{', '.join(agreeing)} {'agree' if agreeing[1:] else 'agrees'}"


def _panel(survey: Survey, spectrum: LetterClasses, letters: int) -> Panel:
    places = dict(zip(spectrum.letters, zip(spectrum.x.tolist(), spectrum.y.tolist(), strict=True), strict=True))
    points = [
        Point(letter, *places[letter], "vowel" if is_vowel else "consonant")
        for letter, is_vowel, _, is_stray in _judgements(survey)
        if not is_stray
    ]
    title = "svd-split" + f" of the {letters} commonest letters" * (len(points) > letters)
    is_short = len(survey.text.vocabulary) < FEW_WORDS and spectrum.counts.sum() < 4_000
    return Panel(title + " (too little text to trust)" * bool(is_short), points[:letters])


def _some(items: Sequence[str], gap: str, room: int) -> str:
    """As many of the items as fit in so many cells, and how many do not."""
    used = 0
    for shown, item in enumerate(items):
        used += Text(item).cell_len + len(gap)
        if shown and used > room - 7 * (shown < len(items) - 1):
            return f"{gap.join(items[:shown])} +{len(items) - shown}"
    return gap.join(items)


def _so_many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _rounded(confidence: float) -> str:
    """Rounding never makes a certainty."""
    return f"{min(confidence, 0.99):.2f}"
