"""Sound values, which are guessed only so far as the text is in an alphabet and reads forward."""

from collections.abc import Mapping

from pfilters.core.text import Text
from pfilters.letters.sounds.guess import SoundValues, guess_sounds
from pfilters.models.model_file import Model
from pfilters.writing.script_type import script_type

_KINDS = {"abjad": "seems to be an abjad", "syllabary": "seems to be a syllabary (see syllable-grid --apply)"}


def sound_values(text: Text, fixed: Mapping[str, str] | None = None, *, model: Model | None = None) -> SoundValues:
    """Guess the broad sound of every letter of a `Text`. These are leads to check, and often wrong.

    `fixed` holds the sounds, in IPA, of letters that are known. The result has `sounds`, `confidence` and all the
    `probabilities`. Its `alternatives(top)` lists the likeliest, and `apply(text)` transliterates.

    >>> pf.sound_values(pf.normalize(pf.sample()), {"t": "t"}).by_letter()["n"]
    'n'
    """
    script = script_type(text)
    trust, doubt = script.probabilities["alphabet"], ""
    if script.verdict != "alphabet":
        doubt = f"the script {_KINDS.get(script.verdict, 'is not clearly an alphabet (see script-type)')}"
    elif script.direction == "reversed":
        trust *= 1 - script.direction_confidence
        doubt = "the text seems to read the other way (see normalize --reverse)"
    return guess_sounds(text, fixed or {}, trust, doubt, model)
