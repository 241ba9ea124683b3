"""Respell a language with known vowels in other kinds of script.

Few real abjads and syllabaries have public texts, so these stand in for them in training. Each function
draws the conventions of one script at random, and returns the words as that script would write them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random

from pfilters.training.corpora import Spelling
from pfilters.training.gold_classes import gold_class

_gold_class = cache(gold_class)


def _is_vowel(letter: str) -> bool:
    return _gold_class(letter) == "vowel"


def respelled(words: Sequence[Spelling], spell: Callable[[Spelling], Iterable[str]]) -> list[Spelling]:
    spellings = {word: tuple(spell(word)) for word in dict.fromkeys(words)}
    return [spellings[word] for word in words if spellings[word]]


def _inventory(words: Sequence[Spelling]) -> tuple[list[str], list[str]]:
    """The vowels and the other letters, commonest first."""
    letters = [letter for letter, _ in Counter(letter for word in words for letter in word).most_common()]
    return [x for x in letters if _is_vowel(x)], [x for x in letters if not _is_vowel(x)]


def _merged(letters: Sequence[str], most: int, rng: Random) -> dict[str, str]:
    """The commonest letters keep signs of their own, and the others borrow one of those."""
    return {letter: letter if rank < most else rng.choice(letters[:most]) for rank, letter in enumerate(letters)}


def toned(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """An alphabet with a letter for each vowel in each tone, as in Vietnamese."""
    weights = [rng.random() for _ in range(rng.randint(2, 6))]
    tones = "\u0300\u0301\u0302\u0303\u0304\u0309"[: len(weights)]
    return respelled(words, lambda word: (x + rng.choices(tones, weights)[0] if _is_vowel(x) else x for x in word))


def consonantal(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """An abjad with no sign of a vowel, as in Phoenician."""
    return respelled(words, lambda word: (letter for letter in word if not _is_vowel(letter)))


def with_matres(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """An abjad in which a few consonants also stand for some vowels, as in Hebrew, Arabic and Persian.

    These matres lectionis are spelled a, i and u, and so count as its vowels.
    """
    vowels, consonants = _inventory(words)
    mater = {vowel: "aiu"[rank % 3] for rank, vowel in enumerate(vowels)}
    glides = dict(zip(rng.sample(consonants[3:], min(2, len(consonants[3:]))), "iu", strict=False))
    medial, final, initial = rng.uniform(0.15, 0.5), rng.uniform(0.2, 0.9), rng.choice(["a", "a", None])
    # Real abjads are rich in consonants, and may have final forms and several letters for one sound.
    twin_share = {letter: rng.uniform(0, 0.5) for letter in rng.sample(consonants, rng.randint(0, len(consonants)))}
    has_final_form = {letter for letter in consonants if rng.random() < 0.1}

    def spell(word: Spelling) -> Iterator[str]:
        for place, letter in enumerate(word, 1):
            if letter in glides:
                yield glides[letter]
            elif letter in has_final_form and place == len(word):
                yield letter + "|"
            elif letter not in mater:
                yield letter + "2" * (rng.random() < twin_share.get(letter, 0))
            elif place == 1 and initial:
                yield initial
            elif rng.random() < (final if place == len(word) else medial):
                yield mater[letter]

    return respelled(words, spell)


def _syllables(word: Spelling) -> Iterator[tuple[list[str], str]]:
    """Pairs of the consonants before a vowel and the vowel. Final consonants come with an empty vowel."""
    onset: list[str] = []
    for letter in word:
        if _is_vowel(letter):
            yield onset, letter
            onset = []
        else:
            onset.append(letter)
    if onset:
        yield onset, ""


def open_syllables(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """A sign for each consonant with its vowel, as in kana, Linear B, Cherokee, Ethiopic and Devanagari."""
    vowels, consonants = _inventory(words)
    sound = _merged(vowels, rng.randint(4, 8), rng) | _merged(consonants, rng.randint(12, 30), rng) | {"": ""}
    bare = rng.choice(["dropped", "own sign", "own sign", "echo vowel", "conjunct"])

    def spell(word: Spelling) -> Iterator[str]:
        for onset, vowel in _syllables(word):
            sounds = [sound[letter] for letter in onset]
            cut = 0 if bare == "conjunct" else len(sounds) - bool(vowel and sounds)
            if bare != "dropped":
                yield from (x + (sound[vowel] if bare == "echo vowel" else "") + "." for x in sounds[:cut])
            if last := "".join(sounds[cut:]) + sound[vowel]:
                yield last + "."

    return respelled(words, spell)


def whole_syllables(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """A sign for each syllable or pair of them, as in Yi, Hangul blocks and Chinese."""
    longest = rng.randint(1, 2)

    def spell(word: Spelling) -> Iterator[str]:
        syllables = ["".join(onset) + vowel for onset, vowel in _syllables(word)]
        while syllables:
            size = rng.randint(1, longest)
            yield "".join(syllables[:size]) + "."
            del syllables[:size]

    return respelled(words, spell)


def shuffled(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """The same signs and word lengths, in no order."""
    letters = [letter for word in words for letter in word]
    rng.shuffle(letters)
    return _cut_like(words, letters)


def polyalphabetic(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """A Vigenère cipher, whose signs have no one value."""
    letters = [letter for word in words for letter in word]
    alphabet = sorted(set(letters))
    number = {letter: n for n, letter in enumerate(alphabet)}
    key = [rng.randrange(len(alphabet)) for _ in range(rng.randint(5, 20))]
    return _cut_like(words, [alphabet[number[x] - key[n % len(key)]] for n, x in enumerate(letters)])


def _cut_like(words: Sequence[Spelling], letters: Sequence[str]) -> list[Spelling]:
    stream = iter(letters)
    return [tuple(islice(stream, len(word))) for word in words]


def unspaced(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """Without word spaces: in groups of five, in lines or phrases, or in one run."""
    letters = tuple(letter for word in words for letter in word)
    width = rng.choice([5, rng.randint(10, 30), rng.randint(30, 100), len(letters), len(letters)]) or 1
    return [letters[start : start + width] for start in range(0, len(letters), width)]


def with_variants(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """As transliterated by someone who cannot read it, and so keeps every odd form of a sign apart."""
    share = rng.choice([0.003, 0.01, 0.03, 0.1])
    return respelled(
        words, lambda word: (f"{x}#{int(rng.paretovariate(0.7))}" if rng.random() < share else x for x in word)
    )


def mirrored(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """Read in the wrong direction."""
    return [word[::-1] for word in reversed(words)]


def as_inscriptions(words: Sequence[Spelling], rng: Random) -> list[Spelling]:
    """Short and broken words, many of them misread or foreign, as on tablets and seals."""
    longest, broken, foreign = rng.randint(3, 5), rng.uniform(0, 0.5), rng.uniform(0, 0.4)
    noise = dict(zip(words, shuffled(words, rng), strict=True))

    def spell(word: Spelling) -> Spelling:
        word = noise[word] if rng.random() < foreign else word
        start = rng.randrange(len(word)) if rng.random() < broken else 0
        return word[start : start + longest]

    return [word for word in respelled(words, spell) if len(word) > 1] or list(words)


def rare_words(common: Sequence[Spelling], foreign: Sequence[Spelling], number: int, rng: Random) -> list[Spelling]:
    """Those that a list of the common ones lacks: compounds, foreign names, misprints and abbreviations."""
    letters, odd_share = [letter for word in common for letter in word], rng.uniform(0.05, 0.6)

    def misprint(word: Spelling) -> Spelling:
        place = rng.randrange(len(word))
        return (*word[:place], *rng.choices(letters, k=rng.randint(0, 1)), *word[place + 1 :]) or word

    def rare_word() -> Spelling:
        first, second = rng.choices(common, k=2)
        if rng.random() > odd_share:
            return first + second[rng.choice([0, rng.randrange(len(second))]) :]
        return rng.choice([*rng.choices(foreign, k=2), misprint(first), tuple(rng.choices(letters, k=3))])

    return [rare_word() for _ in range(number)]
