"""Print the public corpora for make recipes: python -m tests.experiments.export WHAT ARGUMENTS."""

import signal
import sys
from collections import Counter
from pathlib import Path

from pfilters.training import corpora, sources
from pfilters.training.gold_classes import gold_class
from pfilters.training.sources import SOURCES


def path(name):
    """NAME: where the publisher's file lies"""
    yield SOURCES[name].path


def names(role):
    """ROLE: the names of the files that have it"""
    yield from sources.names(role)


def text(name):
    """NAME: its running text"""
    yield corpora.plain_text(name)


def texts(role, folder):
    """ROLE FOLDER: write the running text of each file with that role to FOLDER/NAME"""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in sources.names(role):
        Path(folder, name).write_text(corpora.plain_text(name) + "\n", "utf-8")
    return []


def classes():
    """< TABLE: the gold class of each letter in the table's `letter` column"""
    column = next(sys.stdin).rstrip("\n").split("\t").index("letter")
    yield "letter\tclass"
    for letter in sorted({line.rstrip("\n").split("\t")[column] for line in sys.stdin}):
        if label := gold_class(letter):
            yield f"{letter}\t{label}"


def first_letters(limit):
    """N < TABLE: of a `source text` table, the rows that hold each source's first N letters"""
    yield next(sys.stdin).rstrip("\n")
    letters = Counter()
    for line in sys.stdin:
        source, row = line.rstrip("\n").split("\t")
        if letters[source] < int(limit):
            letters[source] += len(row.replace(" ", ""))
            yield f"{source}\t{row}"


def segmented(name, level):
    """NAME word|morph: its lines with spaces between the gold units, for `normalize --verbatim`"""
    yield from map(" ".join, corpora.segmented(name, level))


def trees(name):
    """NAME: a words table with the gold class and head"""
    yield "sentence\tword\tclass\thead"
    for number, sentence in enumerate(corpora.trees(name), 1):
        for token in sentence:
            yield f"{number}\t{token.word}\t{token.tag}\t{token.head}"


EXPORTS = {export.__name__: export for export in (path, names, text, texts, classes, first_letters, segmented, trees)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in EXPORTS:
        sys.exit("\n".join([__doc__, *(f"  {name} {export.__doc__}" for name, export in EXPORTS.items())]))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8")
    for line in EXPORTS[sys.argv[1]](*sys.argv[2:]):
        print(line)
