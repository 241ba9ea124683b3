"""The roles of signs on a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from pfilters.cli.views.labels import label
from pfilters.cli.views.tables import table_view
from pfilters.core.result import Columns

STYLES = {"divider": "bold red", "punctuation": "yellow", "numeral": "green", "variant": "blue", "letter": ""}
HEADINGS = {"divider": "divider", "punctuation": "punctuation", "numeral": "numerals", "variant": "variants"}
CLEAR = 0.9  # the confidence of a letter that needs no row
MOST_ROWS = MOST_LISTED = 80


def roles_view(columns: Columns) -> RenderableType:
    """A row for each sign that is not clearly a letter, and then a line for each role."""
    roles, order = list(columns["role"]), list(STYLES)
    rows = [row for row, role in enumerate(roles) if role != "letter" or columns["confidence"][row] < CLEAR]
    rows.sort(key=lambda row: order.index(roles[row]))
    shown = {name: [column[row] for row in rows] for name, column in columns.items()}
    parts = [table_view(shown, MOST_ROWS, [STYLES[role] for role in shown["role"]]), Text()] if rows else []
    for role, style in STYLES.items():
        signs = zip(columns["letter"], roles, columns["base"], strict=True)
        if members := [label(sign) + f"={label(base)}" * bool(base) for sign, its, base in signs if its == role]:
            listed = " ".join(members[:MOST_LISTED]) + " ..." * (len(members) > MOST_LISTED)
            parts.append(Text.assemble(f"{HEADINGS.get(role, 'letters'):13}", (listed, style)))
    return Group(*parts)
