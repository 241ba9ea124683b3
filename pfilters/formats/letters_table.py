"""Letters tables: `letter class count`, and whatever else a method has to say about each letter."""

from collections.abc import Iterable

from pfilters.core.classes import CLASSES
from pfilters.core.errors import excerpt, located
from pfilters.core.notation import compose
from pfilters.core.result import Source
from pfilters.formats.tsv import Table


def read_classes(tables: Iterable[Table]) -> dict[Source, dict[str, str]]:
    """Each source's classes by letter."""
    found: dict[Source, dict[str, str]] = {}
    for table in tables:
        table.need("letter", "class", made_by="vowels, svd-split or sukhotin")
        for line, row in table.rows():
            letter, name = compose(row["letter"].strip()), row["class"].strip().lower()
            if name not in CLASSES:
                raise located(
                    table.file, line, f"the class is {excerpt(row['class'])}; write vowel, consonant or ambiguous"
                )
            if found.setdefault(row.get("source"), {}).setdefault(letter, name) != name:
                raise located(table.file, line, f"{excerpt(letter)} has two classes; keep one")
    return found
