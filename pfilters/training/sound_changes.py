"""Make new languages from known ones, by the changes that languages and spellings commonly undergo.

There are few languages to learn from, and a network soon knows each by heart. Each function draws one change at random.
A changed letter gets a label that `gold_sounds` can read.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random

from pfilters.letters.sounds.inventory import SOUNDS, bare
from pfilters.training.corpora import Spelling
from pfilters.training.gold_sounds import PHONEME, gold_sounds
from pfilters.training.respelling import respelled

Words = Sequence[Spelling]

DIGRAPHS = "ch tʃ, sh ʃ, ng ŋ, ny ɲ, ts ts, tz ts, tx tʃ, dz dz, dj dʒ, zh ʒ, gh ɣ, th tʰ, kh kʰ, ph pʰ, qu k, kw kʷ"

# From, to, and the classes before and after: V for a vowel, C for a consonant, _ for a word edge and . for any.
CHANGES = """
    l r .. | r l .. | b v .. | v b .. | v w .. | w v .. | p f .. | f p .. | f h .. | s h .. | z s .. | g ɣ .. | k ʔ ..
    e i .. | o u .. | e ə .. | b p .. | d t .. | g k .. | ŋ n .. | j dʒ .. | tʃ s .. | h - .. | ʔ - .. | w - .. | k h ..
    p b VV | t d VV | k g VV | s z VV | f v VV | d r VV | b v VV | g - VV | h - VV | n - ._ | s - ._ | r - ._ | t - ._
    b p ._ | d t ._ | g k ._ | z s ._ | m n ._ | n ŋ ._ | k ʔ ._ | s h ._ | l w .C | r - .C | n - .C | s h _V | k tʃ .V
    a ə ._ | e ə ._ | e - ._ | i - ._ | u - ._ | a - ._ | e i ._ | o u ._ | i j .V | u w .V | a - _. | e - _. | i - _.
"""
_CHANGES = [change.split() for change in CHANGES.strip().replace("\n", "|").split("|")]


def _letters(words: Words) -> list[str]:
    """The commoner ones, the commonest first."""
    return [letter for letter, _ in Counter(x for word in dict.fromkeys(words) for x in word).most_common(25)]


def _in_context(words: Words, change: Callable[[str, str, str], str]) -> list[Spelling]:
    """`change` takes a letter between its neighbours, and gives a letter or nothing."""
    known: dict[tuple[str, str, str], str] = {}

    def spell(word: Spelling) -> Iterator[str]:
        for frame in zip(("", *word), word, (*word[1:], ""), strict=False):
            if letter := known[frame] if frame in known else known.setdefault(frame, change(*frame)):
                yield letter

    return respelled(words, spell)


def _class(letter: str) -> str:
    return "_" if not letter else "V" if any(SOUNDS[x].manner == "vowel" for x in gold_sounds(letter)[:1]) else "C"


def shifted(words: Words, rng: Random) -> list[Spelling]:
    """One sound becomes another, or is lost, everywhere or in one kind of place."""
    old, new, context = rng.choice(_CHANGES)
    before, after = tuple(context)
    sounds = gold_sounds(PHONEME + old)
    others = (x for x in _letters(words) if gold_sounds(x) == gold_sounds(PHONEME + new))
    result = "" if new == "-" else next(others, PHONEME + new)

    def change(left: str, letter: str, right: str) -> str:
        fits = gold_sounds(letter) == sounds and before in (".", _class(left)) and after in (".", _class(right))
        return result if fits else letter

    return _in_context(words, change)


def split(words: Words, rng: Random) -> list[Spelling]:
    """Some letters get a second form beside certain neighbours, as allophones and stressed vowels do."""
    letters = _letters(words)
    manner = rng.choice(["vowel", "vowel", "stop", None])
    chosen = {x for x in letters if any(SOUNDS[sound].manner == manner for sound in gold_sounds(x))}
    chosen, side = chosen or {rng.choice(letters)}, rng.randrange(3)
    triggers = {letter for letter in ["", *letters] if rng.random() < 0.3}

    def change(left: str, letter: str, right: str) -> str:
        is_changed = (left in triggers, right in triggers, rng.random() < 0.25)[side]
        return letter + "ː" * (letter in chosen and is_changed)

    return _in_context(words, change)


def thinned(words: Words, rng: Random) -> list[Spelling]:
    """Some letters get rarer, as words that have them go out of use."""
    letters = _letters(words)
    losses = {letter: rng.uniform(0.3, 1) for letter in rng.sample(letters[2:], len(letters) // 8)}
    return respelled(
        words, lambda word: () if any(rng.random() < losses.get(x, 0) for x in dict.fromkeys(word)) else word
    )


def inflected(words: Words, rng: Random) -> list[Spelling]:
    """The end or start of one word spreads to many, as the ending of the infinitive does in a dictionary."""
    model, share, size = rng.choice(words), rng.uniform(0.05, 0.3), rng.randint(2, 3)
    is_suffix = rng.random() < 0.7

    def spell(word: Spelling) -> Spelling:
        if len(word) < 4 or len(model) <= size or rng.random() > share:
            return word
        if is_suffix:
            return (word if _class(word[-1]) == _class(model[-size - 1]) else word[:-1]) + model[-size:]
        return model[:size] + (word if _class(word[0]) == _class(model[size]) else word[1:])

    return respelled(words, spell)


def without_digraphs(words: Words, rng: Random) -> list[Spelling]:
    """One sign for each sound, as in a script that was made for its language."""
    pairs = (pair.split() for pair in DIGRAPHS.split(","))
    joined = {tuple(letters): PHONEME + sound for letters, sound in pairs if rng.random() < 0.85}
    joins_doubles = rng.random() < 0.5

    def spell(word: Spelling) -> list[str]:
        letters = [word[0]]
        for letter in word[1:]:
            double = letter + "ː" if joins_doubles and letter == letters[-1] else None
            if one := joined.get((letters[-1], letter), double):
                letters[-1] = one
            else:
                letters.append(letter)
        return letters

    return respelled(words, spell)


def without_accents(words: Words, rng: Random) -> list[Spelling]:
    def plain(left: str, letter: str, right: str) -> str:
        base = PHONEME + bare(letter) if letter[0] == PHONEME else unicodedata.normalize("NFD", letter)[0]
        return base if gold_sounds(base) == gold_sounds(letter) else letter

    return _in_context(words, plain)


def changed(words: Words, rng: Random) -> Words:
    shares = {without_digraphs: 0.4, without_accents: 0.35, thinned: 0.4, inflected: 0.3, split: 0.2}
    changes = [change for change, share in shares.items() if rng.random() < share]
    for change in changes + [shifted] * rng.choice([0, 0, 2, 4, 6]):
        words = change(words, rng) or words
    return words
