"""From raw files in any input format to the plain text of each source. A format's reader is imported only if used."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from pfilters.core.errors import InputError
from pfilters.core.notation import compose
from pfilters.core.patterns import compiled
from pfilters.formats.blocks import Block, joined, peek, whole_lines
from pfilters.formats.selection import Selection
from pfilters.normalize.contexts import contexts_for, with_casing
from pfilters.normalize.markup import refuse_control_codes, refuse_markup
from pfilters.normalize.rewriting import Normalizer
from pfilters.normalize.rules import Rules
from pfilters.normalize.screening import Screen
from pfilters.normalize.skimming import screened
from pfilters.normalize.substitution import rewritten

HEAD = 30_000  # characters that tell a file's format
HABITS = 100_000  # and those that tell its habits of spelling
LONGEST_EDITION = 50_000_000


class Passage(NamedTuple):
    """Text from one file, without the markup of its format, and the normalizer that suits that file."""

    blocks: Iterable[Block]
    normalizer: Normalizer


class Reader:
    """Reads any number of files by one set of rules."""

    def __init__(self, rules: Rules, screens: bool = True) -> None:
        self.rules = rules
        self._screens = screens and not rules.prose and not rules.is_verbatim
        self._checks = rules if screens else replace(rules, prose=True)
        self._tools: dict[tuple[str, str], tuple[Normalizer, Screen]] = {}  # by locale and IVTFF alphabet
        self._tools_for(rules, "")  # a fault in the options is not that of the first file

    def passage(self, blocks: Iterable[Block]) -> Passage:
        rules, alphabet = self.rules, ""
        if rules.format == "ivtff":
            from pfilters.formats.ivtff import alphabet_of

            start, blocks = _start(blocks, HEAD)
            alphabet = alphabet_of(start.text)
        records = _records(blocks, rules, alphabet)
        start, blocks = _start(_without(blocks if records is None else records, rules.skip), HABITS)
        refuse_control_codes(head := start._replace(text=start.text[:HEAD]))
        if records is None:
            refuse_markup(head, self._checks)
        if rules.format == "leiden":
            from pfilters.formats.leiden import read_edition

            texts = _whole(blocks) if records is None else blocks
            blocks = read_edition(texts, rules.restorations != "gap", rules.sign_separator, rules.letters)
        normalizer, screen = self._tools_for(with_casing(rules, start.text), alphabet)
        blocks = rewritten(blocks, contexts_for(rules, start.text), normalizer.overruled)
        if self._screens:
            blocks = screened(blocks, screen)
        if rules.rows != "line" and rules.format != "ivtff":
            from pfilters.normalize.sentences import rewrap

            blocks = rewrap(blocks, sentences=rules.rows == "sentence")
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

    def _tools_for(self, rules: Rules, alphabet: str) -> tuple[Normalizer, Screen]:
        if (rules.locale, alphabet) not in self._tools:
            normalizer = _ivtff_normalizer(rules, alphabet) if rules.format == "ivtff" else Normalizer(rules)
            self._tools[rules.locale, alphabet] = normalizer, Screen(normalizer)
        return self._tools[rules.locale, alphabet]


def _start(blocks: Iterable[Block], length: int) -> tuple[Block, Iterator[Block]]:
    """The first so many characters, and all the blocks."""
    head, blocks = peek(blocks, length)
    start = joined(head or [Block("", "", 1)])
    return start._replace(text=start.text[:length]), blocks


def _records(blocks: Iterable[Block], rules: Rules, alphabet: str) -> Iterator[Block] | None:
    """The text of each locus, sentence, cell or entry. None for a file that is running text."""
    selection = Selection([(name, compose(value)) for name, value in rules.where], rules.by)
    if rules.format == "ivtff":
        from pfilters.formats.ivtff import read_loci

        return read_loci(blocks, alphabet, selection, rules.transcriber, rules.rows == "paragraph")
    if rules.format == "conllu":
        from pfilters.formats import conllu

        return conllu.read_lines(blocks)
    if rules.format == "wordlist":
        from pfilters.formats.wordlist import read_entries

        return read_entries(blocks)
    if rules.format == "atf":
        from pfilters.formats import atf

        return atf.read_lines(blocks, rules.restorations != "gap")
    if rules.format == "toolbox":
        from pfilters.formats.toolbox import read_field

        return read_field(blocks, rules.column)
    if rules.has_columns:
        from pfilters.formats.columns import read_cells

        return read_cells(blocks, rules.column or "text", selection, quoted=rules.format == "csv")
    return None


def _without(blocks: Iterable[Block], patterns: Iterable[str]) -> Iterable[Block]:
    """--skip, which sees one line at a time."""

    def skipped(blocks: Iterable[Block], pattern: str) -> Iterator[Block]:
        sub = compiled(pattern).sub
        for block in whole_lines(blocks):
            yield block._replace(text="".join([sub("", line) + "\n" for line in block.text[:-1].split("\n")]))

    return reduce(skipped, patterns, blocks)


def _whole(blocks: Iterable[Block]) -> list[Block]:
    head, _ = peek(blocks, LONGEST_EDITION)
    if sum(len(block.text) for block in head) >= LONGEST_EDITION:
        raise head[-1].error(f"past the limit of {LONGEST_EDITION:,} characters in an edition; split the file")
    return [joined(head)] if head else []


def _ivtff_normalizer(rules: Rules, alphabet: str) -> Normalizer:
    from pfilters.formats.ivtff import STAND_INS, UNREADABLE, with_stand_ins

    letters = {with_stand_ins(grapheme, alphabet): outcome for grapheme, outcome in rules.letters.items()}
    gaps = [*(with_stand_ins(gap, alphabet) for gap in rules.gaps), UNREADABLE]
    return Normalizer(replace(rules, letters=letters, gaps=gaps), {sign: name for name, sign in STAND_INS.items()})
