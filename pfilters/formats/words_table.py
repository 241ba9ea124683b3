"""Words tables: a row for each running word, with its sentence and its class."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pfilters.core.errors import InputError, excerpt
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.formats.text_table import text_of
from pfilters.formats.tsv import Batch, Table

COLUMNS = "sentence", "word", "class"


class Words(NamedTuple):
    columns: dict[str, list[str]]  # all that the table has, with words spelled as in a text table
    starts: list[int]  # the row at which each sentence starts

    def sentences(self) -> Iterator[range]:
        """The rows of each sentence."""
        return (range(*ends) for ends in pairwise([*self.starts, len(self.columns["word"])]))

    def text(self) -> Text:
        """A row for each sentence. A cell is one word, even if it holds spaces."""
        words = ["".join(word.split()) for word in self.columns["word"]]
        return text_of([" ".join(words[rows.start : rows.stop]) for rows in self.sentences()])


def read_words(tables: Iterable[Table]) -> dict[Source, Words]:
    """A sentence ends where the `sentence` cell changes, and with its file."""
    found: dict[Source, Words] = {}
    names: list[str] = []
    for table in tables:
        table.need(*COLUMNS, made_by="word-classes" + ", or a treebank with --from conllu" * _is_conllu(table))
        names = names or [name for name in table.columns if name and name != "source"]
        numbering: dict[Source, _Numbering] = {}
        for batch in table.batches():
            words = found.setdefault(batch.source, Words({name: [] for name in names}, []))
            cells = {**batch.cells, **{name: _filled(batch, name) for name in COLUMNS}}
            _check_spelling(batch, cells["word"])
            starts = numbering.setdefault(batch.source, _Numbering()).starts(batch, cells["sentence"])
            words.starts.extend([len(words.columns["word"]) + row for row in starts])
            for name, column in words.columns.items():
                column += cells.get(name, [""] * len(batch.lines))
    return found


class _Numbering:
    """Finds where sentences start, and refuses a table that was sorted out of the text's order."""

    def __init__(self) -> None:
        self._current, self._line = "", 0
        self._seen: dict[str, None] = {}

    def starts(self, batch: Batch, sentences: Sequence[str]) -> Iterator[int]:
        for row, (line, sentence) in enumerate(zip(batch.lines, sentences, strict=True)):
            if sentence != self._current:
                if sentence in self._seen:
                    # Where tables were joined the numbers start again, perhaps after a header.
                    if line == self._line + 1 and sentence != next(iter(self._seen)):
                        cause = f"sentence {excerpt(sentence)} goes on after another"
                        raise batch.error(row, f"{cause}; keep the words in the order of the text")
                    self._seen.clear()
                self._seen[sentence], self._current = None, sentence
                yield row
            self._line = line


def _is_conllu(table: Table) -> bool:
    return bool(table.columns) and (table.columns[0].startswith("#") or table.columns[0].partition("-")[0] == "1")


def _filled(batch: Batch, name: str) -> list[str]:
    tidied = {cell: compose(cell.strip()) for cell in set(batch.cells[name])}
    cells = list(map(tidied.__getitem__, batch.cells[name]))
    if "" in cells:
        advice = "write {?} for an unreadable one" if name == "word" else "every word needs one"
        raise batch.error(cells.index(""), f"the {name} is missing; {advice}")
    return cells


def _check_spelling(batch: Batch, words: Sequence[str]) -> None:
    for word in dict.fromkeys(word for word in words if "{" in word or "}" in word):
        try:
            text_of([word])
        except InputError:
            advice = "write a letter of several characters as {ch}, and a brace as {left-brace} or {right-brace}"
            raise batch.error(words.index(word), f"{excerpt(word)} has stray braces; {advice}") from None
