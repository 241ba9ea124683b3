"""The options that say how to read raw text, shared by `normalize` and `pfilters report`."""

import argparse
import io
import os
import re
from collections.abc import Iterable

from pfilters.cli.job import Job, file_name
from pfilters.cli.options.parser import positive
from pfilters.core.errors import InputError
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.formats.profile import Profile, read_profile
from pfilters.normalize.reading import normalized_text
from pfilters.normalize.rules import FORMATS, MARKS, RESTORATIONS, ROWS, Rules, listed
from pfilters.normalize.sources import Passage, Reader


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--from", dest="input_format", choices=FORMATS, default="text", help="the input's format (default: text)")
    add("--encoding", type=_encoding, default="utf-8", metavar="NAME", help="the input's encoding (default: utf-8)")
    add("--per-file", action="store_true", help="make each file a source, answered on its own")
    add("--max-words", type=positive, metavar="N", help="stop after N words of each source")
    add("--max-letters", type=positive, metavar="N", help="stop after N letters of each source")
    add("--verbatim", action="store_true", help="every character but white space is a letter, and nothing is folded")
    add("--prose", action="store_true", help="apply the rules even to what looks like a cipher or notes")
    repeated = {"action": "append", "default": [], "metavar": "LIST"}
    add("--letters", help="extra letters or digraphs, as in ch,sh,’ or in a profile file", **repeated)  # type: ignore[arg-type]
    add("--gap", help="what marks unreadable signs, as in '?' or 'x,[- - -]'", **repeated)  # type: ignore[arg-type]
    add("--script", help="keep only these Unicode scripts, as in Greek", **repeated)  # type: ignore[arg-type]
    add("--sign-separator", default="", metavar="CHARS", help="signs are codes parted by any of CHARS, as in 12-7-104")
    add("--marks", choices=MARKS, help="combining marks stay on their letter, go, or are letters")
    add("--keep-case", action="store_true", help="keep capitals apart from small letters")
    add(
        "--locale",
        default="",
        metavar="CODE",
        help="tr or az: the small form of I has no dot (default: if the text uses ı)",
    )
    add("--rows", choices=ROWS, default="line", help="what makes a row (default: line)")
    add("--no-spaces", action="store_true", help="remove the spaces, as for a cipher in groups of five")
    add("--restorations", choices=RESTORATIONS, help="what an editor supplied is text (the default), or a gap")
    about = "leave out what this regular expression matches in a line, as in '^#.*'"
    add("--skip", action="append", default=[], metavar="PATTERN", help=about)
    add("--reverse", action="store_true", help="turn each row round, for a text that was copied from the wrong end")
    add("--column", default="", metavar="NAME", help="the text is this column of a CSV or TSV file, or Toolbox field")
    add("--by", default="", metavar="NAME", help="make a source of each value of this column or IVTFF variable")
    about = "only where a column or an IVTFF variable has this value, as in L=A"
    add("--where", type=_condition, action="append", default=[], metavar="NAME=VALUE", help=about)
    add("--transcriber", default="", metavar="ID", help="IVTFF lines by this transcriber (default: each line's first)")


def rules_from(args: argparse.Namespace, job: Job) -> Rules:
    letters: Profile = {}
    for value in args.letters:
        letters |= read_profile(job.blocks(value), value) if _names_file(value) else dict.fromkeys(listed(value))
    return Rules(
        format=args.input_format,
        verbatim=args.verbatim,
        prose=args.prose,
        keep_case=args.keep_case,
        locale=args.locale,
        marks=args.marks,
        scripts=[name for value in args.script for name in listed(value)],
        letters=letters,
        sign_separator=args.sign_separator,
        gaps=[gap for value in args.gap for gap in listed(value, spaces_part=False)],
        rows=args.rows,
        no_spaces=args.no_spaces,
        max_words=args.max_words,
        max_letters=args.max_letters,
        restorations=args.restorations,
        skip=args.skip,
        where=args.where,
        transcriber=args.transcriber,
        reverse=args.reverse,
        column=args.column,
        by=args.by.removeprefix("$"),
    )


def raw_sources(args: argparse.Namespace, job: Job, reader: Reader) -> dict[Source, Iterable[Passage]]:
    """The passages of each source. Unless --by has to sort them, they are read only when they are used."""
    for path in job.files if args.per_file else ():
        if any(c in "\t\n\r" or "\ud800" <= c <= "\udfff" for c in path):
            raise InputError(f"{path}: a tab, a line end or bytes that are not UTF-8 cannot name a source; rename it")
    sources: dict[Source, Iterable[Passage]] = {}

    def add(paths: list[str]) -> None:
        files = (job.blocks(path, args.encoding) for path in paths)
        if not reader.rules.by:
            sources[job.source] = map(reader.passage, files)
            return
        for value, passages in reader.grouped(files, job.note).items():
            sources[value if job.source is None else f"{job.source}:{value}"] = passages

    job.each({path: [path] for path in job.files} if args.per_file else {None: job.files}, add)
    return sources


def source_name(job: Job) -> str:
    """The source being read, for messages."""
    return file_name(job.source or job.files[0])


def normalized_texts(args: argparse.Namespace, job: Job) -> dict[Source, Text]:
    """Each source's text, as `normalize` would make it."""
    rules, texts = rules_from(args, job), {}

    def read(passages: Iterable[Passage]) -> None:
        texts[job.source] = normalized_text(passages, rules, source_name(job))

    job.each(raw_sources(args, job, Reader(rules)), read)
    return job.without_spaced_out(texts)


def _names_file(value: str) -> bool:
    """Whether --letters has a path, even a mistyped one, and no list. A comma makes a list of anything."""
    looks_like_path = "," not in value and re.search(r"\w/|/\w|\w\.[a-z]{2,4}$|^[a-z_-]{6,}$", value, re.I | re.A)
    return os.path.exists(value) and not os.path.isdir(value) or bool(looks_like_path) and len(value) > 3


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"'{name}' is no text encoding; try utf-16, cp1252 or latin-1") from None
    return name


def _condition(text: str) -> tuple[str, str]:
    name, _, value = text.removeprefix("$").partition("=")
    if not name or not value:
        raise argparse.ArgumentTypeError(f"'{text}' is not a name and a value, such as L=A")
    return name, value
