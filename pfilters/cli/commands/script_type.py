"""Tell an alphabet from an abjad or a syllabary, and say why.

Reads text, with or without word spaces, and writes one row: the verdict, its confidence and the evidence.
It also says whether the text reads forward or reversed as transcribed.
Too little text, or signs in no order, give the verdict `undetermined`.

Examples:
  normalize inscription.txt | script-type
  normalize --per-file *.txt | script-type | cut -f 1-3
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pfilters.cli.job import Job
from pfilters.core.result import Columns
from pfilters.letters.confidence import KINDS
from pfilters.writing.script_type import script_type

if TYPE_CHECKING:
    from rich.console import RenderableType


def run(args: argparse.Namespace, job: Job) -> None:
    job.answer(job.word_lists(), script_type, _view, digits=3)


def _view(columns: Columns) -> RenderableType:
    from rich.console import Group

    from pfilters.cli.views.tables import record_view

    shown = ("verdict", "confidence", *KINDS, "direction", "direction_confidence")
    return Group(record_view({name: columns[name] for name in shown}), "", columns["evidence"][0])
