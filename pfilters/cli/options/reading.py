"""The options that say how to read raw text, shared by `normalize` and `pfilters report`."""

import argparse
import io
import os
from collections.abc import Iterator

from pfilters.cli.job import Job, file_name
from pfilters.cli.options.parser import positive
from pfilters.core.errors import InputError
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.formats.blocks import Block
from pfilters.formats.profile import Profile, read_profile
from pfilters.normalize.reading import normalize_files
from pfilters.normalize.rules import FORMATS, MARKS, ROWS, Rules, listed


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--from", dest="input_format", choices=FORMATS, default="text", help="the input's format (default: text)")
    add("--encoding", type=_encoding, default="utf-8", metavar="NAME", help="the input's encoding (default: utf-8)")
    add("--per-file", action="store_true", help="make each file a source, answered on its own")
    add("--max-words", type=positive, metavar="N", help="stop after N words of each source")
    add("--verbatim", action="store_true", help="every character but white space is a letter, and nothing is folded")
    add("--prose", action="store_true", help="drop digits and symbols even where they seem to be letters")
    repeated = {"action": "append", "default": [], "metavar": "LIST"}
    add("--letters", help="extra letters or digraphs, as in ch,sh,’ or in a profile file", **repeated)  # type: ignore[arg-type]
    add("--gap", help="what marks unreadable signs, as in '?' or 'x,[...]'", **repeated)  # type: ignore[arg-type]
    add("--script", help="keep only these Unicode scripts, as in Greek", **repeated)  # type: ignore[arg-type]
    add("--sign-separator", default="", metavar="CHARS", help="signs are codes parted by any of CHARS, as in 12-7-104")
    add("--marks", choices=MARKS, help="combining marks stay on their letter, go, or are letters")
    add("--keep-case", action="store_true", help="keep capitals apart from small letters")
    add("--locale", default="", metavar="CODE", help="tr or az: the small form of I has no dot")
    add("--rows", choices=ROWS, default="line", help="what makes a row (default: line)")
    add("--no-spaces", action="store_true", help="remove the spaces, as for a cipher in groups of five")
    add("--where", type=_variable, action="append", default=[], metavar="L=A", help="IVTFF pages with this variable")
    add("--transcriber", default="", metavar="ID", help="IVTFF lines by this transcriber (default: each line's first)")


def rules_from(args: argparse.Namespace, job: Job) -> Rules:
    letters: Profile = {}
    for value in args.letters:
        is_file = os.path.exists(value) and not os.path.isdir(value) or value.endswith((".tsv", ".txt", ".prf", ".csv"))
        letters |= read_profile(job.table(value)) if is_file else dict.fromkeys(listed(value))
    return Rules(
        format=args.input_format,
        verbatim=args.verbatim,
        prose=args.prose,
        keep_case=args.keep_case,
        locale=args.locale,
        marks=args.marks,
        scripts=_items(args.script),
        letters=letters,
        sign_separator=args.sign_separator,
        gaps=_items(args.gap),
        rows=args.rows,
        no_spaces=args.no_spaces,
        max_words=args.max_words,
        where=args.where,
        transcriber=args.transcriber,
    )


def raw_sources(args: argparse.Namespace, job: Job) -> dict[Source, list[str]]:
    """The paths of each source."""
    for path in job.files if args.per_file else ():
        if any(c in "\t\n\r" or "\ud800" <= c <= "\udfff" for c in path):
            raise InputError(f"{path}: a tab, a line end or bytes that are not UTF-8 cannot name a source; rename it")
    return {path: [path] for path in job.files} if args.per_file else {None: job.files}


def raw_blocks(paths: list[str], args: argparse.Namespace, job: Job) -> Iterator[Iterator[Block]]:
    return (job.blocks(path, args.encoding) for path in paths)


def normalized_texts(args: argparse.Namespace, job: Job) -> dict[Source, Text]:
    """Each source's text, as `normalize` would make it."""
    rules, texts = rules_from(args, job), {}

    def read(paths: list[str]) -> None:
        texts[job.source] = normalize_files(raw_blocks(paths, args, job), rules, file_name(paths[0]))

    job.each(raw_sources(args, job), read)
    return texts


def _items(values: list[str]) -> list[str]:
    return [item for value in values for item in listed(value)]


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"'{name}' is no text encoding; try utf-16, cp1252 or latin-1") from None
    return name


def _variable(text: str) -> tuple[str, str]:
    name, _, value = text.removeprefix("$").partition("=")
    if len(name) != 1 or len(value) != 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a page variable and its value, such as L=A")
    return name, value
