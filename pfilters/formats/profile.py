"""Letter profiles, in the format of cldf/segments: a `Grapheme` column and, if wanted, a `mapping`."""

import re
import sys
from collections.abc import Sequence

from pfilters.core.errors import SignError, excerpt, located
from pfilters.core.notation import EDGE_MARK, GAP_MARK, spell, spell_neighbour, unspell
from pfilters.formats.signs.symbols import LONGEST_SIGN
from pfilters.formats.tsv import Table

Outcome = tuple[str, ...]  # what is written for a sign: letters as a text table spells them, spaces and gaps
Profile = dict[str, Outcome | None]  # None: the sign is a letter, and is folded as usual

MOST_GRAPHEMES = 100_000
REMOVED = "NULL"

_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,6})")


def grapheme_cell(sign: str) -> str:
    """White space and invisible characters would not survive an editor, so they are written as U+00A0."""
    return "".join(c if c.isprintable() and c != " " else f"U+{ord(c):06X}".replace("U+00", "U+") for c in sign)


def mapping_cell(outcome: Outcome) -> str:
    cells = (
        EDGE_MARK if part.isspace() else part if part == GAP_MARK else spell_neighbour(unspell(part))
        for part in outcome
    )
    return " ".join(cells) or REMOVED


def read_profile(table: Table) -> Profile:
    table.need("grapheme", made_by="normalize --inventory")
    profile: Profile = {}
    for line, row in table.rows():
        grapheme = _unquoted(row["grapheme"].strip())
        if len(grapheme.split()) != 1 or len(grapheme) > LONGEST_SIGN * 10:
            raise located(table.file, line, f"{excerpt(grapheme)} is no grapheme; give each row one, without spaces")
        grapheme = _CODE_POINT.sub(lambda match: chr(min(int(match[1], 16), sys.maxunicode)), grapheme)
        if len(grapheme) > LONGEST_SIGN or any(c in "\0\n" or "\ud800" <= c <= "\udfff" for c in grapheme):
            raise located(table.file, line, f"a grapheme is up to {LONGEST_SIGN} characters of text within a line")
        try:
            outcome = _outcome(_unquoted(row.get("mapping", "").strip()).split())
        except SignError as error:
            raise located(table.file, line, str(error)) from None
        if profile.setdefault(grapheme, outcome) != outcome:
            raise located(table.file, line, f"{excerpt(grapheme)} already has another mapping; keep one")
        if len(profile) > MOST_GRAPHEMES:
            raise located(table.file, line, f"past the limit of {MOST_GRAPHEMES:,} graphemes")
    return profile


def _unquoted(cell: str) -> str:
    """Profiles are CSV with tabs, so spreadsheets and `segments` itself quote the cells that hold a quote."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _outcome(cells: Sequence[str]) -> Outcome | None:
    marks = {EDGE_MARK: " ", GAP_MARK: GAP_MARK}
    return tuple(marks.get(cell) or spell(unspell(cell)) for cell in cells if cell != REMOVED) if cells else None
