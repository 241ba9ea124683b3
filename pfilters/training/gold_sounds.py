"""The broad sounds that count as right for a known letter or an IPA symbol. Where there are several, any will do."""

from collections.abc import Iterable
from functools import cache

from pfilters.letters.sounds.inventory import bare, broad_sound
from pfilters.letters.sounds.spellings import sounds_spelled_by
from pfilters.training.corpora import Spelling

PHONEME = "/"  # stands before a label that is IPA

_BETWEEN = {"y": "i u", "ʏ": "i u", "ø": "e o", "œ": "e o", "c": "k t͡ʃ", "ɟ": "g d͡ʒ", "ʁ": "r g", "ð": "d z"}


@cache
def gold_sounds(label: str) -> tuple[str, ...]:
    """Empty if they are not known."""
    if label.startswith(PHONEME):
        sound = broad_sound(label[1:])
        return (sound,) if sound else tuple(_BETWEEN.get(bare(label), "").split())
    return sounds_spelled_by(label)


def as_phonemes(words: Iterable[Spelling]) -> list[Spelling]:
    return [tuple(PHONEME + symbol for symbol in word) for word in words]
