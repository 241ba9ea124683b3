"""Results and gold standards, as `pfilters score` reads them."""

from collections.abc import Iterable
from typing import NamedTuple

from pfilters.core.classes import CLASSES
from pfilters.core.errors import excerpt
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table


class Answers(NamedTuple):
    values: dict[str, list[str]]  # for each letter or word, in the order of the rows
    counts: dict[str, int] | None

    def best(self) -> dict[str, str]:
        return {entry: values[0] if values else "" for entry, values in self.values.items()}


def read_answers(tables: Iterable[Table], key: str, column: str) -> dict[Source, Answers]:
    found: dict[Source, Answers] = {}
    for table in tables:
        table.need(key, column, made_by="vowels or svd-split" if column == "class" else f"{key}-map")
        for batch in table.batches():
            answers = found.setdefault(batch.source, Answers({}, {} if table.has("count") else None))
            entries = [compose(cell.strip()) for cell in batch.cells[key]]
            if answers.counts is not None:
                table.need("count", made_by="one command")
                answers.counts.update(zip(entries, batch.counts().tolist(), strict=True))
            for row, (entry, cell) in enumerate(zip(entries, batch.cells[column], strict=True)):
                values, value = answers.values.setdefault(entry, []), compose(cell.strip())
                if column == "class":
                    if (value := value.lower()) not in (*CLASSES, ""):
                        raise batch.error(row, f"the class is {excerpt(cell)}; write vowel, consonant or ambiguous")
                    if values and value != values[0]:
                        raise batch.error(row, f"{excerpt(entry)} has two classes; keep one, or write ambiguous")
                if value:
                    values.append(value)
    return found


def read_heads(tables: Iterable[Table]) -> dict[Source, list[list[int]]]:
    """The heads in each sentence of a words table."""
    found: dict[Source, list[list[int]]] = {}
    for table in tables:
        table.need("sentence", "head", made_by="deptree")
        current: dict[Source, str] = {}
        for batch in table.batches():
            sentences = found.setdefault(batch.source, [])
            for sentence, head in zip(batch.cells["sentence"], batch.counts("head").tolist(), strict=True):
                if current.get(batch.source) != sentence.strip():
                    current[batch.source] = sentence.strip()
                    sentences.append([])
                sentences[-1].append(head)
    return found
