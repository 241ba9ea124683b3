"""Sound values on a terminal, laid out as the IPA lays out its charts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pfilters.cli.views.labels import DOUBTFUL, label
from pfilters.cli.views.tables import table_view
from pfilters.core.result import Columns
from pfilters.letters.sounds.inventory import MANNERS, PLACES, VOWEL_PLACES, broad_sound

HEIGHTS = {"i": "close", "u": "close", "a": "open"}  # the others are mid
LEAST_CHARTED = 0.2  # the confidence of a sound
MOST_ROWS = 60

Cells = Mapping[tuple[str, str], list[Text]]


def sounds_view(columns: Columns) -> RenderableType:
    """A row for each letter, and then the charts."""
    shown = {name: columns[name] for name in ("letter", "count")}
    for name in ("sound", "next", "manner", "place"):
        pairs = zip(columns[name], columns["confidence" if name == "sound" else f"{name}_confidence"], strict=True)
        shown[name] = [f"{confidence:4.0%} {value}" if value else "" for value, confidence in pairs]
    return Group(table_view(shown, MOST_ROWS), Text(), charts_view(columns))


def charts_view(columns: Columns) -> RenderableType:
    cells: Cells = defaultdict(list)
    names = ("letter", "sound", "confidence", "manner", "place")
    for letter, sound, confidence, manner, place in zip(*(list(columns[name]) for name in names), strict=True):
        if confidence >= LEAST_CHARTED:
            row = HEIGHTS.get(broad_sound(sound) or "", "mid") if manner == "vowel" else manner
            is_sure = bool(confidence >= DOUBTFUL)
            cells[row, place].append(Text(f"{label(letter)}={label(sound)}{'?' * (not is_sure)}", "bold" * is_sure))
    if not cells:
        return Text("No letter has a value that is worth charting.", "yellow")
    return Group(
        _chart("consonants", MANNERS[1:], PLACES[len(VOWEL_PLACES) :], cells),
        _chart("vowels", ("close", "mid", "open"), VOWEL_PLACES, cells),
        Text(f"letter=sound, with ? under {DOUBTFUL:.0%} and left out under {LEAST_CHARTED:.0%}.", "dim"),
        Text("These are leads to check.", "dim"),
    )


def _chart(title: str, rows: Sequence[str], places: Sequence[str], cells: Cells) -> Table:
    table = Table(title, *places, box=box.SQUARE)
    for row in rows:
        table.add_row(Text(row, "dim"), *(Text(" ").join(cells.get((row, place), [])) for place in places))
    return table
