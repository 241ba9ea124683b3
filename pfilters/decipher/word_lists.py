"""Word lists of known languages, from the package wordfreq (Speer 2022), so that a user need not find a text."""

import importlib.util
from itertools import islice
from types import ModuleType

import numpy as np
import regex

from pfilters.core.alphabet import GAP, ROW_END
from pfilters.core.arrays import Flags
from pfilters.core.errors import InputError, check_whole
from pfilters.core.text import Text
from pfilters.decipher.known import MOST_LETTERS
from pfilters.formats.blocks import string_blocks
from pfilters.normalize.reading import normalize_files
from pfilters.normalize.rules import Rules

WORDS = 30_000
PER = 10**9  # counts are for so many running words
RAREST_LETTER = 1e-4  # of all letters; a rarer one comes from foreign words, and would only be a decoy in a search
FOREIGN_SCRIPT = 0.1  # Latin letters with a smaller share are those of loans in a language with another script
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\x27\u200c]*")
_LATIN = regex.compile(r"\p{Latin}")


def _wordfreq() -> ModuleType:
    if not importlib.util.find_spec("wordfreq"):
        raise InputError("the word lists need the extra named wordfreq; run pip install wordfreq")
    return importlib.import_module("wordfreq")


def known_languages() -> list[str]:
    """The codes that `known_words` takes.

    >>> "de" in pf.known_languages()
    True
    """
    return sorted(_wordfreq().available_languages("small"))


def known_words(language: str, words: int = WORDS) -> Text:
    """The commonest words of a language such as "de", as a `Text` with counts, for `KnownLanguage`.

    >>> pf.known_words("de", 3).rows()
    ['die', 'der', 'und']
    """
    check_whole("words", words)
    if language not in (codes := known_languages()):
        raise InputError(f"there is no word list for '{language}'; choose from {' '.join(codes)}")
    # The words of band n have a frequency of 10 ** (-n / 100).
    bands = _wordfreq().get_frequency_list(language, "small")
    entries = ((word, round(PER * 10 ** (-n / 100))) for n, band in enumerate(bands) for word in band)
    lines = (f"{word}\t{count}\n" for word, count in entries if _WORD.fullmatch(word))
    rules = Rules(format="wordlist", prose=True, locale="tr" * (language == "tr"))
    text = normalize_files([string_blocks("".join(islice(lines, words)))], rules, language)
    listed = text.vocabulary
    listed_words = listed.take(~listed.holding(np.append(_foreign(text), [True] * -GAP)[listed.codes]))
    return Text.from_codes(text.letters, listed_words.joined(ROW_END), listed_words.counts)


def _foreign(text: Text) -> Flags:
    shares = text.letter_counts() / text.letter_counts().sum()
    is_latin = np.array([bool(_LATIN.match(letter)) for letter in text.letters])
    foreign = (shares < RAREST_LETTER) | (is_latin & (shares[is_latin].sum() < FOREIGN_SCRIPT))
    foreign[MOST_LETTERS:] = True
    return np.asarray(foreign)
