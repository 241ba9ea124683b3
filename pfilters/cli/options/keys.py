"""The options that `letter-map` and `word-map` share: the known language, and what is known of the key."""

import argparse
import math
from collections.abc import Callable, Mapping

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_fix, add_seed, fixed_signs, positive
from pfilters.core.errors import InputError, UsageError, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.decipher import diagnosis
from pfilters.decipher.letter_map import LetterMap
from pfilters.decipher.relations import RELATIONS
from pfilters.decipher.verdict import Evidence

MOST_EFFORT = 100
MOST_LISTED = 10
_DOUBTS = {
    "resembles": "the result only resembles the known language ({}); much of the key may be wrong",
    "unlike": "the result is unlike the known language ({}); do not rely on it",
    "undetermined": "the text does not settle the matter ({}); a wrong answer may look as good",
}
_ADVICE = {
    diagnosis.BACKWARDS: "the text does far better backwards; try normalize --reverse",
    diagnosis.TRANSPOSED: "the letter counts are those of plain text, but in no order: it looks like a transposition",
    diagnosis.PERIOD: "the index of coincidence has a period of {}: it looks like a Vigenère or similar cipher",
}


def add_mapping_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--known", metavar="TABLE", help="the known language, from normalize or pfilters known")
    parser.add_argument(
        "--relation",
        choices=RELATIONS,
        help="one sign for each letter, many for each, a related language, or signs for syllables (default: by trial)",
    )
    add_fix(parser, "SIGN=LETTER", "x=e,q=sch,7=NULL,8=_", "pin a sign's value")
    parser.add_argument("--key", metavar="TABLE", help="pin the signs of a table with the columns letter and maps_to")
    parser.add_argument("--effort", metavar="N", type=positive, default=1, help="search N times as hard (default: 1)")
    add_seed(parser)


def read_inputs(args: argparse.Namespace, job: Job) -> tuple[dict[Source, Text], dict[Source, Text]]:
    """The unknown texts and the known ones."""
    if args.known is None:
        raise UsageError("--known is required: a table from normalize, or one such as --known <(pfilters known en)")
    job.check_stdin(args.known, args.key)
    if args.effort > MOST_EFFORT:
        raise UsageError(f"--effort goes up to {MOST_EFFORT}")
    known = job.texts([args.known])
    if not known:
        raise InputError(f"{args.known} has no complete text; make it again with normalize")
    return job.texts(), known


def given_letters(args: argparse.Namespace, job: Job, texts: Mapping[Source, Text]) -> Callable[[], dict[str, str]]:
    """A function that gives the pinned letters of the source being answered. A key without sources serves all."""
    signs = {sign for text in texts.values() for sign in text.letters}
    fixed = fixed_signs(args.fix, signs)
    keys = _read_keys(args.key, job) if args.key else {None: {}}
    if args.key and not any(signs & key.keys() for key in keys.values()):
        raise InputError(f"{args.key} has none of the text's signs; write them as normalize does")
    # The key of a whole cipher may be used on a part of it, so this is no error.
    if unused := sorted({sign for key in keys.values() for sign in key} - signs):
        listed = ", ".join(f"'{sign}'" for sign in unused[:MOST_LISTED]) + " and more" * (len(unused) > MOST_LISTED)
        job.say(f"{args.key}: the text has no sign {listed}; if it should, write them as normalize does")
    return lambda: job.for_source(keys, args.key) | fixed


def _read_keys(path: str, job: Job) -> dict[Source, dict[str, str]]:
    table = job.table(path)
    table.need("letter", "maps_to", made_by="letter-map")
    keys: dict[Source, dict[str, str]] = {}
    for line, row in table.rows():
        key = keys.setdefault(row.get("source"), {})
        sign, letter = compose(row["letter"].strip()), compose(row["maps_to"].strip())
        if letter and key.setdefault(sign, letter) != letter:
            raise located(table.file, line, f"'{sign}' has two letters, '{key[sign]}' and '{letter}'; keep one")
    return job.some(keys, [path], made_by="letter-map")


def comment_on(result: LetterMap, job: Job, chosen: bool) -> None:
    """Say which relation was chosen, and warn of a doubtful key."""
    if chosen:
        verb = "solved" if result.evidence.claimed else "tried"
        job.note(f"{verb} as {RELATIONS[result.relation].description} (--relation {result.relation})")
    if not (result.verdict == "resembles" and result.cognates is not None):
        warn_of(result.evidence, job)


def warn_of(evidence: Evidence, job: Job) -> None:
    """On stderr, as a later stage may drop the verdict."""
    if evidence.verdict in _DOUBTS:
        grounds = f"gain {evidence.gain:.2f}, control {evidence.control:.2f}"
        grounds += "" if math.isnan(evidence.agreement) else f", agreement {evidence.agreement:.0%}"
        job.note(_DOUBTS[evidence.verdict].format(grounds))
    if evidence.looks_like:
        kind, _, detail = evidence.looks_like.partition(" ")
        job.note(_ADVICE[kind].format(detail))
