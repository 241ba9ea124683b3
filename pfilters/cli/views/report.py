"""A survey of a text on one screen."""

import shlex
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.plots.ascii import SMALLEST, draw_panels
from pfilters.cli.plots.points import Panel, Point
from pfilters.cli.views.findings import Finding, common_letters, findings
from pfilters.cli.views.grid import grid_view
from pfilters.cli.views.labels import DOUBTFUL, printable
from pfilters.core.classes import LetterClasses
from pfilters.stats.spacing import is_spaced
from pfilters.writing.survey import Survey

HEADING = 9  # cells
PLOTTED_LETTERS = (60, 40, 30, 26, 22, 18, 14)
ROOMY_PLOT = 16  # lines
FEW_WORDS = 500  # distinct ones; Thaine & Penn's least for Algorithm 1


def survey_view(survey: Survey, arguments: Sequence[str], console: Console, lines: int) -> RenderableType:
    """The findings, a picture, and what to try next. To keep to so many lines, it gives up evidence and the plot."""
    advice = _table(("" if n else "Next", Text(x, "cyan")) for n, x in enumerate(_next_commands(survey, arguments)))
    for with_evidence in (True, False):
        found = _table(findings(survey, max(console.width - HEADING - 2, 20), with_evidence))
        left = lines - len(console.render_lines(Group(found, advice))) - 2
        if left >= ROOMY_PLOT:
            break
    picture = grid_view(survey.grid.to_table()) if survey.grid else _plot(survey, console.width, left)
    return Group(found, Text(), *([picture, Text()] if picture else []), advice)


def _table(rows: Iterable[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True, min_width=HEADING)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _next_commands(survey: Survey, arguments: Sequence[str]) -> Iterator[str]:
    if survey.script.direction == "reversed":
        turned = [word for word in arguments if word != "--reverse"]
        yield _typed("pfilters", "report", *["--reverse"] * (len(turned) == len(arguments)), *turned)
    yield _typed("normalize", *arguments) + " | sign-roles --apply" * survey.is_cleaned + " > text.tsv"
    if not is_spaced(survey.text):
        yield "morphemes text.tsv"
    if survey.grid and not survey.grid.doubt:
        yield "syllable-grid --pairs text.tsv"
    else:
        yield "sound-values text.tsv" if survey.sounds else "text-stats text.tsv"
    yield "letter-map --known <(pfilters known all) --rank text.tsv"


def _typed(*words: str) -> str:
    return printable(shlex.join(words))


def _plot(survey: Survey, width: int, lines: int) -> Text | None:
    """With as many of the common letters as fit, if there is room for a plot at all."""
    if not survey.vowels or "svd-split" not in survey.others:
        return None
    width = max(width, SMALLEST[0])
    for letters in PLOTTED_LETTERS if lines >= SMALLEST[1] else ():
        panel = _panel(survey, survey.vowels, survey.others["svd-split"], letters)
        (plot,) = draw_panels([panel], width, max(min(lines, width // 3), SMALLEST[1]))
        if plot.plain.count("\n") < lines:
            return plot
    return None


def _panel(survey: Survey, vowels: LetterClasses, spectrum: LetterClasses, letters: int) -> Panel:
    places = dict(zip(spectrum.letters, zip(spectrum.x.tolist(), spectrum.y.tolist(), strict=True), strict=True))
    points = [
        Point(letter, *places[letter], name, doubtful=confidence < DOUBTFUL)
        for letter, (name, confidence) in common_letters(vowels).items()
    ]
    title = "svd-split" + f" of the {letters} commonest letters" * (len(points) > letters)
    is_short = len(survey.text.vocabulary) < FEW_WORDS and spectrum.counts.sum() < 4_000
    return Panel(title + " (too little text to trust)" * bool(is_short), points[:letters])
