"""The options of `normalize`, checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from pfilters.core.errors import UsageError, check_choice, check_whole
from pfilters.core.patterns import compiled
from pfilters.formats.profile import Outcome
from pfilters.formats.signs.symbols import LONGEST_SIGN

FORMATS = ("text", "leiden", "csv", "tsv", "wordlist", "ivtff", "conllu", "atf", "toolbox")
MARKS = ("keep", "strip", "split")
ROWS = ("line", "sentence", "paragraph")
RESTORATIONS = ("keep", "gap")

# The options that go with some formats only.
_FORMATS_FOR = {
    "column": ("text", "leiden", "csv", "tsv", "toolbox"),
    "transcriber": ("ivtff",),
    "restorations": ("leiden", "atf"),
}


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
    max_letters: int | None = None
    where: Sequence[tuple[str, str]] = ()
    transcriber: str = ""
    reverse: bool = False
    column: str = ""
    by: str = ""
    restorations: str | None = None
    skip: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._check_values()
        if self.format == "atf":  # its reader leaves a hyphen between signs
            object.__setattr__(self, "sign_separator", self.sign_separator + "-" * ("-" not in self.sign_separator))
        for option, formats in _FORMATS_FOR.items():
            if getattr(self, option) and self.format not in formats:
                raise UsageError(f"--{option} needs --from {' or '.join(formats)}")
        if (self.where or self.by) and not (self.format == "ivtff" or self.has_columns):
            raise UsageError("--where and --by need --from ivtff, or --column for a CSV or TSV file")
        if self.format == "ivtff" and any(len(item) > 1 for item in (self.by, *chain(*self.where))):
            raise UsageError("an IVTFF variable and its value are one character each, as in --by L or --where L=A")
        is_running = self.format in ("text", "leiden") and not self.column
        if self.rows != "line" and not is_running and (self.format, self.rows) != ("ivtff", "paragraph"):
            raise UsageError(f"--rows {self.rows} is for running text; this format has rows of its own")
        if self.sign_separator and (self.marks or self.scripts):
            raise UsageError("signs that are codes are taken as they are, so --marks and --script do not apply")

    def _check_values(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("marks", self.marks, (None, *MARKS))
        check_choice("rows", self.rows, ROWS)
        check_choice("restorations", self.restorations, (None, *RESTORATIONS))
        for flag in ("verbatim", "prose", "keep_case", "no_spaces", "reverse"):
            check_choice(flag, getattr(self, flag), (False, True))
        for limit in ("max_words", "max_letters"):
            check_whole(limit, 1 if getattr(self, limit) is None else getattr(self, limit))
        if any(not 0 < len(item) <= LONGEST_SIGN for item in (*self.letters, *self.gaps)):
            raise UsageError(f"an item of a list is empty, or past the limit of {LONGEST_SIGN} characters")
        for pattern in self.skip:
            compiled(pattern)

    @classmethod
    def of(cls, **options: Any) -> "Rules":
        """From the keywords of the Python API, where a list may be one string and `where` a dictionary."""
        letters, where, skip = (options.pop(name, ()) for name in ("letters", "where", "skip"))
        return cls(
            letters=letters if isinstance(letters, Mapping) else dict.fromkeys(listed(letters)),
            where=list(where.items() if isinstance(where, Mapping) else where),
            scripts=listed(options.pop("scripts", ())),
            gaps=listed(options.pop("gaps", ()), spaces_part=False),
            skip=[skip] if isinstance(skip, str) else list(skip),
            **options,
        )

    @property
    def has_columns(self) -> bool:
        return self.format in ("csv", "tsv") or bool(self.column) and self.format != "toolbox"

    @property
    def is_verbatim(self) -> bool:
        """Whether signs are taken as they are, with nothing folded or dropped."""
        return self.verbatim or bool(self.sign_separator) or self.format == "ivtff"


def listed(values: str | Iterable[str], spaces_part: bool = True) -> list[str]:
    """The items of a list such as `ch,sh`, unless they are already apart. A comma by itself is an item."""
    if not isinstance(values, str):
        return list(values)
    items = values.replace(",", " ").split() if spaces_part else map(str.strip, values.split(","))
    return [","] if values == "," else [item for item in items if item]
