"""Invented syllabaries with known grids, for languages that are written in letters.

A syllabary must do something about consonants that have no vowel, and seldom marks every contrast. Each invented one
draws its conventions at random from those that real ones use.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from random import Random

from pfilters.syllables.grid import NOTHING
from pfilters.training.corpora import Spelling

VOWELS = "aeiouəɛɔɨüöæAEIOU"  # capitals are long
_V, _C = f"[{VOWELS}]", f"[^{VOWELS} ]"

# Model-labelled broad values of Cyrillic and phonetic letters.
_BROAD = """
    a аɑɐ | e еэєѣ | i иіїɪɩ | o о | u уʊұ | ə ǝɜʌɤɘъ | ɛ ẹ | ɔ ɒọ | ɨ ыıɯʉ | ü үʏ | ö øœөɵ | æ әä | ja я | ju ю
    b бɓβ | v вʋ | g гɡґɣғ | d дɗɖð | ʒ жʑʐ | z з | j й | k к | l лɫɭʎљ | m м | n нɳ | p п | r рɾɹʁʀɽɻ | s с | t тʈ
    f фɸ | x хχ | c ц | č ч | ʃ шщɕʂš | ɲ њñ | ŋ ң | q қ | h һɦħ | w ў | ʔ ʕ | A āá | E ēé | I īí | O ōó | U ūú
