"""Invented languages and respellings, for training `morphemes` on more kinds of text than the corpora hold.

A text is a list of rows, a row a list of words, a word a tuple of morphs, and a morph a tuple of letters.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from random import Random
from typing import Any, TypeVar

from pfilters.training.corpora import Spelling

T = TypeVar("T")
Word = tuple[Spelling, ...]  # its morphs
Rows = list[list[Word]]


def zipf(items: Sequence[T], rng: Random, offset: float, exponent: float = 1.1) -> Callable[[], T]:
    """A function that draws the earlier items more often."""
    totals = list(accumulate((rank + offset) ** -exponent for rank in range(len(items))))
    return lambda: rng.choices(items, cum_weights=totals)[0]


def chinese_restaurant(draw: Callable[[Any], T], rng: Random, novelty: float) -> Callable[[Any], T]:
    """A function that tends to give again what it gave in the same context, and otherwise calls `draw`."""
    given: dict[Any, list[T]] = defaultdict(list)

    def repeat_or_draw(context: Any) -> T:
        earlier = given[context]
        repeats = rng.random() * (len(earlier) + novelty + len(earlier) ** 0.75) < len(earlier)
        earlier.append(rng.choice(earlier) if repeats else draw(context))
        return earlier[-1]

    return repeat_or_draw


def sentences(draw_word: Callable[[], Word], size: int, rng: Random, novelties: list[int], row_words: int) -> Rows:
    """Rows of about `size` letters in all, with set phrases, and with words that tend to end a row."""
    after_one = chinese_restaurant(lambda _: draw_word(), rng, rng.choice(novelties))
    after_two = chinese_restaurant(lambda context: after_one(context[-1:]), rng, rng.choice(novelties))
    # Where the word order is strict, most words never end a long row, and those that do may share their endings.
    is_strict = row_words > 4 and rng.random() < 0.6
    endings, told_by = ([0, 0, 0.1, 3.9], rng.choice([1, 2, 99])) if is_strict else ([0.1, 0.4, 1.2, 2.3], 99)
    finality: dict[Spelling, float] = defaultdict(lambda: rng.choice(endings) / row_words)
    rows: Rows = [[]]
    while size > 0:
        word = after_two(tuple(rows[-1][-2:]))
        rows[-1].append(word)
        size -= sum(map(len, word))
        if size > 0 and rng.random() < finality[word[-1][-told_by:]] + 0.002:
            rows.append([])
    return rows


def isolating(model: list[Spelling], size: int, rng: Random) -> Rows:
    """A language of few and short words without affixes, which sound like the `model` words."""
    longest = rng.choice([3, 4, 5, 6, 20])
    blends = [rng.choice(model)[:3] + rng.choice(model)[-2:] for _ in range(1500)]
    words = list(dict.fromkeys((clip(word, longest),) for word in model + blends))[: rng.choice([600, 1500, 3000])]
    draw = zipf(words, rng, rng.choice([2, 4, 8]), rng.uniform(1.1, 1.4))
    return sentences(draw, size, rng, [3, 10, 30], rng.choice([3, 3, 4, 6, 12]))


def shuffled_phrases(counts: Counter[Spelling], size: int, rng: Random) -> Rows:
    """Real words, as often as they really occur, in invented phrases."""
    words, totals = list(counts), list(accumulate(counts.values()))
    return sentences(
        lambda: (rng.choices(words, cum_weights=totals)[0],), size, rng, [3, 10, 30], rng.choice([3, 4, 8, 12, 16, 20])
    )


def inflecting(model: list[Spelling], size: int, rng: Random, least_derivation: float = 0) -> Rows:
    """A language with derivation, slots for inflection and function words, its morphs cut from the `model` words."""
    scale, richness = rng.uniform(0.7, 1.4), rng.uniform(0.1, 1.2)
    derivation, prefixing = max(least_derivation, rng.choice([0, 0.1, 0.3, 0.6])), rng.choice([0, 0.2, 0.5, 1])

    def morphs(number: int, mean_length: float, final: bool = False, offset: int = 2) -> Callable[[], Spelling]:
        pieces = []
        for word in rng.choices(model, k=number):
            length = 1 + sum(rng.random() < (mean_length * scale - 1) / 8 for _ in range(8))
            skipped = rng.randint(0, max(len(word) - length, 0)) if rng.random() < 0.3 else 0
            pieces.append(word[: len(word) - skipped][-length:] if final else word[skipped:][:length])
        return zipf(pieces, rng, offset)

    root = morphs(rng.choice([1000, 3000, 8000]), rng.uniform(3.5, 5.5), offset=rng.choice([15, 40, 100]))
    prefix, suffix = morphs(20, 2), morphs(40, 2, final=True)

    def stem() -> Word:
        parts = [root() for _ in range(1 + (rng.random() < 0.05))]
        while rng.random() < derivation * 0.6:
            parts.insert(0, prefix())
        while rng.random() < derivation:
            parts.append(suffix())
        return tuple(parts)

    def slots(number: int, use: float, final: bool) -> Callable[[], Word]:
        filled = [(rng.random() * use, morphs(rng.choice([2, 4, 8, 15]), 2, final)) for _ in range(number)]
        return lambda: tuple(draw() for share, draw in filled if rng.random() < share)

    def word_class() -> Callable[[], Word]:
        stems = [stem() for _ in range(rng.choice([300, 1000, 3000, 6000]))]
        draw_stem = zipf(stems, rng, rng.choice([2, 5, 15]), rng.uniform(0.9, 1.3))
        prefixes, suffixes = (
            slots(rng.randint(0, 3), richness * prefixing, False),
            slots(rng.randint(1, 4), richness, True),
        )
        inflect = chinese_restaurant(lambda stem: prefixes() + stem + suffixes(), rng, rng.choice([1, 3, 10]))
        return lambda: inflect(draw_stem())

    classes = [word_class() for _ in range(3)]
    short = [word for word in model if len(word) <= 4 * scale][: rng.choice([20, 60])]
    particles = morphs(20, 2.5)
    function_word = zipf([(word,) for word in short + [particles() for _ in range(20)]], rng, 2)
    function_share = rng.uniform(0.1, 0.55)

    def word() -> Word:
        return function_word() if rng.random() < function_share else rng.choice(classes)()

    return sentences(word, size, rng, [5, 20, 100], rng.choice([4, 8, 12, 20]))


def regular(model: list[Spelling], size: int, rng: Random, affixed: bool = False) -> Rows:
    """A small code, as of formulas or of an exercise: few stems, and if `affixed` one paradigm for them all."""
    letters = list(dict.fromkeys(letter for word in model[:100] for letter in word))
    vowels, consonants = letters[:4], letters[4 : rng.randint(10, 20)]
    style = rng.choice(["words", "words", "syllables", "letters"])

    def morph(length: int) -> Spelling:
        if style == "words":
            return rng.choice(model)[:length]
        kinds = [consonants, vowels] if style == "syllables" else [letters, letters]
        start = rng.random() < 0.2
        return tuple(rng.choice(kinds[(start + n) % 2]) for n in range(length))

    def some(number: int, shortest: int, longest: int) -> list[Word]:
        return [(morph(rng.randint(shortest, longest)),) for _ in range(number)]

    shortest = rng.randint(3 if affixed else 1, 4)
    slots = [some(rng.choice([10, 20, 40, 80, 200]), shortest, shortest + rng.randint(1, 5))]
    for _ in range(rng.randint(1, 3) * affixed):
        affixes = some(rng.randint(2, 6), rng.randint(1, 2), 3)
        affixes += [()] * rng.randint(0, 2)
        slots.insert(0 if rng.random() < 0.25 else len(slots), affixes)
    draws = [zipf(slot, rng, rng.choice([1, 5, 1000])) for slot in slots]
    return sentences(lambda: sum((draw() for draw in draws), ()), size, rng, [100, 10**6], rng.choice([4, 8, 20]))


def paradigms(model: list[Spelling], size: int, rng: Random) -> Rows:
    return regular(model, size, rng, affixed=True)


def clip(morph: Spelling, longest: int) -> Spelling:
    return morph if len(morph) <= longest else morph[: longest - 1] + morph[-1:] * (len(morph) % 2)


def respelled(rows: Rows, respell: Callable[[Spelling], Spelling]) -> Rows:
    cached = cache(respell)
    return [[tuple(map(cached, word)) for word in row] for row in rows]


def commonest_morphs(rows: Rows, number: int | None = None) -> list[Spelling]:
    return [morph for morph, _ in Counter(m for row in rows for word in row for m in word).most_common(number)]


def clipped(rows: Rows, rng: Random) -> Rows:
    longest = rng.choice([4, 5, 6])
    return respelled(rows, lambda morph: clip(morph, longest))


def syllabic(rows: Rows, rng: Random) -> Rows:
    """One sign for each of the commonest pairs of letters."""
    pairs = Counter(pair for row in rows for word in row for morph in word for pair in pairwise(morph))
    signs = {pair for pair, _ in pairs.most_common(rng.choice([30, 100, 200]))}

    def respell(morph: Spelling) -> Spelling:
        spelled = []
        while morph:
            taken = 2 if morph[:2] in signs else 1
            spelled.append("".join(morph[:taken]))
            morph = morph[taken:]
        return tuple(spelled)

    return respelled(rows, respell)


def logographic(rows: Rows, rng: Random) -> Rows:
    """Signs for the beginnings of most rarer morphs, and the rest in letters or syllables."""
    spelled_out = set(commonest_morphs(rows, 20))

    def number(letters: Sequence[str]) -> int:
        return zlib.crc32("".join(letters).encode())

    def respell(morph: Spelling) -> Spelling:
        if morph in spelled_out or len(morph) < 4 or number(morph[:3]) % 5 == 0:
            return morph
        starts = [0, 3] if len(morph) > 5 else [0]
        return (*(f"#{(number(morph[n : n + 3]) % 1000) ** 2 // 700}" for n in starts), *morph[starts[-1] + 3 :])

    rows = respelled(rows, respell)
    return syllabic(rows, rng) if rng.random() < 0.6 else rows


def mirrored(rows: Rows) -> Rows:
    return [[tuple(morph[::-1] for morph in word[::-1]) for word in row[::-1]] for row in rows]


def divided(rows: Rows, share: float, rng: Random) -> Rows:
    """Rows that also end after this share of the words."""
    parts = []
    for row in rows:
        ends = [n for n in range(1, len(row)) if rng.random() < share]
        parts += [row[start:end] for start, end in pairwise([0, *ends, len(row)])]
    return parts


def listed(rows: Rows, rng: Random) -> Rows:
    """A word a row: all the running words, only the commoner ones, or each word once."""
    counts = Counter(word for row in rows for word in row)
    common = Counter(dict(counts.most_common(max(len(counts) // 3, 300))))
    choices: list[Iterable[Word]] = [counts.elements(), counts.elements(), common.elements(), counts]
    return [[word] for word in rng.choice(choices)]


def rewrapped(rows: Rows, width: int) -> Rows:
    """Rows of a fixed number of letters, as on a stone, which end anywhere in a word."""
    wrapped: Rows = [[]]
    room = width
    for word in (word for row in rows for word in row):
        wrapped[-1].append(())
        for morph in word:
            while morph:
                if not room:
                    wrapped.append([()])
                    room = width
                piece, morph = morph[:room], morph[room:]
                wrapped[-1][-1] += (piece,)
                room -= len(piece)
    return [[word for word in row if word] for row in wrapped]


def plain_speech(rows: Rows, rng: Random) -> Rows:
    """Short phrases, nearly all of common words."""
    common = set(commonest_morphs(rows, rng.choice([300, 1000])))
    phrases = divided(rows, rng.choice([0.15, 0.25, 0.3]), rng)
    return [row for row in phrases if all(word[0] in common for word in row) or rng.random() < 0.03]
