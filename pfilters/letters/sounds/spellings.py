"""Model-labelled broad sounds of the letters of five known alphabets. No unknown text is ever looked up here.

A letter has the sounds of its base, whatever the language. One that is used in several ways, like c, has them all.
"""

import unicodedata
from collections.abc import Mapping

from pfilters.core.errors import InputError
from pfilters.core.text import Text

_LETTERS = {
    "a": "a ɑ ɐ æ α а ӕ ա ა",
    "e": "e ɛ ε е э є ե է ე",
    "i": "i ɩ ɪ ι η и і ի ი",
    "o": "o ɔ ↄ ø œ ο ω о ө ѳ ո օ ო",
    "u": "u ʊ у ү ұ უ",
    "ə": "ə ǝ ɨ ʉ ʌ ı ы ը",
    "m": "m μ м մ მ",
    "n": "n ɲ ν н њ ն ნ",
    "ŋ": "ŋ ң ҥ",
    "l": "l ł λ л љ լ ლ",
    "r": "r ρ р ռ ր რ",
    "p": "p π п պ փ პ ფ",
    "b": "b ɓ β б բ ბ",
    "t": "t τ т տ թ ტ თ",
    "d": "d ɖ ɗ đ δ д դ დ",
    "k": "k ƙ κ к қ կ ք კ ქ",
    "g": "g ɣ γ г ґ ғ գ გ",
    "t͡ʃ": "ц ч ћ ծ ճ չ ց ჩ ც წ ჭ",
    "d͡ʒ": "ђ џ җ ҷ ձ ջ ძ ჯ",
    "f": "f ƒ φ ф ֆ",
    "v": "v в վ ვ",
    "s": "s ʃ ß σ ς с ш щ ս շ ს შ",
    "z": "z ʒ ζ з ж զ ժ ზ ჟ",
    "h": "h ħ χ х һ ҳ հ խ ჰ ხ",
    "w": "w ў",
    "j": "й ј յ",
    "ʔ": "ʔ",
    "k t͡ʃ s": "c",
    "j d͡ʒ h z": "j",
    "k ʔ": "q",
    "s h k": "x",
    "j i ə": "y",
    "u v w": "ʋ",
    "a e ə": "ә",
    "a j": "я",
    "u j": "ю",
    "i u": "υ",
    "d z": "ð",
    "t s": "þ θ",
}
_SPELLED = {letter: tuple(sounds.split()) for sounds, letters in _LETTERS.items() for letter in letters.split()}
_SPELLED |= {"č": ("t͡ʃ",), "ć": ("t͡ʃ",)}


def sounds_spelled_by(letter: str) -> tuple[str, ...]:
    """Empty if they are not known."""
    return _SPELLED.get(letter[0]) or _SPELLED.get(unicodedata.normalize("NFD", letter)[0], ())


def letter_prior(sounds: Mapping[str, Mapping[str, float]], known: Text) -> dict[str, dict[str, float]]:
    """From each sign's probability of some sounds to its probability of the letters that `known` spells them with."""
    spellings: dict[str, dict[str, float]] = {}
    for letter, count in zip(known.letters, known.letter_counts().tolist(), strict=True):
        for sound in (its := sounds_spelled_by(letter)):
            spellings.setdefault(sound, {})[letter] = count / len(its)
    if not spellings:
        raise InputError("sounds can be matched only with Latin, Greek, Cyrillic, Armenian and Georgian small letters")
    prior: dict[str, dict[str, float]] = {sign: {} for sign in sounds}
    for sign, probabilities in sounds.items():
        for sound, probability in probabilities.items():
            for letter, count in spellings.get(sound, {}).items():
                share = probability * count / sum(spellings[sound].values())
                prior[sign][letter] = min(1, prior[sign].get(letter, 0) + share)
    return prior
