"""Raw text to symbols for a text table: cut it into signs, join digraphs, and apply the profile or else fold."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from pfilters.core.alphabet import check_letters
from pfilters.core.arrays import Flags, Integers
from pfilters.core.errors import SignError
from pfilters.core.notation import GAP_MARK, LACUNA, compose, is_mark, spell
from pfilters.formats.blocks import BOM, Block
from pfilters.formats.profile import WORD_END, WORD_START, Outcome
from pfilters.formats.signs.lookup import Rewrite
from pfilters.formats.signs.spacing import NEWLINE
from pfilters.formats.signs.splitting import Splitter
from pfilters.formats.signs.symbols import Symbols
from pfilters.normalize.digraphs import Digraphs
from pfilters.normalize.folding import TIE_BARS, Folding
from pfilters.normalize.kinds import LETTERS, kind_of
from pfilters.normalize.rules import Rules

_STAND_INS: dict[str, Outcome] = {LACUNA: (GAP_MARK,), WORD_START: (), WORD_END: ()}


class Normalizer:
    """Applies one set of rules to any number of files, learning what becomes of each sign as it meets it."""

    def __init__(self, rules: Rules, names: Mapping[str, str] = {}) -> None:
        """`names` are the letters that the file's reader has replaced with single characters."""
        self.rules = rules
        self.symbols = Symbols()
        self._names = {LACUNA: "[...]", **names}
        self._folding = Folding(rules)
        self._outcomes = Rewrite(self._outcome_symbols)
        self._to_signs = Splitter(self.symbols, lambda symbol: symbol, self._may_join, self._joins)
        self._to_outcomes = Splitter(self.symbols, self._outcomes.number, self._may_join, self._joins)
        self._letters: set[str] = set()
        self._has_tie_bars = False
        self.declared = dict(_STAND_INS)
        self.overruled: list[str] = []  # the graphemes that have not their usual fate, and are no gaps
        declared = {grapheme: self._declare(grapheme, outcome) for grapheme, outcome in self._rows()}
        self.declared.update(declared)
        # As in cldf/segments, case matters if it tells two rows apart.
        folded = {(self._folded(grapheme), outcome) for grapheme, outcome in declared.items()}
        self._is_cased = len(folded) > len({grapheme for grapheme, _ in folded})
        self._marks = {grapheme for grapheme in declared if len(grapheme) == 1 and is_mark(grapheme)}
        self._has_anchors = any(WORD_START in grapheme or WORD_END in grapheme for grapheme in declared)
        self._in_digraphs = {character for grapheme in declared if len(grapheme) > 1 for character in grapheme}
        self._to_parts = Rewrite(self._part_symbols)
        self._digraphs = self._find_digraphs(declared)

    def _rows(self) -> Iterator[tuple[str, Outcome | None]]:
        yield from ((compose(grapheme), outcome) for grapheme, outcome in self.rules.letters.items())
        yield from ((compose(gap), (GAP_MARK,)) for gap in self.rules.gaps)

    def _declare(self, grapheme: str, outcome: Outcome | None) -> Outcome:
        if outcome is None:
            bare = grapheme.strip(WORD_START + WORD_END)
            outcome = (spell(self.named(self._folded(bare) or bare)),)
        if outcome not in ((GAP_MARK,), self.outcome(grapheme)):
            self.overruled.append(grapheme)
        return outcome

    def _find_digraphs(self, declared: Iterable[str]) -> Digraphs | None:
        merged: dict[tuple[str, ...], int] = {}
        for grapheme in declared:
            # A row in small letters serves for capitals too, unless they have a row of their own.
            others = {grapheme.title(), grapheme.upper()} if self._is_cased and grapheme.islower() else ()
            for form in (grapheme, *others):
                if len(signs := self._to_signs.split(form + "\n")[0][:-1]) > 1:
                    key = tuple(map(self._key, self._to_parts(signs).tolist()))
                    if len(key) > 1 and (form == grapheme or key not in merged):
                        merged[key] = self.symbols.symbol(grapheme)
        return Digraphs(merged, self._key) if merged else None

    def _key(self, symbol: int) -> str:
        """The form in which signs are compared with those of a digraph."""
        return self._folded(self.symbols.string(symbol), self._is_cased)

    def signs(self, blocks: Iterable[Block]) -> Iterator[Integers]:
        """The text as it stands, a symbol for each sign or declared digraph."""
        signs = _split(blocks, self._to_signs)
        if self._digraphs or self._marks:
            signs = map(self._to_parts, signs)
        if self._has_anchors:
            signs = _starts_moved_to_their_lines(signs)
        return self._digraphs.merge(signs) if self._digraphs else signs

    def outcomes(self, blocks: Iterable[Block]) -> Iterator[Integers]:
        """What is written for the text, before its spaces are tidied."""
        if self._digraphs or self._marks:
            return map(self._outcomes.results, map(self._outcomes.numbers, self.signs(blocks)))
        return map(self._outcomes.results, _split(blocks, self._to_outcomes))

    def outcome(self, sign: str) -> Outcome:
        """What is written for one sign."""
        for form in (compose(sign), "".join(units := self._fold(sign))):
            if form in self.declared:
                return self.declared[form]
        return tuple(part for unit in units for part in self._unit_outcome(unit))

    def _unit_outcome(self, unit: str) -> Outcome:
        if unit in self.declared:
            return self.declared[unit]
        if unit != "\n" and len(unit) == 1 and unit in self.rules.sign_separator:
            return ()
        fate = self._folding.fate(unit)
        if fate != unit or fate.isspace():
            return (fate,) if fate else ()
        return (spell(self.named(fate)),)

    def _outcome_symbols(self, symbol: int) -> list[int]:
        outcome = self.outcome(self.symbols.string(symbol))
        self._letters.update(part for part in outcome if not part.isspace())
        check_letters(len(self._letters))
        return [self.symbols.symbol(part) for part in outcome]

    def _part_symbols(self, symbol: int) -> list[int]:
        return [self.symbols.symbol(part) for part in self._parts(self.symbols.string(symbol))]

    def _parts(self, sign: str) -> list[str]:
        """A sign as the rows of a profile meet it: with the edges of words shown, and marks that have a row apart."""
        outcome = self.outcome(sign)
        if self._has_anchors and outcome in ((" ",), ("\n",)):
            return [WORD_END, sign, WORD_START]
        if not outcome and kind_of(sign[0]) == "bracket" and sign not in self._in_digraphs:
            return []  # so that c[h] is ch
        if compose(sign) in self.declared or compose(sign).lower() in self.declared:
            return [sign]
        characters = unicodedata.normalize("NFD", sign)
        marks = [mark for mark in characters if mark in self._marks]
        base = unicodedata.normalize("NFC", "".join(c for c in characters if c not in marks)) if marks else sign
        return [base] * bool(base) + [mark for mark in marks if self.declared[mark]]

    def _fold(self, sign: str, keep_case: bool = False) -> list[str]:
        if self.rules.sign_separator:
            code = unicodedata.normalize("NFC", sign.replace(BOM, ""))
            return [code] if code else []
        return self._folding.fold(sign, keep_case)

    def _folded(self, sign: str, keep_case: bool = False) -> str:
        return "".join(self._fold(sign, keep_case))

    def named(self, letter: str) -> str:
        return "".join(self._names.get(character, character) for character in letter)

    def _may_join(self, character: str) -> bool:
        if self.rules.sign_separator:
            return not (character.isspace() or character in self.rules.sign_separator or character in _STAND_INS)
        self._has_tie_bars |= character in TIE_BARS and not self.rules.is_verbatim
        return self._folding.continues(character)

    def _joins(self, points: Integers, may_join: Flags) -> Flags:
        if self.rules.sign_separator:  # the first character of a code continues nothing
            may_join[1:] &= may_join[:-1]
        elif self._has_tie_bars:
            tied = np.flatnonzero(may_join[:-1]) + 1
            tied = tied[np.isin(points[tied - 1], [ord(tie) for tie in TIE_BARS])]
            may_join[tied] |= np.array([kind_of(chr(point)) in LETTERS for point in points[tied].tolist()], bool)
        return may_join


def _starts_moved_to_their_lines(parts: Iterable[Integers]) -> Iterator[Integers]:
    """The WORD_START after a part's last line end belongs to the next part, and the first line needs one too."""
    starts_line = True
    for part in filter(len, parts):
        start = np.full(int(starts_line), ord(WORD_START), np.uint32)
        starts_line = NEWLINE in part[-2:]
        yield np.concatenate((start, part[: len(part) - starts_line]))


def _split(blocks: Iterable[Block], splitter: Splitter) -> Iterator[Integers]:
    held = ""
    for block in blocks:
        block = block._replace(text=held + block.text)
        try:
            found, held = splitter.split(block.text)
        except SignError as error:
            raise block.error(str(error), block.text.find(error.sign)) from None
        yield found
