"""The broad sounds that are told apart, and the IPA letters that count as each."""

import unicodedata
from typing import NamedTuple

import numpy as np

from pfilters.core.errors import InputError, excerpt


class Sound(NamedTuple):
    manner: str
    place: str
    covers: str  # IPA symbols, apart from the sound's own


SOUNDS = {
    "a": Sound("vowel", "central", "ɑ ɐ æ"),
    "e": Sound("vowel", "front", "ɛ"),
    "i": Sound("vowel", "front", "ɪ"),
    "o": Sound("vowel", "back", "ɔ ɒ"),
    "u": Sound("vowel", "back", "ʊ"),
    "ə": Sound("vowel", "central", "ɨ ɯ ɤ ʌ ɘ ɜ ɵ ʉ"),
    "m": Sound("nasal", "labial", "ɱ"),
    "n": Sound("nasal", "coronal", "ɲ ɳ"),
    "ŋ": Sound("nasal", "dorsal", "ɴ"),
    "l": Sound("liquid", "coronal", "ɫ ɭ ʎ ɬ ɮ"),
    "r": Sound("liquid", "coronal", "ɾ ɹ ɽ ɻ ʀ"),
    "p": Sound("stop", "labial", ""),
    "b": Sound("stop", "labial", "ɓ"),
    "t": Sound("stop", "coronal", "ʈ"),
    "d": Sound("stop", "coronal", "ɖ ɗ"),
    "k": Sound("stop", "dorsal", "q"),
    "g": Sound("stop", "dorsal", "ɡ ɢ ɣ"),
    "ʔ": Sound("stop", "glottal", "ʕ"),
    "t͡ʃ": Sound("affricate", "coronal", "ts tɕ tʂ ʈʂ tɬ"),
    "d͡ʒ": Sound("affricate", "coronal", "dz dʑ dʐ"),
    "f": Sound("fricative", "labial", "ɸ"),
    "v": Sound("fricative", "labial", "β ʋ"),
    "s": Sound("fricative", "coronal", "ʃ ʂ ɕ θ"),
    "z": Sound("fricative", "coronal", "ʒ ʐ ʑ"),
    "h": Sound("fricative", "glottal", "ɦ ħ x χ"),
    "w": Sound("glide", "labial", "ʍ"),
    "j": Sound("glide", "dorsal", ""),
}
NAMES = tuple(SOUNDS)
MANNERS = ("vowel", "nasal", "stop", "affricate", "fricative", "liquid", "glide")
VOWEL_PLACES = ("front", "central", "back")
PLACES = (*VOWEL_PLACES, "labial", "coronal", "dorsal", "glottal")

# A row for each sound and a column for each class, with 1 where it belongs.
IN_MANNER = np.array([[sound.manner == manner for manner in MANNERS] for sound in SOUNDS.values()], np.float32)
IN_PLACE = np.array([[sound.place == place for place in PLACES] for sound in SOUNDS.values()], np.float32)

_BROAD = {
    symbol: name for name, sound in SOUNDS.items() for symbol in (name.replace("\u0361", ""), *sound.covers.split())
}


def bare(symbol: str) -> str:
    """Without accents, ties, and marks of length or secondary articulation."""
    return "".join(x for x in unicodedata.normalize("NFD", symbol) if unicodedata.category(x) in ("Ll", "Lo"))


def broad_sound(symbol: str) -> str | None:
    """The one of SOUNDS that covers an IPA symbol."""
    return _BROAD.get(bare(symbol))


def checked_sound(symbol: str) -> str:
    if not (sound := isinstance(symbol, str) and symbol.split() == [symbol] and broad_sound(symbol)):
        raise InputError(
            f"{excerpt(str(symbol))} is no sound that is known here; write its nearest in IPA, one of {' '.join(NAMES)}"
        )
    return sound
