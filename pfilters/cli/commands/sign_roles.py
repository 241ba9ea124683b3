"""Find capitals, numerals, punctuation and word dividers.

Reads a text with all its signs, as normalize --verbatim writes it. Variants are capitals and final or other forms of a
letter. The shapes and names of the signs play no part.

Examples:
  normalize --verbatim unknown.txt | sign-roles
  normalize --verbatim unknown.txt | sign-roles --apply | vowels
  normalize --verbatim unknown.txt | sign-roles --apply --roles edited.tsv
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.core.errors import InputError, UsageError
from pfilters.core.result import Columns
from pfilters.core.text import Text
from pfilters.formats.roles_table import read_roles
from pfilters.writing.roles.apply import apply_roles
from pfilters.writing.roles.find import sign_roles

if TYPE_CHECKING:
    from rich.console import RenderableType


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--apply", action="store_true", help="write the text with variants folded, and spaces for all but letters"
    )
    parser.add_argument(
        "--roles", metavar="TABLE", help="with --apply, take the roles from this table, with letter, role and base"
    )


def run(args: argparse.Namespace, job: Job) -> None:
    if not args.apply:
        if args.roles:
            raise UsageError("--roles gives the roles for --apply; add --apply")
        job.answer(job.texts(), sign_roles, _view, digits=3)
        return
    job.check_stdin(args.roles)
    tables = job.some(read_roles(job.tables([args.roles])), [args.roles], "sign-roles") if args.roles else {}

    def cleaned(text: Text) -> Text:
        roles = job.for_source(tables, args.roles) if tables else None
        if roles is not None and not roles.keys() & set(text.letters):
            raise InputError(f"{args.roles} has none of the text's signs; write them as normalize --verbatim does")
        return apply_roles(text, roles)

    job.answer_rows(job.texts(), cleaned)


def _view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.roles import roles_view

    return roles_view(columns)
