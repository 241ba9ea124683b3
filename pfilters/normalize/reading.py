"""From a raw file in any input format to the rows of a text table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, tee
from typing import NamedTuple

import numpy as np

from pfilters.core.arrays import Integers
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.formats.blocks import Block
from pfilters.formats.signs.spacing import BLANK, NEWLINE, tidy
from pfilters.formats.text_table import joined_text
from pfilters.normalize.rewriting import Normalizer
from pfilters.normalize.rules import Rules
from pfilters.normalize.screening import refuse_other_formats, refuse_signs_that_are_not_letters, with_head

_LINES_PER_BLOCK = 2000


class Rows(NamedTuple):
    text: str  # cells of the `text` column, each ending in LF; the last may go on in the next Rows
    counts: list[int] | None  # for word lists


def make_normalizer(rules: Rules) -> Normalizer:
    if rules.format != "ivtff":
        return Normalizer(rules)
    from pfilters.formats import ivtff

    letters = {ivtff.with_stand_ins(grapheme): outcome for grapheme, outcome in rules.letters.items()}
    rules = replace(rules, letters=letters, gaps=[*map(ivtff.with_stand_ins, rules.gaps), ivtff.UNREADABLE])
    return Normalizer(rules, {stand_in: name for name, stand_in in ivtff.STAND_INS.items()})


def read_parts(
    blocks: Iterable[Block], normalizer: Normalizer, convert: Callable[[Iterable[Block]], Iterator[Integers]]
) -> Iterator[tuple[Integers, list[int] | None]]:
    """A file without the markup of its format, converted a part at a time; for a word list, with each line's count."""
    rules = normalizer.rules
    if rules.format != "wordlist":
        return ((part, None) for part in convert(_screened(_running_text(blocks, rules), normalizer)))
    from pfilters.formats.wordlist import read_entries

    entries, for_counts = tee(read_entries(blocks))
    batches = zip(_screened((words for words, _ in entries), normalizer), for_counts, strict=True)
    return ((np.concatenate(list(convert([words]))), counts) for words, (_, counts) in batches)


def _running_text(blocks: Iterable[Block], rules: Rules) -> Iterable[Block]:
    if rules.format == "ivtff":
        from pfilters.formats.ivtff import read_loci

        return _batched(read_loci(blocks, rules.where, rules.transcriber))
    if rules.format == "conllu":
        from pfilters.formats.conllu import read_lines

        return _batched(read_lines(blocks))
    blocks = with_head(blocks, refuse_other_formats)
    if rules.rows == "line":
        return blocks
    from pfilters.normalize.sentences import rewrap

    return rewrap(blocks, sentences=rules.rows == "sentence")


def _batched(lines: Iterator[Block]) -> Iterator[Block]:
    while batch := list(islice(lines, _LINES_PER_BLOCK)):
        yield batch[0]._replace(text="".join(line.text for line in batch))


def _screened(blocks: Iterable[Block], normalizer: Normalizer) -> Iterable[Block]:
    if normalizer.verbatim or normalizer.rules.prose:
        return blocks
    return with_head(blocks, lambda head: refuse_signs_that_are_not_letters(head, normalizer.is_declared))


def normalized_rows(files: Iterable[Iterable[Block]], normalizer: Normalizer) -> Iterator[Rows]:
    """The rows that one source's files make."""
    rules, words_left = normalizer.rules, normalizer.rules.max_words
    parts = chain.from_iterable(read_parts(blocks, normalizer, normalizer.outcomes) for blocks in files)
    tidied: Iterator[tuple[Integers, list[int] | None]]
    if rules.format == "wordlist":
        tidied = ((next(tidy([part], keep_empty_rows=True)), counts) for part, counts in parts)
    else:
        tidied = ((symbols, None) for symbols in tidy(part for part, _ in parts))
    for symbols, counts in tidied:
        if counts is not None:
            lengths = np.diff(np.flatnonzero(symbols == NEWLINE), prepend=-1)
            kept = (lengths > 1) & (np.array(counts) > 0)
            symbols, counts = symbols[np.repeat(kept, lengths)], np.compress(kept, counts).tolist()
        if words_left is not None:
            word_ends = np.flatnonzero((symbols == BLANK) | (symbols == NEWLINE))
            if len(word_ends) >= words_left:
                text = normalizer.symbols.join(symbols[: word_ends[words_left - 1]]) + "\n"
                yield Rows(text, counts and counts[: text.count("\n")])
                return
            words_left -= len(word_ends)
        if len(symbols):
            yield Rows(normalizer.symbols.join(symbols), counts)


def no_letters(file: str) -> InputError:
    return InputError(f"{file} has no letters; if it is not empty, see what was dropped with normalize --inventory")


def normalize_files(files: Iterable[Iterable[Block]], rules: Rules, name: str) -> Text:
    """One text from the blocks of several files."""
    rows = normalized_rows(files, make_normalizer(rules))
    if not (first := next(rows, None)):
        raise no_letters(name)
    return joined_text(chain([first], rows))
