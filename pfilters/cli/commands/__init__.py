"""One module a command: its options, one library call, its table."""

import importlib
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from pfilters import __version__

QUESTIONS = {
    "What have I got?": ("report", "normalize", "pframes", "sample"),
    "What is in it?": ("text-stats", "concord"),
    "Which signs are letters?": ("sign-roles",),
    "Which signs are vowels?": ("vowels", "svd-split", "sukhotin", "moler-morrison", "hmm-split"),
    "Is it an alphabet, an abjad or a syllabary?": ("script-type", "kl-abjad", "avocalic"),
    "Which syllabic signs share a consonant or a vowel?": ("syllable-grid",),
    "What do the letters sound like?": ("sound-values",),
    "Where are the words and morphemes?": ("morphemes",),
    "How do the words connect?": ("word-classes", "deptree"),
    "Which known letters and words do the signs stand for?": ("letter-map", "word-map", "known"),
    "What does the result look like, and how good is it?": ("plot-ascii", "plot-image", "score"),
    "Could it be chance?": ("resample", "tally"),
    "How do I set up my shell?": ("completion",),
}
COMMANDS = tuple(name for names in QUESTIONS.values() for name in names)
# These are too general to be installed under their own names.
SUBCOMMANDS = ("report", "sample", "score", "completion", "concord", "resample", "tally", "known")

INTRODUCTION = """\
pfilters: Unix filters for a text in an unknown script or cipher.

A first look, and the main job:
  pfilters report book.txt
  cat book.txt | normalize | pframes | svd-split

From raw signs to a reading:
  normalize --verbatim signs.txt | sign-roles --apply > text.tsv
  script-type text.tsv                     what kind of script?
  syllable-grid text.tsv                   if it is a syllabary
  sound-values --apply text.tsv            an alphabet with no known relative
  letter-map --known known.tsv text.tsv    a cipher, or a relative's script"""


def full_name(name: str) -> str:
    return f"pfilters {name}" if name in SUBCOMMANDS else name


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}")


def summary(name: str) -> str:
    """The first line of a command's docstring, read without importing what the command needs."""
    with open(os.path.join(__path__[0], f"{name.replace('-', '_')}.py"), encoding="utf-8") as source:
        return source.readline().strip('r"\n')


def overview() -> str:
    lines = [INTRODUCTION]
    for question, names in QUESTIONS.items():
        lines += ["", question, *(f"  {full_name(name):17} {summary(name)}" for name in names)]
    footer = "Each also runs as pfilters NAME, and has --help and a man page.\nStart with: man pfilters-tutorial"
    return "\n".join([*lines, "", footer])


def dispatch(words: Sequence[str]) -> int:
    """Run `NAME OPTIONS...` or `pfilters NAME OPTIONS...`, and return the exit status."""
    name, *arguments = words
    if name not in COMMANDS:
        name, *arguments = arguments or ["--help"]
    if name in ("-h", "--help", "--version"):
        print(f"pfilters {__version__}" if name == "--version" else overview())
        return 0
    if name not in COMMANDS:
        print(f"pfilters: there is no command {name!r}; run pfilters alone for the list", file=sys.stderr)
        return 2
    from pfilters.cli.runner import run_command

    return run_command(full_name(name), load(name), arguments)


def main() -> None:
    from pfilters.cli import process

    process.prepare()
    process.run_and_leave(lambda: dispatch([os.path.basename(sys.argv[0]), *sys.argv[1:]]))
