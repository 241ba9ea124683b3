"""Raw text to the rows of a text table: cut it into signs, join digraphs, fold, and tidy the spaces."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from pfilters.core.alphabet import check_letters
from pfilters.core.arrays import Flags, Integers
from pfilters.core.errors import SignError
from pfilters.core.notation import GAP_MARK, compose, spell
from pfilters.formats.blocks import BOM, Block
from pfilters.formats.profile import Outcome
from pfilters.formats.signs.lookup import Rewrite
from pfilters.formats.signs.splitting import Splitter
from pfilters.formats.signs.symbols import Symbols
from pfilters.normalize.digraphs import Digraphs
from pfilters.normalize.folding import UNREADABLE, Folding
from pfilters.normalize.rules import Rules


class Normalizer:
    """Applies one set of rules to any number of files, learning what becomes of each sign as it meets it."""

    def __init__(self, rules: Rules, names: Mapping[str, str] = {}) -> None:
        """`names` are the letters that the file's reader has replaced with single characters."""
        self.rules = rules
        self.symbols = Symbols()
        self._outcomes = Rewrite(self._outcome_symbols)
        self._names = names
        self.verbatim = rules.verbatim or bool(rules.sign_separator) or rules.format == "ivtff"
        self._folding = Folding(self.verbatim, rules.keep_case, rules.locale, rules.marks, rules.scripts)
        self._to_signs = Splitter(self.symbols, lambda symbol: symbol, self._may_join, self._joins)
        self._to_outcomes = Splitter(self.symbols, self._outcomes.number, self._may_join, self._joins)
        self._letters: set[str] = set()
        self._declared: dict[str, Outcome] = {} if self.verbatim else {UNREADABLE: (GAP_MARK,)}
        merged = {}
        for grapheme, outcome in {**rules.letters, **dict.fromkeys(rules.gaps, (GAP_MARK,))}.items():
            signs = list(map(self.symbols.string, self._to_signs.split(grapheme + "\n")[0].tolist()[:-1]))
            if outcome is None:
                grapheme = "".join(self._fold(grapheme)) or grapheme
                outcome = (spell(self.named(grapheme)),)
            self._declared[compose(grapheme)] = outcome
            if len(signs) > 1:
                merged[tuple("".join(self._fold(sign)) for sign in signs)] = self.symbols.symbol(compose(grapheme))
        self._digraphs = Digraphs(merged, lambda s: "".join(self._fold(self.symbols.string(s)))) if merged else None

    def signs(self, blocks: Iterable[Block]) -> Iterator[Integers]:
        """The text as it stands, a symbol for each sign or declared digraph."""
        signs = _split(blocks, self._to_signs)
        return self._digraphs.merge(signs) if self._digraphs else signs

    def outcomes(self, blocks: Iterable[Block]) -> Iterator[Integers]:
        """What is written for the text, before its spaces are tidied."""
        if self._digraphs:
            return map(self._outcomes, self.signs(blocks))
        return map(self._outcomes.results, _split(blocks, self._to_outcomes))

    def outcome(self, sign: str) -> Outcome:
        """What is written for one sign."""
        for form in (compose(sign), "".join(units := self._fold(sign))):
            if form in self._declared:
                return self._declared[form]
        return tuple(part for unit in units for part in self._unit_outcome(unit))

    def is_declared(self, sign: str) -> bool:
        return sign in self._declared or "".join(self._fold(sign)) in self._declared

    def _unit_outcome(self, unit: str) -> Outcome:
        if unit in self._declared:
            return self._declared[unit]
        if unit != "\n" and len(unit) == 1 and unit in self.rules.sign_separator:
            return ()
        fate = self._folding.fate(unit)
        return () if not fate else (fate,) if fate.isspace() else (spell(self.named(fate)),)

    def _outcome_symbols(self, symbol: int) -> list[int]:
        outcome = self.outcome(self.symbols.string(symbol))
        self._letters.update(part for part in outcome if not part.isspace())
        check_letters(len(self._letters))
        return [self.symbols.symbol(part) for part in outcome]

    def _fold(self, sign: str) -> list[str]:
        if self.rules.sign_separator:
            code = unicodedata.normalize("NFC", sign.replace(BOM, ""))
            return [code] if code else []
        return self._folding.fold(sign)

    def named(self, letter: str) -> str:
        return "".join(self._names.get(character, character) for character in letter)

    def _may_join(self, character: str) -> bool:
        if self.rules.sign_separator:
            return not character.isspace() and character not in self.rules.sign_separator
        return self._folding.continues(character)

    def _joins(self, _: Integers, may_join: Flags) -> Flags:
        if self.rules.sign_separator:  # the first character of a code continues nothing
            may_join[1:] &= may_join[:-1]
        return may_join


def _split(blocks: Iterable[Block], splitter: Splitter) -> Iterator[Integers]:
    held = ""
    for block in blocks:
        block = block._replace(text=held + block.text)
        try:
            found, held = splitter.split(block.text)
        except SignError as error:
            raise block.error(str(error), block.text.find(error.sign)) from None
        yield found
