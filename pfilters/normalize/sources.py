"""From raw files in any input format to the plain text of each source."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pfilters.core.errors import InputError
from pfilters.formats.blocks import Block
from pfilters.formats.selection import Selection
from pfilters.normalize.rewriting import Normalizer
from pfilters.normalize.rules import Rules
from pfilters.normalize.screening import refuse_other_formats, refuse_signs_that_are_not_letters, with_head


class Passage(NamedTuple):
    """Text from one file, without the markup of its format, and the normalizer that suits that file."""

    blocks: Iterable[Block]
    normalizer: Normalizer


class Reader:
    """Reads any number of files by one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._normalizer = _make_normalizer(rules)

    def passage(self, blocks: Iterable[Block]) -> Passage:
        blocks, normalizer = _without_markup(blocks, self.rules), self._normalizer
        if not (normalizer.verbatim or self.rules.prose):
            blocks = with_head(blocks, lambda head: refuse_signs_that_are_not_letters(head, normalizer.is_declared))
        return Passage(blocks, normalizer)

    def grouped(self, files: Iterable[Iterable[Block]], note: Callable[[str], object]) -> dict[str, list[Passage]]:
        """The passages for each value of `rules.by`, in the order in which the values first occur."""
        sources: dict[str, list[Passage]] = {}
        left_out = 0
        for blocks, normalizer in map(self.passage, files):
            groups: dict[str, list[Block]] = {}
            for block in blocks:
                groups.setdefault(block.source, []).append(block)
            left_out += len(groups.pop("", ()))
            for source, group in groups.items():
                sources.setdefault(source, []).append(Passage(group, normalizer))
        if not sources:
            raise InputError(f"no text has a value for --by {self.rules.by}; see the file for the names that it uses")
        if left_out:
            note(f"rows with no value for {self.rules.by} are left out: {left_out:,}")
        return sources


def _make_normalizer(rules: Rules) -> Normalizer:
    if rules.format != "ivtff":
        return Normalizer(rules)
    from dataclasses import replace

    from pfilters.formats import ivtff

    letters = {ivtff.with_stand_ins(grapheme): outcome for grapheme, outcome in rules.letters.items()}
    rules = replace(rules, letters=letters, gaps=[*map(ivtff.with_stand_ins, rules.gaps), ivtff.UNREADABLE])
    return Normalizer(rules, {stand_in: name for name, stand_in in ivtff.STAND_INS.items()})


def _without_markup(blocks: Iterable[Block], rules: Rules) -> Iterator[Block]:
    """Each format's reader is imported only if it is used."""
    selection = Selection(rules.where, rules.by)
    if rules.format == "ivtff":
        from pfilters.formats.ivtff import read_loci

        return read_loci(blocks, selection, rules.transcriber)
    if rules.format == "conllu":
        from pfilters.formats.conllu import read_lines

        return read_lines(blocks)
    if rules.format == "wordlist":
        from pfilters.formats.wordlist import read_entries

        return read_entries(blocks)
    if rules.has_columns:
        from pfilters.formats.columns import read_cells

        return read_cells(blocks, rules.column or "text", selection, quoted=rules.format == "csv")
    blocks = with_head(blocks, refuse_other_formats)
    if rules.rows == "line":
        return blocks
    from pfilters.normalize.sentences import rewrap

    return rewrap(blocks, sentences=rules.rows == "sentence")
