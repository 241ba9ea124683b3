"""Cleaning a text by the roles of its signs."""

from collections.abc import Mapping

import numpy as np

from pfilters.core.alphabet import ROW_END, SPACE, recoded
from pfilters.core.errors import InputError, check_choice, excerpt
from pfilters.core.text import Text
from pfilters.formats.roles_table import ROLES, Role
from pfilters.writing.roles.excerpt import tidied
from pfilters.writing.roles.find import SignRoles, sign_roles


def apply_roles(text: Text, roles: SignRoles | Mapping[str, Role] | None = None) -> Text:
    """The `Text` with variants folded into their bases, and spaces for numerals, punctuation and dividers.

    `roles` is the result of `sign_roles`, which is run if it is left out, or a role and a base for each sign.
    A sign that it lacks stays.

    >>> pf.apply_roles(pf.normalize("Ab,c", verbatim=True), {"A": ("variant", "a"), ",": ("divider", "")}).rows()
    ['ab c']
    """
    roles = sign_roles(text) if roles is None else roles
    roles = roles.by_letter() if isinstance(roles, SignRoles) else roles
    numbers: dict[str, int] = {}
    letters = (_letter(sign, roles) for sign in text.letters)
    codes = recoded(text.codes, [numbers.setdefault(x, len(numbers)) if x else SPACE for x in letters])
    if not numbers:
        raise InputError("no sign is a letter, so no text is left; give some sign the role 'letter'")
    is_end = codes == ROW_END
    rows = np.add.reduceat(codes != SPACE, np.flatnonzero(np.roll(is_end, 1)), dtype=np.int32) > 1
    return Text.from_codes(list(numbers), tidied(codes), text.row_counts[rows])


def _letter(sign: str, roles: Mapping[str, Role]) -> str:
    """What a sign becomes; empty for a space. A base may itself be a variant."""
    seen = {sign}
    while True:
        role, base = roles.get(sign, ("letter", ""))
        check_choice(f"the role of {excerpt(sign)}", role, ROLES)
        if role != "variant":
            return sign if role == "letter" else ""
        if not base or base in seen:
            raise InputError(f"the variant {excerpt(sign)} leads to no letter; give it a base whose role is 'letter'")
        seen.add(sign := base)
