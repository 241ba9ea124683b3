"""The options of `normalize`, checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from pfilters.core.errors import UsageError, check_choice, check_whole
from pfilters.formats.profile import Outcome
from pfilters.formats.signs.symbols import LONGEST_SIGN

FORMATS = ("text", "wordlist", "ivtff", "conllu", "csv", "tsv")
MARKS = ("keep", "strip", "split")
ROWS = ("line", "sentence", "paragraph")


@dataclass(frozen=True)
class Rules:
    """The fields are named as the options are."""

    format: str = "text"
    verbatim: bool = False
    prose: bool = False
    keep_case: bool = False
    locale: str = ""
    marks: str | None = None
    scripts: Sequence[str] = ()
    letters: Mapping[str, Outcome | None] = field(default_factory=dict)
    sign_separator: str = ""
    gaps: Sequence[str] = ()
    rows: str = "line"
    no_spaces: bool = False
    max_words: int | None = None
    where: Sequence[tuple[str, str]] = ()
    transcriber: str = ""
    reverse: bool = False
    column: str = ""
    by: str = ""

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("marks", self.marks, (None, *MARKS))
        check_choice("rows", self.rows, ROWS)
        for flag in ("verbatim", "prose", "keep_case", "no_spaces", "reverse"):
            check_choice(flag, getattr(self, flag), (False, True))
        check_whole("max_words", 1 if self.max_words is None else self.max_words)
        if any(not 0 < len(item) <= LONGEST_SIGN for item in (*self.letters, *self.gaps)):
            raise UsageError(f"an item of a list is empty, or past the limit of {LONGEST_SIGN} characters")
        if self.column and self.format not in ("text", "csv", "tsv"):
            raise UsageError(f"--column is for CSV and TSV files, and does not go with --from {self.format}")
        if self.transcriber and self.format != "ivtff":
            raise UsageError("--transcriber needs --from ivtff")
        if (self.where or self.by) and not (self.format == "ivtff" or self.has_columns):
            raise UsageError("--where and --by need --from ivtff, or --column for a CSV or TSV file")
        if self.format == "ivtff" and any(len(item) > 1 for item in (self.by, *chain(*self.where))):
            raise UsageError("an IVTFF variable and its value are one character each, as in --by L or --where L=A")
        if self.rows != "line" and (self.format != "text" or self.column):
            raise UsageError("--rows is for plain text; this format has rows of its own")
        if self.sign_separator and (self.marks or self.scripts):
            raise UsageError("--sign-separator takes codes as they are, so --marks and --script do not apply")

    @classmethod
    def of(cls, **options: Any) -> "Rules":
        """From the keywords of the Python API, where a list may be one string and `where` a dictionary."""
        letters, where = options.pop("letters", ()), options.pop("where", ())
        return cls(
            letters=letters if isinstance(letters, Mapping) else dict.fromkeys(listed(letters)),
            where=list(where.items() if isinstance(where, Mapping) else where),
            scripts=listed(options.pop("scripts", ())),
            gaps=listed(options.pop("gaps", ())),
            **options,
        )

    @property
    def has_columns(self) -> bool:
        return bool(self.column) or self.format in ("csv", "tsv")


def listed(values: str | Iterable[str]) -> list[str]:
    """The items of a list such as `ch,sh`, unless they are already apart. A comma by itself is an item."""
    if not isinstance(values, str):
        return list(values)
    return [","] if values == "," else values.replace(",", " ").split()
