"""Roles tables: `letter role base`, as sign-roles writes them and users edit them."""

from collections.abc import Iterable

from pfilters.core.errors import excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table

ROLES = ("letter", "variant", "numeral", "punctuation", "divider")

Role = tuple[str, str]  # one of ROLES, and the base of a variant


def read_roles(tables: Iterable[Table]) -> dict[Source, dict[str, Role]]:
    """Each source's roles by sign. A base that is left beside another role than `variant` is ignored."""
    found: dict[Source, dict[str, Role]] = {}
    for table in tables:
        table.need("letter", "role", made_by="sign-roles")
        for line, row in table.rows():
            sign, role = compose(row["letter"].strip()), row["role"].strip().lower()
            base = compose(row.get("base", "").strip()) if role == "variant" else ""
            if role not in ROLES:
                raise located(table.file, line, f"the role is {excerpt(row['role'])}; write one of {', '.join(ROLES)}")
            if role == "variant" and base.split() != [base]:
                raise located(table.file, line, f"the variant {excerpt(sign)} needs one letter in the column 'base'")
            if found.setdefault(row.get("source"), {}).setdefault(sign, (role, base)) != (role, base):
                raise located(table.file, line, f"{excerpt(sign)} has two roles or two bases; keep one")
    return found
