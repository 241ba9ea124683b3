"""Letter profiles, in the format of cldf/segments: a `Grapheme` column and, if wanted, a `mapping` or `IPA`."""

import re
import sys
from collections.abc import Iterable, Sequence

from pfilters.core.errors import SignError, excerpt, located
from pfilters.core.notation import EDGE_MARK, GAP_MARK, spell, spell_neighbour, unspell
from pfilters.formats.blocks import Block, joined
from pfilters.formats.signs.symbols import LONGEST_SIGN
from pfilters.formats.tsv import Table

Outcome = tuple[str, ...]  # what is written for a sign: letters as a text table spells them, spaces and gaps
Profile = dict[str, Outcome | None]  # None: the sign is a letter, and is folded as usual

MOST_GRAPHEMES = 100_000
REMOVED = "NULL"
WORD_START, WORD_END = "\ufdd1", "\ufdd2"  # in a grapheme, for ^ and $; these two are no characters of any text

# segments writes rows for the line end and the tab, which it puts in quotes.
_QUOTED_SPACE_ROW = re.compile(r'^"[\n\t]"(?:\t(?:"[\n\t]"|[^\t\n]*))*$', re.MULTILINE)
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,6})")


def grapheme_cell(sign: str) -> str:
    """White space and invisible characters would not survive an editor, so they are written as U+00A0."""
    anchors = {WORD_START: "^", WORD_END: "$"}

    def written(c: str) -> str:
        is_plain = c.isprintable() and c != " " and not (c in "^$" and len(sign) > 1)
        return anchors.get(c) or (c if is_plain else f"U+{ord(c):06X}".replace("U+00", "U+"))

    return _quoted("".join(map(written, sign)))


def mapping_cell(outcome: Outcome) -> str:
    cells = (
        EDGE_MARK if part.isspace() else part if part == GAP_MARK else spell_neighbour(unspell(part))
        for part in outcome
    )
    return _quoted(" ".join(cells)) or REMOVED


def read_profile(blocks: Iterable[Block], file: str) -> Profile:
    whole = joined([Block("", file, 1), *blocks])
    text = _QUOTED_SPACE_ROW.sub(lambda row: "\n" * row[0].count("\n"), whole.text)
    header, _, rows = text.partition("\n")
    table = Table([whole._replace(text=header.replace('"', "") + "\n" + rows)], file)
    table.need("grapheme", made_by="normalize --inventory")
    column = "mapping" if table.has("mapping") else "ipa"
    profile: Profile = {}
    for line, row in table.rows():
        cell, mapping = (_unquoted(row.get(name, "").strip()) for name in ("grapheme", column))
        if not cell.strip() and (row["grapheme"] or not mapping.strip()):
            continue  # segments writes a row for the space, which parts words whatever its row says
        try:
            grapheme, outcome = _grapheme(cell), _outcome(mapping.split(), column)
        except SignError as error:
            raise located(table.file, line, str(error)) from None
        if profile.setdefault(grapheme, outcome) != outcome:
            raise located(table.file, line, f"{excerpt(cell)} already has another mapping; keep one")
        if len(profile) > MOST_GRAPHEMES:
            raise located(table.file, line, f"past the limit of {MOST_GRAPHEMES:,} graphemes")
    return profile


def _grapheme(cell: str) -> str:
    """^ and $ are the edges of a word, unless they stand alone."""
    grapheme = re.sub(r"^\^(?=.)", WORD_START, re.sub(r"(?<=.)\$$", WORD_END, cell))
    grapheme = _CODE_POINT.sub(lambda match: chr(min(int(match[1], 16), sys.maxunicode)), grapheme)
    if not 0 < len(grapheme) <= LONGEST_SIGN or any(c in "\0\n" or "\ud800" <= c <= "\udfff" for c in grapheme):
        raise SignError(cell, f"is no grapheme; give each row from 1 to {LONGEST_SIGN} characters of text")
    return grapheme


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _unquoted(cell: str) -> str:
    """Profiles are CSV with tabs, so spreadsheets and `segments` itself quote the cells that hold a quote."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _outcome(cells: Sequence[str], column: str) -> Outcome | None:
    if column == "ipa":  # Lexibank writes a/b for a sound that the source has as a, and + between morphemes
        cells = [REMOVED if cell == "+" else cell.rpartition("/")[2] or cell for cell in cells]
    marks = {EDGE_MARK: " ", GAP_MARK: GAP_MARK}
    return tuple(marks.get(cell) or spell(unspell(cell)) for cell in cells if cell != REMOVED) if cells else None
