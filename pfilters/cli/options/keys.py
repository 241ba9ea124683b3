"""The options that `letter-map` and `word-map` share: the known language, and what is known of the key."""

import argparse
from collections.abc import Callable, Mapping

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_fix, add_seed, fixed_signs, positive
from pfilters.core.errors import InputError, UsageError, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.decipher.letter_map import SOLVERS, LetterMap

MOST_EFFORT = 100
_RELATIONS = {"cipher": "a simple cipher", "homophonic": "a homophonic cipher", "language": "a related language"}
_DOUBTS = {
    "resembles": "the result only resembles the known language ({}); much of the key may be wrong",
    "unlike": "the result is unlike the known language ({}); do not rely on this key",
    "undetermined": "the text is too short to settle a key ({}); wrong keys may read as well",
}


def add_mapping_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--known", metavar="TABLE", required=True, help="the known language, as normalize writes it")
    parser.add_argument(
        "--relation",
        choices=SOLVERS,
        help="one sign for each letter, many signs for each, or a related language (default: the first that reads)",
    )
    add_fix(parser, "SIGN=LETTER", "x=e,q=t", "pin a sign's letter")
    parser.add_argument("--key", metavar="TABLE", help="pin the signs of a table with the columns letter and maps_to")
    parser.add_argument("--effort", metavar="N", type=positive, default=1, help="search N times as hard (default: 1)")
    add_seed(parser)


def read_inputs(args: argparse.Namespace, job: Job) -> tuple[dict[Source, Text], dict[Source, Text]]:
    """The unknown texts and the known ones."""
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
    """Say which relation was chosen, and warn of a doubtful key, as a later stage may drop the verdict."""
    if chosen:
        job.note(f"solved as {_RELATIONS[result.relation]} (--relation {result.relation})")
    if result.verdict == "reads" or (result.verdict == "resembles" and result.cognates is not None):
        return
    evidence = f"fit {result.fit:.2f}" + ("" if result.cognates is None else f", {result.cognates:.0%} cognates")
    job.note(_DOUBTS[result.verdict].format(evidence))
