"""--sounds, by which a table from sound-values starts letter-map."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence

from pfilters.cli.job import Job
from pfilters.core.errors import InputError, UsageError, excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.formats.tsv import Table
from pfilters.letters.sounds.inventory import checked_sound
from pfilters.letters.sounds.spellings import letter_prior

Probabilities = dict[str, dict[str, float]]  # for each sign, of some sounds or letters


def sound_prior(
    args: argparse.Namespace, job: Job, texts: Mapping[Source, Text], known: Sequence[Text]
) -> Callable[[], Probabilities | None]:
    """A function that gives the prior of the source being answered. A table without sources serves all."""
    if args.sounds is None:
        return lambda: None
    if len(known) > 1 or args.rank or args.method == "sukhotin":
        raise UsageError("--sounds needs one known language, and goes with neither --rank nor --method sukhotin")
    tables = job.some(_read_sounds(job.tables([args.sounds])), [args.sounds], made_by="sound-values")
    if not any(sign in table for table in tables.values() for text in texts.values() for sign in text.letters):
        raise InputError(f"{args.sounds} has none of the text's signs; normalize both in the same way")
    return lambda: letter_prior(job.for_source(tables, args.sounds), known[0])


def _read_sounds(tables: Iterable[Table]) -> dict[Source, Probabilities]:
    found: dict[Source, Probabilities] = {}
    for table in tables:
        table.need("letter", "sound", "confidence", made_by="sound-values")
        for line, row in table.rows():
            sounds = found.setdefault(row.get("source"), {}).setdefault(compose(row["letter"].strip()), {})
            for sound, confidence in (("next", "next_confidence"), ("sound", "confidence")):
                if symbol := row.get(sound, "").strip():
                    try:
                        sounds[checked_sound(symbol)] = _probability(row.get(confidence, ""))
                    except InputError as error:
                        raise located(table.file, line, str(error)) from None
    return found


def _probability(cell: str) -> float:
    try:
        if 0 <= float(cell) <= 1:
            return float(cell)
    except ValueError:
        pass
    raise InputError(f"the confidence is {excerpt(cell)}; write a number from 0 to 1, such as 0.8")
