"""Word lists: a word and its count on each line, in either order, with or without a header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from pfilters.core.errors import excerpt
from pfilters.formats.blocks import Block, numbered_lines
from pfilters.formats.columns import split_rows
from pfilters.formats.tsv import LARGEST_COUNT, whole_number

JUDGED_LINES = 200
MOST_HEADINGS = 10
ENTRIES_PER_BATCH = 10_000

# A header's names are matched whole, and the earlier of these wins: a form is what was written, and a lemma is not.
WORD_NAMES = ("word ?form|form|surface", "words?", "types?|token|text|item|spelling|signs?|entry", "lemma|headword")
COUNT_NAMES = (
    "(?:(?:word|token|raw|abs|absolute|total) ?)?(?:freq ?count|counts?|freq|frequency|occurrences?)(?: raw| abs)?",
    "n|f|tokens|total",
)
OTHER_NUMBERS = (
    "ranking|position|id|index|no|nr|row|line|page|year|date|length|country|code|level|score|probability|zipf"
    "|.*per million.*|.*(?:percent|rank)"
)

# An empty row, a comment, or the count that `uniq -c` gives blank lines.
_NO_WORD = re.compile(r"[\s,;]*| +[0-9]+ +|#+ (?![0-9 ]*$)[^\t]*|#[^\t0-9]*|#\w+: [^\t]*")
_BAD_COUNT = re.compile(r"(?i)-?\d|#.|(nan?|n/a|inf|null)$")


class Layout(NamedTuple):
    delimiter: str  # a space stands for any white space
    count_first: bool

    def cells(self, line: str) -> tuple[str, str]:
        """The word and the count."""
        line = line.strip()
        if self.delimiter == " ":
            parts = line.split(maxsplit=1) if self.count_first else line.rsplit(maxsplit=1)
            first, second = parts if len(parts) == 2 else ("", "")
        else:
            line = line.rstrip(self.delimiter) if self.delimiter in ",;" and not self.count_first else line
            first, _, second = line.partition(self.delimiter) if self.count_first else line.rpartition(self.delimiter)
        return (second.strip(), first) if self.count_first else (first.strip(), second)

    def entry(self, line: str) -> tuple[str, int] | None:
        word, number = self.cells(line)
        count = whole_number(number.strip('" '))
        if count is None or not word or "\t" in word:
            return None
        if len(word) > 2 and word[0] == word[-1] == '"' and self.delimiter != "@":
            return word[1:-1].replace('""', '"'), count
        if self.delimiter in word and self.delimiter != "@":
            # A third column, or a count such as 1,234 cut in two.
            beside_count = word.split(self.delimiter)[0 if self.count_first else -1]
            if beside_count.isdecimal() or self.delimiter != " " and word.strip(self.delimiter):
                return None
        return word, count


LAYOUTS = [Layout(delimiter, count_first) for delimiter in "\t;,@ " for count_first in (False, True)]


def read_entries(blocks: Iterable[Block]) -> Iterator[Block]:
    """Batches of words, a line each, with their counts."""
    filled = (line for line in numbered_lines(blocks) if not _NO_WORD.fullmatch(line.text))
    lines = _two_columns(list(islice(filled, MOST_HEADINGS)), filled)
    head = list(islice(lines, JUDGED_LINES))
    if not head:
        return
    layout, headings = _choose_layout(head)
    _refuse_ranks(head[:headings], head[headings:], layout)
    titles = {line.text for line in head[:headings]}
    lines = (line for line in chain(head[headings:], lines) if line.text not in titles)
    total = 0
    while batch := list(islice(lines, ENTRIES_PER_BATCH)):
        words, counts = [], []
        for line in batch:
            if (entry := layout.entry(line.text)) is None:
                raise _no_entry(line)
            if entry[1] == total > 100 and entry[0].lower() == "total":
                raise line.error("this looks like the sum of the counts above; delete the line")
            total += entry[1]
            words.append(entry[0])
            counts.append(entry[1])
        yield batch[0]._replace(text="\n".join(words) + "\n", counts=counts)


def _no_entry(line: Block) -> Exception:
    fix = f"give each line one word and one whole number up to {LARGEST_COUNT}, in digits only"
    return line.error(f"{excerpt(line.text.replace(chr(9), ' '))} is not a word and its count; {fix}")


def _check_headings(lines: list[Block], layout: Layout) -> None:
    """An entry with a bad count must not pass for a title or a header."""
    after_header = False
    for line in lines:
        word, count = layout.cells(line.text)
        is_header = bool(word and _is_named(count, COUNT_NAMES))
        if not is_header and (after_header or word and _BAD_COUNT.match(count.strip('" '))):
            raise _no_entry(line)
        after_header = is_header


def _is_named(cell: str, names: Iterable[str]) -> bool:
    return bool(re.fullmatch("|".join(names), " ".join(re.findall(r"[^\W_]+", cell.lower()))))


def _column(cells: Sequence[str], names: Iterable[str]) -> int | None:
    return next((place for name in names for place, cell in enumerate(cells) if _is_named(cell, [name])), None)


def _refuse_ranks(headings: list[Block], entries: list[Block], layout: Layout) -> None:
    name = layout.cells(headings[-1].text)[1] if headings else ""
    numbers = [entry[1] for line in entries if (entry := layout.entry(line.text))]
    count_up = len(numbers) > 3 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    advice = "give a list with a count column or, for words without counts, leave out --from wordlist"
    if _is_named(name, [OTHER_NUMBERS]):
        raise headings[-1].error(f"the column {excerpt(name)} is no count; {advice}")
    if count_up and not _is_named(name, COUNT_NAMES):
        raise entries[0].error(f"the numbers go up one by one, so they are ranks and no counts; {advice}")


def _two_columns(head: list[Block], rest: Iterator[Block]) -> Iterator[Block]:
    """The lines, cut down to the word and the count if a header names these among more columns."""
    for delimiter, (start, header) in product("\t;, ", enumerate(head)):
        names = header.text.split(delimiter.strip(" ") or None)
        word, count = _column(names, WORD_NAMES), _column(names, COUNT_NAMES)
        # With spaces, `word frequency list` may be a title.
        others = [name for place, name in enumerate(names) if place not in (word, count)]
        is_header = delimiter != " " or all(_is_named(name, [OTHER_NUMBERS, *WORD_NAMES, "pos"]) for name in others)
        if (
            len(names) > 2
            and word is not None
            and count is None
            and delimiter != " "
            and not re.search(r"\d", header.text)
        ):
            raise header.error("no column is named count or frequency; give that name to the one that has the counts")
        if len(names) > 2 and word is not None and count is not None and is_header:
            for line in chain(head[start:], rest):
                if len(cells := _split(line, delimiter)) < len(names) or "".join(cells[len(names) :]):
                    raise line.error(f"{len(cells)} cells, but the header has {len(names)}")
                yield line._replace(text=f"{cells[word]}\t{cells[count]}")
            return
    yield from chain(head, rest)


def _split(line: Block, delimiter: str) -> list[str]:
    if delimiter in ",;" and '"' in line.text:
        return next(split_rows([line], delimiter, quoted=True))[1]
    return line.text.split(delimiter.strip(" ") or None)


def _choose_layout(head: list[Block]) -> tuple[Layout, int]:
    """The layout that fits the most lines, and how many lines of title and header come before them."""
    fits = {layout: [layout.entry(line.text) is not None for line in head] for layout in LAYOUTS}
    layout = max(LAYOUTS, key=lambda layout: sum(fits[layout]))
    if not any(fits[layout]):
        raise _no_entry(head[min(1, len(head) - 1)])
    headings = fits[layout].index(True)
    _check_headings(head[:headings], layout)
    reverse = layout._replace(count_first=not layout.count_first)
    if fits[reverse] != fits[layout]:
        return layout, headings
    # The words are numbers too. A header settles it, and so does the indentation of `uniq -c`.
    if headings:
        named = [one for one in (layout, reverse) if _is_named(one.cells(head[headings - 1].text)[1], COUNT_NAMES)]
        if len(named) == 1:
            return named[0], headings
    if layout.delimiter == " " and head[headings].text.startswith(" "):
        return reverse, headings
    raise head[headings].error(
        "both columns are numbers; add a header line, such as 'word count', that names the count"
    )
