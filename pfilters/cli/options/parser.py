"""Command lines: the parser that every command shares, and the types of options."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from pfilters import __version__
from pfilters.cli.views.labels import printable
from pfilters.core.errors import InputError, UsageError
from pfilters.core.notation import compose

if TYPE_CHECKING:
    from _typeshed import SupportsWrite
DOCUMENT_FORMATS = ("markdown", "latex", "csv")

_PAIR = re.compile(r"\s*(\S+?)\s*=\s*(\S+?)\s*(?:,|$)")

vars(argparse)["_"] = str  # argparse ships no translations, but looking for them slows every start


class _Formatter(argparse.HelpFormatter):
    """argparse makes one for every option, and its own way to the width imports three compression libraries."""

    def __init__(self, prog: str) -> None:
        columns = os.environ.get("COLUMNS", "")
        width = int(columns) if columns.isdecimal() else os.get_terminal_size().columns if os.isatty(1) else 0
        super().__init__(prog, width=(width or 80) - 2)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        sys.stderr.write(printable(f"{self.prog}: {message}; see {self.prog} --help") + "\n")
        raise SystemExit(2)

    def _print_message(self, message: str, file: "SupportsWrite[str] | None" = None) -> None:
        (file or sys.stderr).write(message)  # argparse's own may hide that stdout is full

    def with_values_attached(self, arguments: Sequence[str]) -> list[str]:
        """Signs may start with a hyphen, as in --gap ---, which argparse takes only in the form --gap=---."""
        words: list[str] = []
        for word in arguments:
            option = self._option_string_actions.get(words[-1]) if words and "--" not in words else None
            if option and option.nargs is None and word[:1] == "-" and not re.match("--[a-z]|-h$", word):
                words[-1] += f"={word}"
            else:
                words.append(word)
        return words

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        """Before Python 3.13, argparse loses the value of --gap=--."""
        if action.option_strings and arg_strings == ["--"]:
            value = self._get_value(action, "--")
            self._check_value(action, value)
            return value
        return super()._get_values(action, arg_strings)

    def format_help(self) -> str:
        """Examples come first."""
        return f"{self.prog}: {self.description}\n\n{self.format_options()}"

    def format_options(self) -> str:
        description, self.description, self.usage = self.description, None, None
        options = super().format_help()
        self.description = description
        return options


def build_parser(name: str, module: ModuleType) -> Parser:
    """The module's docstring is the help: a summary line, what it does, and then `Examples:`."""
    page = name.replace(" ", "-")
    parser = Parser(
        name,
        description=(module.__doc__ or "").strip(),
        epilog=f"The manual: man {page}",
        allow_abbrev=False,
        formatter_class=_Formatter,
    )
    if getattr(module, "READS_FILES", True):
        parser.add_argument("files", nargs="*", metavar="FILE", help="what to read; stdin if there is none, or for -")
    if hasattr(module, "add_options"):
        module.add_options(parser)
    if getattr(module, "WRITES_TABLE", True):
        parser.add_argument(
            "--format",
            choices=("tsv", "table", *DOCUMENT_FORMATS),
            help="default: a table on a terminal, TSV in a pipe",
        )
    parser.add_argument("--version", action="version", version=f"pfilters {__version__}")
    return parser


def whole(text: str, least: int = 0) -> int:
    if not text.isdecimal() or len(text) > 18 or int(text) < least:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least}")
    return int(text)


def positive(text: str) -> int:
    return whole(text, 1)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole, default=0, metavar="N", help="for the random search (default: 0)")


def add_method(parser: argparse.ArgumentParser, methods: Sequence[str], about: str) -> None:
    """The first method is the default. As in every command, --paper gives what was published."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--method", choices=methods, default=methods[0], help=f"{about} (default: {methods[0]})")
    group.add_argument(
        "--paper", action="store_const", dest="method", const="sukhotin", help="the same as --method sukhotin"
    )


def add_fix(parser: argparse.ArgumentParser, metavar: str, example: str, about: str) -> None:
    def pairs(text: str) -> list[tuple[str, str]]:
        if not text or _PAIR.sub("", text):
            raise argparse.ArgumentTypeError(f"'{text}' is not {metavar}, as in {example}")
        return [(compose(sign), compose(value)) for sign, value in _PAIR.findall(text)]

    about += f"; repeat the option, or list them as in {example}"
    parser.add_argument("--fix", type=pairs, action="extend", default=[], metavar=metavar, help=about)


def fixed_signs(pairs: Sequence[tuple[str, str]], signs: set[str]) -> dict[str, str]:
    """What --fix says of these signs."""
    fixed: dict[str, str] = {}
    for sign, value in pairs:
        if fixed.setdefault(sign, value) != value:
            raise UsageError(f"--fix gives '{sign}' both '{fixed[sign]}' and '{value}'")
        if sign not in signs:
            raise InputError(f"the text has no sign '{sign}' to fix; see normalize --inventory")
    return fixed
