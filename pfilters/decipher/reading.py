"""A cipher beside its plaintext, word by word, for a person to check."""

from typing import NamedTuple

import numpy as np

from pfilters.core.alphabet import SPACE
from pfilters.core.arrays import starts_of
from pfilters.core.notation import GAP_MARK
from pfilters.core.text import Text
from pfilters.decipher.key import WORD_SPACE, spelled_lengths, spelled_out
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import LetterMap
from pfilters.decipher.plaintext import ORDER
from pfilters.stats.sampling import running_codes


class Glossed(NamedTuple):
    sign: str
    plain: tuple[str, ...] | None  # letters; None if the sign is open, or a gap
    confidence: float


def reading(text: Text, known: KnownLanguage, result: LetterMap, most: int) -> list[list[Glossed]]:
    """The words among the first signs of the text. If nothing marks them, the known language's word model does."""
    stream, values = running_codes(text, result.spaces)[:most], result.key.letters
    starts_word = np.zeros(len(stream) + 1, bool)
    if not result.spaces and (WORD_SPACE,) not in values.values() and known.has_words:
        numbered = result.key.numbered(text.letters, known.text.letters)
        spellings = [numbered.get(sign) for sign in range(len(text.letters))]
        model = known.letter_model(ORDER, spaced=False)
        symbols = model.spell(np.arange(model.other, dtype=np.int32), spelled_out(stream, spellings))
        lengths = spelled_lengths(stream, spellings)
        starts_word[:-1] = np.isin(starts_of(lengths), known.word_model.divide(symbols, model.score(symbols))) & (
            lengths > 0
        )
    words: list[list[Glossed]] = []
    for place, code in enumerate(stream.tolist()):
        if starts_word[place] or not words:
            words.append([])
        if code >= 0:
            words[-1].append(
                Glossed(text.letters[code], values.get(text.letters[code]), float(result.confidence[code]))
            )
        elif code != SPACE:
            words[-1].append(Glossed(GAP_MARK, None, 1.0))
        starts_word[place + 1] |= code == SPACE or words[-1][-1].plain == (WORD_SPACE,)
    return [word for word in words if word]
