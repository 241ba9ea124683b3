"""A first look at a text: its size, its kind of script, and its vowels by every method."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pfilters.core.classes import LetterClasses
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.letters.hmm import hmm_split
from pfilters.letters.moler_morrison import moler_morrison
from pfilters.letters.spectral import svd_split
from pfilters.letters.sukhotin import sukhotin_split
from pfilters.letters.vowels import find_vowels
from pfilters.writing.script_type import ScriptType, script_type


class Survey(NamedTuple):
    text: Text
    script: ScriptType
    vowels: LetterClasses
    others: dict[str, LetterClasses]  # by command, for those that can answer for so much text


def survey(text: Text) -> Survey:
    methods: dict[str, Callable[[Text], LetterClasses]] = {
        "svd-split": svd_split,
        "sukhotin": sukhotin_split,
        "hmm-split": hmm_split,
        "moler-morrison": moler_morrison,
    }
    others = {}
    for command, method in methods.items():
        with suppress(InputError):
            others[command] = method(text)
    return Survey(text, script_type(text), find_vowels(text), others)
