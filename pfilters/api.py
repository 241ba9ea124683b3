"""Every method under one name, for notebooks: `import pfilters.api as pf`. See pfilters-python(7)."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from pfilters.core.alphabet import Alphabet, Word
from pfilters.core.classes import LetterClasses
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.core.result import Source
from pfilters.core.text import Text
from pfilters.decipher.context import map_by_context
from pfilters.decipher.key import Key
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import map_letters
from pfilters.decipher.ranking import LanguageRanker
from pfilters.decipher.spelling import map_by_spelling
from pfilters.decipher.word_lists import known_languages, known_words
from pfilters.formats.blocks import Block, read_blocks, string_blocks
from pfilters.formats.text_table import read_texts, text_of
from pfilters.formats.tsv import Table
from pfilters.letters.hmm import hmm_split
from pfilters.letters.moler_morrison import moler_morrison
from pfilters.letters.spectral import svd_split
from pfilters.letters.sukhotin import sukhotin_split
from pfilters.letters.vowels import find_vowels
from pfilters.models.model_file import SHIPPED
from pfilters.morphemes.segment import segment
from pfilters.morphemes.sukhotin import sukhotin_segment
from pfilters.normalize.reading import normalize_files, normalized_text
from pfilters.normalize.rules import Rules
from pfilters.normalize.sources import Reader
from pfilters.scoring.grids import score_grid
from pfilters.scoring.metrics import score_classes, score_cuts, score_key, score_trees
from pfilters.stats.concordance import concord, repeated_passages
from pfilters.stats.frequencies import contrast, frequencies
from pfilters.stats.resampling import resample
from pfilters.stats.spacing import SPACED_OUT, is_spaced_out
from pfilters.stats.summary import text_stats
from pfilters.stats.tally import tally
from pfilters.syllables.grid import syllable_grid
from pfilters.syllables.pairs import sign_pairs
from pfilters.syntax.classes import word_classes
from pfilters.syntax.trees import dependency_trees
from pfilters.writing.avocalic import avocalic
from pfilters.writing.divergence import kl_abjad
from pfilters.writing.roles.apply import apply_roles
from pfilters.writing.roles.find import sign_roles
from pfilters.writing.script_type import script_type
from pfilters.writing.sound_values import sound_values

__all__ = [
    "Frames", "InputError", "Key", "KnownLanguage", "LanguageRanker", "LetterClasses", "Text",
    "avocalic", "count_frames", "decipher", "dependency_trees", "find_vowels", "hmm_split", "kl_abjad", "load_texts",
    "known_languages", "known_words",
    "map_by_context", "map_by_spelling", "map_letters", "moler_morrison", "normalize", "normalize_by", "sample",
    "score_classes", "score_cuts", "score_key", "score_trees", "script_type", "segment", "spell_rows", "spell_word",
    "sukhotin_segment", "sukhotin_split", "svd_split", "text_of", "word_classes",
    "concord", "contrast", "frequencies", "repeated_passages", "resample", "tally", "text_stats",
    "score_grid", "sign_pairs", "syllable_grid",
    "apply_roles", "sign_roles", "sound_values",
]  # fmt: skip


def sample() -> str:
    """The sample text, a model-written English story.

    >>> pf.sample()[:30]
    'The Keeper of the Salt Archive'
    """
    return (SHIPPED / "sample.txt").read_text("utf-8")


def normalize(
    raw: str,
    *,
    format: str = "text",
    verbatim: bool = False,
    prose: bool = False,
    keep_case: bool = False,
    locale: str = "",
    marks: str | None = None,
    scripts: str | Iterable[str] = (),
    letters: str | Iterable[str] = (),
    sign_separator: str = "",
    gaps: str | Iterable[str] = (),
    rows: str = "line",
    no_spaces: bool = False,
    max_words: int | None = None,
    where: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    transcriber: str = "",
    reverse: bool = False,
    column: str = "",
    max_letters: int | None = None,
    restorations: str | None = None,
    skip: str | Iterable[str] = (),
) -> Text:
    """Turn a string into a `Text`, as the command does. The keywords are its options, and `format` is --from.

    `letters`, `gaps` and `scripts` are lists, or strings such as "ch,sh". `where` is as in {"L": "A"}.

    >>> pf.normalize("The fat cat!", letters="th").rows()
    ['{th}e fat cat']
    """
    options = {name: value for name, value in locals().items() if name != "raw"}
    text = normalize_files([_blocks(raw)], Rules.of(**options), "the text")
    if is_spaced_out(text):
        warnings.warn(SPACED_OUT, stacklevel=2)
    return text


def normalize_by(raw: str, by: str, **options: Any) -> dict[str, Text]:
    """A `Text` for each value of a column or an IVTFF variable, as --by gives. The keywords are those of `normalize`.

    >>> pf.normalize_by("site,text\\nCaere,mi larθ\\nVeii,mini\\n", "site", column="text")["Veii"].rows()
    ['mini']
    """
    rules = Rules.of(by=by, **options)
    sources = Reader(rules).grouped([_blocks(raw)], lambda note: warnings.warn(note, stacklevel=4))
    return {value: normalized_text(passages, rules, value) for value, passages in sources.items()}


def _blocks(raw: str) -> Iterable[Block]:
    if not isinstance(raw, str):
        raise InputError(f"the text is a {type(raw).__name__}; give a string, such as path.read_text('utf-8')")
    return string_blocks(raw)


def load_texts(path: str | os.PathLike[str]) -> dict[Source, Text]:
    """Read a table that `normalize` wrote, into a `Text` for each source. Without sources the one key is None.

    >>> _ = pathlib.Path("book.tsv").write_text("text\\nthe cat\\n")
    >>> pf.load_texts("book.tsv")[None].rows()
    ['the cat']
    """
    with open(path, "rb") as stream:
        return read_texts([Table(read_blocks(stream, os.fspath(path)), os.fspath(path))])


def count_frames(text: Text) -> Frames:
    """How often each letter of a `Text` stands between each pair of neighbours. The splits take these too.

    >>> pf.count_frames(pf.normalize("at at")).to_table()["count"].tolist()
    [2, 2]
    """
    return text.frames


def spell_rows(text: Text) -> list[str]:
    """The rows of a `Text` as a text table writes them: the reverse of `text_of`.

    >>> pf.spell_rows(pf.normalize("a chat", letters="ch"))
    ['a {ch}at']
    """
    return text.rows()


def spell_word(letters: Sequence[str], word: Word) -> str:
    """One word as a table writes it, from the labels of a text's letters and the numbers of the word's.

    >>> pf.spell_word(["a", "ch"], (1, 0))
    '{ch}a'
    """
    return Alphabet(letters).spell(np.array(word, np.int32))


def decipher(text: Text, key: Mapping[str, str]) -> Text:
    """The `Text` in the letters of a key. A value may be several letters, `_` for a space, or `NULL` for nothing.

    A sign that the key lacks becomes a gap.

    >>> key = {"1": "th", "2": "e", "3": "_", "4": "NULL", "5": "a"}
    >>> pf.decipher(pf.normalize("123456", verbatim=True), key).rows()
    ['the a{?}']
    """
    return Key.of(key).apply(text)