"""
_VALUES = {x: sound for sound, letters in re.findall(r"(\w+) (\w+)", _BROAD) for x in letters}
_DIGRAPHS = {"ch": "č", "sh": "ʃ", "ng": "ŋ", "ny": "ɲ", "ts": "ц", "tz": "ц", "th": "θ", "kh": "x", "ph": "f"}
_DIGRAPHS |= {"gh": "ɣ", "zh": "ʒ", "dz": "џ", "tl": "ł", "gb": "ɓ", "kp": "ƥ", "kw": "ƙ", "mb": "ɱ", "nd": "ɳ"}
_NEAREST = dict(zip("AEIOUɛɔəɨüöæeo", "aeioueoeiuoaiu", strict=True))
_NEAR_CONSONANTS = ["bp", "gk", "dt", "zs", "lr", "fp", "vw", "ʃs", "xk", "ŋn", "ɲn", "ʒʃ", "qk", "ck"]


@cache
def _sound(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return _VALUES.get(letter) or _VALUES.get(base) or (letter if letter in "üöč" else base * (base not in "ьʰʲʷ"))


def transcribed(word: Spelling) -> str:
    """Roughly a character for each sound."""
    sounds = "".join(map(_sound, word))
    return re.sub("y", "i", re.sub(f"y(?={_V})", "j", sounds)) if "y" in sounds else sounds


def invent_syllabary(words: Iterable[str], rng: Random) -> list[str]:
    """The signs of the transcribed words, with a space after each word.

    A sign is its consonant, its vowel and, if that cell has two signs, a mark.
    """
    text = _without_clusters(_with_fewer_sounds(_with_single_sounds(f" {' '.join(words)} ", rng), rng), rng)
    text = re.sub(f"(?<={_C})(?!{_V})", NOTHING, re.sub(f"(?<!{_C})(?={_V})", NOTHING, text.strip()))
    signs = re.findall(r"\S\S| ", re.sub(" +", " ", text) + " ")
    return _with_irregular_cells(signs, rng)


def _commonest(pattern: str, text: str) -> list[str]:
    return [found for found, _ in Counter(re.findall(pattern, text[:20_000])).most_common()]


def _replaced(text: str, changes: Mapping[str, str]) -> str:
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def _with_single_sounds(text: str, rng: Random) -> str:
    """Digraphs, doubled letters, long vowels and vowels side by side."""
    text = _replaced(text, {pair: sound for pair, sound in _DIGRAPHS.items() if rng.random() < 0.7})
    text = _replaced(text, {"que": "ke", "qui": "ki"})
    if rng.random() < 0.9:
        text = re.sub(f"({_C})\\1", r"\1", text)
    if rng.random() < 0.2:
        text = _replaced(text, {vowel * 2: vowel.upper() for vowel in "aeiou"})
    else:
        text = _replaced(text, {vowel.upper(): vowel for vowel in "aeiou"})
        if rng.random() < 0.8:
            text = _replaced(text, {vowel * 2: vowel for vowel in VOWELS})
    if rng.random() < 0.25:
        text = text.replace(rng.choice("hʔ"), "")
    if rng.random() < 0.3:  # a diphthong is written as its first vowel
        text = re.sub(f"(?<=[aeo])i(?={_V})", "j", text)
        text = re.sub("(?<=[aeo])[ij](?!" + _V + ")", "", text)
    if rng.random() < 0.45:  # a glide parts two vowels
        text = re.sub(f"(?<=u)(?={_V})", "w", re.sub(f"(?<=i)(?={_V})", "j", text))
    if rng.random() < 0.1:
        text = re.sub(f"(?<={_V})(?={_V})", rng.choice("ʔjw"), text)
    if rng.random() < 0.2:  # kw or kj has a row of its own
        rounded = _commonest(f"{_C}{rng.choice('wwj')}(?={_V})", text)[:6]
        text = _replaced(text, {cluster: chr(0xE000 + number) for number, cluster in enumerate(rounded)})
    return text


def _with_fewer_sounds(text: str, rng: Random) -> str:
    """Like sounds may share signs, and so do the rarest."""
    merging = rng.choice([0, 0, 0.3, 0.7])
    text = _replaced(text, {pair[0]: pair[1] for pair in _NEAR_CONSONANTS if rng.random() < merging})
    vowels, consonants = _commonest(_V, text) or ["a"], _commonest(_C, text) or ["t"]
    vowels, consonants = vowels[: rng.choice([3, 4, 5, 5, 5, 5, 6, 6, 7, 8])], consonants[: rng.randint(9, 30)]
    changes = {}
    for sound in sorted(set(text) - {" ", *vowels, *consonants}):
        kept = vowels if sound in VOWELS else consonants
        changes[sound] = _NEAREST[sound] if _NEAREST.get(sound) in kept else rng.choice(kept)
    return _replaced(text, changes)


def _without_clusters(text: str, rng: Random) -> str:
    """A consonant without a vowel is left out, borrows a vowel, or has a sign of its own."""
    vowels, bare = _commonest(_V, text) or ["a"], _commonest(f"{_C}(?!{_V})", text)
    own_signs = "".join(bare[: rng.choice([0, 0, 0, 1, 2])])
    lone = f"[^{VOWELS} {re.escape(own_signs)}]"
    dummy = rng.choice(vowels)
    convention = rng.choice(["own sign"] * 3 + ["dummy vowel"] * 3 + ["echo vowel"] * 4 + ["left out"])
    if convention == "own sign":
        return text.replace(dummy, "") if rng.random() < 0.1 else text
    if convention == "left out":
        return re.sub(f"{lone}(?!{_V})", "", text)
    if rng.random() < (0.7 if convention == "echo vowel" else 0.2):
        text = re.sub(f"{lone}+(?= )", "", text)
        text = re.sub(f"(?=[lmnŋrsh]){lone}(?={_C})", "", text)
    if convention == "echo vowel":
        if rng.random() < 0.4:
            text = re.sub(f"({_V})((?=[lmnŋrs]){lone})(?={_C})", r"\1\2\1", text)
        text = re.sub(f"({lone})(?={_C}+({_V}))", r"\1\2", text)
    return re.sub(f"(?<={lone})(?!{_V})", dummy, text)


def _with_irregular_cells(signs: list[str], rng: Random) -> list[str]:
    """Some cells get a second sign, and some signs are misread."""
    written = [place for place, sign in enumerate(signs) if sign != " "]
    inventory = sorted(set(signs) - {" "})
    doubled = {sign: rng.uniform(0.05, 0.4) for sign in inventory if rng.random() < 0.03}
    signs = [sign + "2" if sign in doubled and rng.random() < doubled[sign] else sign for sign in signs]
    for place in rng.sample(written, int(len(written) * rng.choice([0, 0, 0.005, 0.02]))):
        signs[place] = rng.choice(inventory)
    return signs
