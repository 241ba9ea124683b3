"""The figures of pfilters-syllabary(7): python -m tests.experiments.syllabary"""

from collections import defaultdict
from itertools import groupby
from random import Random
from statistics import mean, median
from unittest import mock

import pfilters.api as pf
from pfilters.decipher.syllabary import emissions
from pfilters.training import corpora, grid_examples
from pfilters.training.syllabaries import invent_syllabary
from tests.experiments.grid import gold_of, true_cell
from tests.experiments.tables import percent, write_headline, write_table

# Model-labelled: the Greek letters for which each consonant and vowel of Linear B can stand. f is the digamma.
GREEK = {"D": "δ", "K": "κγχ", "M": "μ", "N": "ν", "P": "πβφ", "Q": "πβφκτθ", "R": "ρλ", "S": "σς", "T": "τθ", "W": "f"}
GREEK |= {"Z": "ζ", "a": "αη", "e": "εη", "i": "ι", "o": "οω", "u": "υ"}
PLACE_NAMES = {"𐀀𐀖𐀛𐀰": "α μι νι σο", "𐀒𐀜𐀰": "κο νο σο", "𐀶𐀪𐀰": "τυ λι σο"}  # Amnisos, Knossos and Tylissos
STRANGERS = ("lat", "fin", "tuk", "eus", "hun", "swh", "haw", "ita", "rus", "spa")
SAMPLES = 3


def benchmark(name):
    """The Linear B words, and the cognates of those that have some."""
    pairs, right = corpora.cognates(name), defaultdict(set)
    for lost, known in pairs:
        for word in lost if known else ():
            right[word] |= {cognate.replace("ς", "σ") for cognate in known}
    return sorted({word for lost, _ in pairs for word in lost}), right


def language(words):
    return pf.KnownLanguage(corpora.coded(Random(0).sample(sorted(words), len(words))))


def is_right(sign, value):
    parts = [GREEK[part] for part in true_cell(sign) if part in GREEK]  # j is not written in Greek
    return len(value or "") == len(parts) and all(x in part for x, part in zip(value, parts, strict=True))


def measure(lost, known, right, relation="syllabary", fixed=None):
    """The percentages of cognates and of signs that are right, and whether the key is claimed."""
    text = corpora.coded(Random(0).sample(lost, len(lost)))
    key = pf.map_letters(text, known, relation, fixed=fixed)
    table = pf.map_by_spelling(text, known, key, top=1).to_table()
    said = dict(zip(table["word"], table["maps_to"], strict=True))
    signs = [sign for sign, cell in gold_of(text, true_cell).items() if any(cell) and sign not in (fixed or {})]
    return (
        percent(said[pf.spell_word(word, tuple(range(len(word))))] in cognates for word, cognates in right.items()),
        percent(is_right(sign, key.key.get(sign)) for sign in signs),
        key.evidence.claimed,
    )


def row(label, trials):
    """With the grid and without it."""
    cognates, signs, claims = zip(*(measure(*trial) for trial in trials), strict=True)
    with mock.patch.object(emissions, "GRID_WEIGHT", 0):
        unaided = [mean(x) for x in zip(*(measure(*trial) for trial in trials), strict=True)]
    claimed = f"{sum(claims)} of {len(claims)}"
    return [label, f"{mean(cognates):.1f} ({unaided[0]:.0f})", f"{mean(signs):.0f} ({unaided[1]:.0f})", claimed]


def linear_b_tables():
    (lost, right), (_, names) = benchmark("linear-b-greek"), benchmark("linear-b-names")

    def against(cognates):
        return lost, language(set().union(*cognates.values())), cognates

    def some(share):
        drawn = (Random(seed).sample(sorted(right), int(share * len(right))) for seed in range(SAMPLES))
        return [against({word: right[word] for word in words}) for words in drawn]

    greek = corpora.normalized(corpora.plain_text("ancient-greek-ud"), marks="strip")
    classical, attested = pf.KnownLanguage(greek), set(greek.vocabulary.spelled(greek.letters))
    surviving = {word: cognates for word, cognates in right.items() if cognates & attested}
    pins = {x: y for word, values in PLACE_NAMES.items() for x, y in zip(word, values.split(), strict=True)}
    rows = [
        row("the benchmark", [against(right)]),
        row("its names alone", [against(names)]),
        row("30% of it", some(0.3)),
        row("10% of it", some(0.1)),
        row("classical Greek", [(lost, classical, surviving)]),
        row("the same, 8 signs given", [(lost, classical, surviving, "syllabary", pins)]),
    ]
    write_table("syllabary-greek", ["known words", "cognates", "signs", "claimed"], rows)
    headline = "Which Greek words do Linear B's stand for?", "`word-map`", "names matched in a benchmark"
    beside = f"67.3% published; with real classical Greek, ours is {rows[4][1].split()[0]}%"
    write_headline("syllabary", [*headline, f"{rows[1][1].split()[0]}%", beside])
    return lost, against(right)[1]


def invented(name, rng):
    """A thousand words in a syllabary. A fifth of them are in the known list, among a thousand others."""
    words = rng.sample(grid_examples.excerpt(name, 2000, rng), 2000)
    signs = groupby(invent_syllabary(words[:1000], rng), str.isspace)
    lost, right = [tuple(word) for is_space, word in signs if not is_space], defaultdict(set)
    if len(lost) == 1000:  # otherwise a word has vanished, and the two lists are out of step
        for word, cognate in zip(lost[:200], words, strict=False):
            right[word].add(cognate)
        yield measure(sorted(set(lost)), language(words[:200] + words[1000:]), right)


def other_table(lost, greek):
    sources = [x for x in dict.fromkeys(grid_examples.source_names(True)) if len(grid_examples.vocabulary(x)[0]) > 2200]
    found = [result for name in sources[:16] for result in invented(name, Random(name))]
    linear_b, linear_a = corpora.coded(lost), corpora.text("linear-a")
    strangers = [corpora.word_lists().get(code) or corpora.words(f"udhr_{code}") for code in STRANGERS]
    strangers = [pf.KnownLanguage(corpora.coded(words)) for words in strangers]

    def claims(pairs):
        return (
            f"{sum(pf.map_letters(text, known, 'syllabary').evidence.claimed for text, known in pairs)} of {len(pairs)}"
        )

    rows = [
        [
            "invented, with a relative",
            f"{sum(x for *_, x in found)} of {len(found)}",
            f"{median(x for x, *_ in found):.0f}",
        ],
        ["Linear B, other languages", claims([(linear_b, known) for known in strangers]), ""],
        ["Linear A, those and Greek", claims([(linear_a, known) for known in (*strangers, greek)]), ""],
        ["Cherokee, the same", claims([(corpora.text("udhr_chr_cased"), known) for known in (*strangers, greek)]), ""],
    ]
    write_table("syllabary-others", ["unknown and known", "claimed", "cognates"], rows)


if __name__ == "__main__":
    other_table(*linear_b_tables())
