"""The options of `normalize`, checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pfilters.core.errors import UsageError, check_choice, check_whole
from pfilters.formats.profile import Outcome
from pfilters.formats.signs.symbols import LONGEST_SIGN

FORMATS = ("text", "wordlist", "ivtff", "conllu")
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

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("marks", self.marks, (None, *MARKS))
        check_choice("rows", self.rows, ROWS)
        for flag in ("verbatim", "prose", "keep_case", "no_spaces"):
            check_choice(flag, getattr(self, flag), (False, True))
        check_whole("max_words", 1 if self.max_words is None else self.max_words)
        if any(not 0 < len(item) <= LONGEST_SIGN for item in (*self.letters, *self.gaps)):
            raise UsageError(f"an item of a list is empty, or past the limit of {LONGEST_SIGN} characters")
        if (self.where or self.transcriber) and self.format != "ivtff":
            raise UsageError("--where and --transcriber need --from ivtff")
        if self.rows != "line" and self.format != "text":
            raise UsageError(f"--rows is for plain text; --from {self.format} has rows of its own")
        if self.sign_separator and (self.marks or self.scripts):
            raise UsageError("--sign-separator takes codes as they are, so --marks and --script do not apply")


def listed(values: str | Iterable[str]) -> list[str]:
    """The items of a list such as `ch,sh`, unless they are already apart. A comma by itself is an item."""
    if not isinstance(values, str):
        return list(values)
    return [","] if values == "," else values.replace(",", " ").split()
