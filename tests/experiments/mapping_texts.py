"""Texts for mapping.py: plain ones, ciphers, and texts that have no key.

The methods see opaque signs, so a plain text serves as its own cipher, and each letter should map to itself.
"""

import random
import string
from collections import Counter
from functools import cache

import regex

import pfilters.api as pf
from pfilters.training import corpora

CODED_WORDS = "the", "and", "of", "to", "that"


@cache
def english(*names):
    """The books, in the letters a to z."""
    books = " ".join(map(corpora.plain_text, names)).lower()
    return " ".join(regex.findall("[a-z]+", regex.sub("['’]", "", books)))


@cache
def novels():
    return pf.KnownLanguage(pf.text_of([english("pride", "moby-dick", "expectations", "holmes")]))


def other_novels():
    return english("alice", "time-machine")


@cache
def running(name):
    if name == "Voynich":
        rows = corpora.normalized(corpora.plain_text("ZL3b-n"), format="ivtff").rows()
        return " ".join(regex.sub(r"\{[^}]*\}", "", " ".join(rows)).split()[:10_000])
    if name == "self-citation":
        return " ".join(regex.findall("[a-z]+", regex.sub("(?m)^#.*", "", corpora.plain_text(name))))
    return " ".join(map("".join, corpora.words(name)))


@cache
def known(name):
    return pf.KnownLanguage(pf.text_of([running(name)]))


@cache
def verses(name):
    kept = {verse: text for verse, text in corpora.verses(name).items() if any(map(str.isalpha, text))}
    return dict(zip(kept, corpora.normalized("\n".join(kept.values())).rows(), strict=True))


def chapters(name, parity):
    """A Bible's even or odd chapters, a verse to a row."""
    return [text for verse, text in verses(name).items() if int(verse.split(".")[2]) % 2 == parity]


def ugaritic(side):
    """The Ugaritic words (0) or the Hebrew ones (1), in random order."""
    words = sorted({word for row in corpora.cognates("ugaritic") for word in row[side]})
    return pf.normalize("\n".join(random.Random(side).sample(words, len(words))), verbatim=True)


def passage(text, letters, rng):
    start = text.index(" ", rng.randrange(len(text) - 2 * letters)) + 1
    return regex.match(rf"(?: ?[^ ]\p{{M}}*){{{letters}}}", text[start : start + 3 * letters])[0]


def homophonic_batch(low, high):
    """Signs and plaintext of the odd-numbered ciphers in AZdecrypt's batch that have so many signs for each letter."""
    for entry in corpora.plain_text("azdecrypt").split("output_sub_directory=")[1:]:
        cipher, plain = entry.split("solution_plaintext=")
        name, *signs = cipher.split()
        if len(signs) >= 150 and int(regex.search(r"\d+", name)[0]) % 2 and low <= len(set(signs)) / len(signs) < high:
            yield signs, regex.findall("[a-z]", plain.lower())[: len(signs)]


def with_odd_signs(plain, kind, rng):
    """Signs, and what each stands for. A value has a sign for every 30 times that it occurs."""
    values = []
    for word in plain.split():
        values += [word] if kind == "codes" and word in CODED_WORDS else [*word, *"_" * (kind == "spaces")]
    values = [x for value in values for x in [value, *["NULL"] * (kind == "nulls" and rng.random() < 0.1)]]
    counts = Counter(values)
    return [f"{value}{rng.randint(0, counts[value] // 30)}" for value in values], values


def periodic(plain, rng):
    shifts = rng.sample(range(26), rng.randint(2, 7))
    letters = (string.ascii_lowercase[(ord(x) + shifts[n % len(shifts)]) % 26] for n, x in enumerate(plain))
    return "".join(x if x == " " else letter for x, letter in zip(plain, letters, strict=True))


def transposed(plain, rng):
    columns = rng.randint(4, 9)
    return "".join(plain.replace(" ", "")[column::columns] for column in rng.sample(range(columns), columns))


def anagrammed(plain, rng):
    return " ".join("".join(rng.sample(word, len(word))) for word in plain.split())


def backwards(plain, rng):
    return plain[::-1]


def formulaic(plain, rng):
    """A few meaningless words, again and again."""
    return " ".join(rng.choices(periodic(plain, rng).split()[:10], k=len(plain) // 4))


SPOILERS = {
    "periodic ciphers": periodic,
    "transpositions": transposed,
    "anagrammed words": anagrammed,
    "English backwards": backwards,
    "repeated nonsense": formulaic,
}
