"""A first look at a text: its letters, its kind of script, and its vowels and sounds or its grid."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from pfilters.core.classes import LetterClasses
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.letters.hmm import hmm_split
from pfilters.letters.moler_morrison import moler_morrison
from pfilters.letters.sounds.guess import SoundValues, guess_sounds
from pfilters.letters.spectral import svd_split
from pfilters.letters.sukhotin import sukhotin_split
from pfilters.letters.vowels import find_vowels
from pfilters.syllables.grid import Grid, syllable_grid
from pfilters.writing.roles.apply import apply_roles
from pfilters.writing.roles.find import SignRoles, sign_roles
from pfilters.writing.script_type import ScriptType, script_type

FEWEST_SET_ASIDE = 3  # signs; a guess about one or two should not change all the other findings


class Survey(NamedTuple):
    roles: SignRoles
    is_cleaned: bool  # whether the roles were applied
    text: Text  # all that follows is about this
    script: ScriptType
    grid: Grid | None = None  # of a syllabary, which has nothing of the rest
    vowels: LetterClasses | None = None
    others: Mapping[str, LetterClasses] = {}  # by command, for those that can answer for so much text
    sounds: SoundValues | None = None  # of an alphabet that does not read backwards


def survey(raw: Text) -> Survey:
    roles = sign_roles(raw)
    is_cleaned = "divider" in roles.roles or len(roles.roles) - roles.roles.count("letter") >= FEWEST_SET_ASIDE
    text = apply_roles(raw, roles) if is_cleaned else raw
    script = script_type(text)
    grid = syllable_grid(text) if script.verdict in ("syllabary", "undetermined") else None
    if grid and (script.verdict == "syllabary" or not grid.doubt):
        return Survey(roles, is_cleaned, text, script, grid)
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
    has_sounds = script.verdict == "alphabet" and script.direction != "reversed"
    sounds = guess_sounds(text, {}, script.probabilities["alphabet"], "", None) if has_sounds else None
    return Survey(roles, is_cleaned, text, script, None, find_vowels(text), others, sounds)
