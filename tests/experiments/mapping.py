"""Texts, baselines and scores for mapping.mk: python -m tests.experiments.mapping WHAT ARGUMENTS.

The methods see opaque signs, so a plain text serves as its own cipher, and each letter should map to itself.
"""

import csv
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import regex

from pfilters.training import corpora, sources

PASSAGES = 100
# Model-derived, by a majority vote over the cognates. Every other letter maps to itself.
UGARITIC_TO_HEBREW = dict(zip("iuxv@*Z&", "aaH$<zSs", strict=True))


def english(*names):
    """NAME...: the books, in the letters a to z"""
    for name in names:
        yield " ".join(regex.findall("[a-z]+", regex.sub("['’]", "", corpora.plain_text(name).lower())))


def passages(length):
    """LENGTH < TEXT: a text table of random passages with that many letters"""
    words, rng = sys.stdin.read().split(), random.Random(0)
    yield "source\ttext"
    for number in range(PASSAGES):
        start = rng.randrange(len(words) - int(length))
        yield f"{number}\t" + regex.match(rf"(?: ?\X){{{length}}}", " ".join(words[start : start + int(length)]))[0]


def zodiac():
    """: the 408 cipher, as numbers"""
    yield "-".join(map(str, corpora.zodiac_408()[0]))


def ugaritic(side):
    """unknown|known: the Ugaritic or the Hebrew words, in random order"""
    words = {word for row in corpora.cognates("ugaritic") for word in row[side == "known"]}
    yield from random.Random(side).sample(sorted(words), len(words))


def chapters(name, parity):
    """NAME 0|1: a Bible's even or odd chapters, a verse to a line"""
    for verse, words in _verses(name).items():
        if int(verse.split(".")[2]) % 2 == int(parity):
            yield " ".join(words)


def declarations(folder, letters):
    """FOLDER LETTERS: write each declaration's first half to FOLDER/known, and its end to FOLDER/unknown"""
    for name in sources.names("letters") + sources.names("abjad") + sources.names("syllabary"):
        if name.startswith("udhr_"):
            text = " ".join(map("".join, corpora.words(name)))
            half = len(text) // 2
            for side, part in ("known", text[:half]), ("unknown", text[half:][-int(letters) :].partition(" ")[2]):
                Path(folder, side).mkdir(parents=True, exist_ok=True)
                Path(folder, side, name).write_text(part + "\n", "utf-8")
    return []


def by_frequency(known, unit):
    """KNOWN letter|word < TEXT: the baseline, which pairs the two texts' letters or words by their rank"""

    def ranked(rows):
        return Counter(regex.findall(r"\S+" if unit == "word" else r"\S\p{M}*", " ".join(r["text"] for r in rows)))

    partners = [partner for partner, _ in ranked(_read(known)).most_common()]
    yield f"source\t{unit}\tmaps_to\tcount"
    for source, rows in _by_source(_read()).items():
        for rank, (item, count) in enumerate(ranked(rows).most_common()):
            yield f"{source}\t{item}\t{partners[rank] if rank < len(partners) else ''}\t{count}"


def cipher_error(gold="itself"):
    """[zodiac] < KEYS: the mean percentage of the text's letters that are wrong"""
    key = {str(sign): letter for sign, letter in corpora.zodiac_408()[1].items()} if gold == "zodiac" else {}
    yield _percent(_error(rows, key) for rows in _by_source(_read()).values())


def letters_right(known, gold="itself"):
    """KNOWN [ugaritic] < KEY: of the letters whose partner the known text has, the percentage mapped to it"""
    key, alphabet = UGARITIC_TO_HEBREW if gold == "ugaritic" else {}, {c for row in _read(known) for c in row["text"]}
    pairs = [(row["maps_to"], key.get(row["letter"], row["letter"])) for row in _read()]
    yield _percent(said == right for said, right in pairs if right in alphabet)


def calibration():
    """< KEYS: how many signs are right, by their confidence"""
    bins = defaultdict(list)
    for row in _read():
        least = max(bound for bound in (0, 0.5, 0.9, 0.99) if float(row["confidence"]) >= bound)
        bins[least].append(row["letter"] == row["maps_to"])
    yield "confidence_from\tsigns\tright"
    yield from (f"{least}\t{len(right)}\t{_percent(right)}" for least, right in sorted(bins.items()))


def cognates_right():
    """< DICTIONARY: the percentage of Ugaritic words whose first candidate is a cognate"""
    best, cognates = _first_candidates(), defaultdict(set)
    for words, partners in corpora.cognates("ugaritic"):
        for word in words:
            cognates[word].update(partners)
    yield _percent(best.get(word) in partners for word, partners in cognates.items() if word and partners)


def translations_right(unknown, known):
    """UNKNOWN KNOWN < DICTIONARY: the same for the 100 commonest words, where shared verses show the translation"""
    best, ours, theirs = _first_candidates(), _verses(unknown), _verses(known)
    verses = [(set(ours[verse]), set(theirs[verse])) for verse in ours if verse in theirs]
    spread, right = Counter(partner for _, partners in verses for partner in partners), []
    for word in list(best)[:100]:
        beside = [partners for words, partners in verses if word in words]
        shared = Counter(partner for partners in beside for partner in partners)
        dice, partner = max(((2 * n / (len(beside) + spread[p]), p) for p, n in shared.items()), default=(0, ""))
        if dice >= 0.4:
            right.append(best[word] == partner)
    yield _percent(right)


def ranked_first(column):
    """score|patterns < RANKS: the percentage of texts whose language, in any of its spellings, leads by that column"""
    ranks = _by_source(row for row in _read() if row[column])
    leaders = {source: max(rows, key=lambda row: float(row[column]))["known"] for source, rows in ranks.items()}
    yield _percent(source.split("_")[1] == leader.split("_")[1] for source, leader in leaders.items())


def _verses(name):
    verses = {verse: text for verse, text in corpora.verses(name).items() if any(map(str.isalpha, text))}
    return dict(zip(verses, map(str.split, corpora.normalized("\n".join(verses.values())).rows()), strict=True))


def _read(path=None):
    lines = Path(path).read_text("utf-8").splitlines() if path else sys.stdin
    csv.field_size_limit(sys.maxsize)
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [row for row in rows if list(row) != list(row.values())]


def _by_source(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row.get("source", "-")].append(row)
    return groups


def _first_candidates():
    best = {}
    for row in _read():
        best.setdefault(row["word"], row["maps_to"])
    return best


def _error(rows, key):
    wrong = [row for row in rows if row["maps_to"] != key.get(row["letter"], row["letter"])]
    return sum(int(row["count"]) for row in wrong) / sum(int(row["count"]) for row in rows)


def _percent(values):
    return f"{100 * mean(values):.2f}"


TEXTS = english, passages, zodiac, ugaritic, chapters, declarations, by_frequency
SCORES = cipher_error, letters_right, calibration, cognates_right, translations_right, ranked_first
STEPS = {step.__name__: step for step in TEXTS + SCORES}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in STEPS:
        sys.exit("\n".join([__doc__, *(f"  {name} {step.__doc__}" for name, step in STEPS.items())]))
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8")
    for line in STEPS[sys.argv[1]](*sys.argv[2:]):
        print(line)
