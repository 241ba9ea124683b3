"""The figures of sound-values(1): python -m tests.experiments.sounds [MODEL]

Without MODEL it measures the shipped one, on languages that it has not seen. With it, it trains a small model that has
seen none of some families and scripts, saves it there, and measures that.
"""

import sys
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import pfilters.api as pf
from pfilters.letters.sounds.inventory import SOUNDS
from pfilters.models.model_file import load_model
from pfilters.training import corpora, respelling, sounds
from pfilters.training.gold_sounds import as_phonemes, gold_sounds
from pfilters.training.languages import language_of
from pfilters.training.sources import SOURCES, names
from tests.experiments.grid import REAL, true_cell
from tests.experiments.tables import percent, write_headline, write_table

RAREST = 0.005  # a scored letter's share of those in distinct words
PREAMBLE = 300  # words; the declarations open with titles and formulas
SURE = 0.8
DECLARATIONS, LISTS = ([name for name in names(role) if name in names("frozen")] for role in ("letters", "phones"))

# Model-labelled. The creoles whose words are mostly Indo-European go with that family.
FAMILIES = {
    "Indo-European": """
        afr ang asm bar bel bre bul ces cor cos csb cym dan deu dsb ell eng fao fax fra fry gla gle glg glv gsw guj hbs
        hin hns hrx hsb hye isl ita kmr kok lat lav lij lim lit lld ltg ltn ltz mkd nap nds nep nld nor oci osp pan pcd
        pdt pes phl pms pol por rgn rom ron rup rus slk slv spa sqi src srd stq swe tgk tly ukr vol wen wln
        bis crs djk hat kri mfe pis srm srn tpi
    """,
    "Turkic": "aze azj bak crh cjs gag kaa kaz kir klj krc kum slr tat tuk tur tyv uig uzn",
}


class Answer(NamedTuple):
    count: int
    row: dict
    gold: str
    likeliest: list

    @property
    def is_right(self):
        return self.row["sound"] == self.gold


@cache
def words_of(name):
    return as_phonemes(corpora.pronunciations(name)) if name in names("phones") else corpora.words(name)


def answers(text, gold=gold_sounds, fixing=0, model=None):
    """For the letters that are not rare and have one sound. So many of the commonest are fixed, and so not scored."""
    counts = Counter(text.letters[code] for code in text.vocabulary.codes.tolist() if code >= 0)
    truth = {x: gold(x)[0] for x in text.letters if len(gold(x)) == 1 and counts[x] > RAREST * counts.total()}
    values = pf.sound_values(text, dict(list(truth.items())[:fixing]), model=model)
    table = values.to_table()
    for number, letter in enumerate(text.letters):
        if letter in list(truth)[fixing:]:
            likeliest = [values.names[n] for n in (-values.probabilities[number]).argsort()[:3]]
            yield Answer(counts[letter], {name: table[name][number] for name in table}, truth[letter], likeliest)


def judged(chosen, respell=lambda words: words, **options):
    return [list(answers(corpora.coded(respell(words_of(name))), **options)) for name in chosen]


def share(texts, test=lambda answer: answer.is_right):
    return mean(percent(map(test, text)) for text in texts if text)


def has_right(column):
    return lambda answer: answer.row[column] == getattr(SOUNDS[answer.gold], column)


def sure(texts):
    every = [answer for text in texts for answer in text]
    right = [answer.is_right for answer in every if answer.row["confidence"] >= SURE]
    return f"{100 * len(right) / len(every):.0f}" + f" ({percent(right):.0f})" * bool(right)


def by_frequency(chosen):
    """The baseline: the sound that a letter of this rank has most often in the texts of training."""
    ranks = [Counter() for _ in range(1000)]
    for name in set(sounds.training_names()) & set(names("letters")):
        for rank, letter in zip(ranks, corpora.text(name).letters, strict=False):
            rank.update(gold_sounds(letter) if len(gold_sounds(letter)) == 1 else ())
    usual = [max(sorted(rank), key=rank.get, default="") for rank in ranks]
    texts = [corpora.coded(words_of(name)) for name in chosen]
    return mean(percent(usual[t.letters.numbers[a.row["letter"]]] == a.gold for a in answers(t)) for t in texts)


def accuracy_tables():
    assert not set(map(language_of, DECLARATIONS + LISTS)) & set(load_model("sounds").languages)
    samples = {
        "declarations": judged(DECLARATIONS),
        "pronunciations": judged(LISTS),
        "500 words": judged(DECLARATIONS, lambda words: words[PREAMBLE : PREAMBLE + 500]),
        "100 words": judged(DECLARATIONS, lambda words: words[PREAMBLE : PREAMBLE + 100]),
        "no spaces": judged(DECLARATIONS, lambda words: [sum(words, ())]),
        "no vowels": judged(DECLARATIONS, lambda words: respelling.consonantal(words, None)),
        "shuffled": judged(DECLARATIONS, lambda words: respelling.shuffled(words, Random(0))),
    }
    tests = [lambda answer: answer.is_right, lambda answer: answer.gold in answer.likeliest]
    tests += [has_right("manner"), has_right("place")]
    rows = [[label, *(share(texts, test) for test in tests), sure(texts)] for label, texts in samples.items()]
    write_table("sounds-accuracy", ["texts", "sound", "in 3", "manner", "place", "confident"], rows)

    baseline = by_frequency(DECLARATIONS)
    question = "What do the letters sound like?", "`sound-values`", "letters right, among 27 sounds"
    write_headline("sounds", [*question, f"{share(samples['declarations']):.0f}%", f"{baseline:.0f}% by frequency"])

    rows = [["by frequency alone", baseline, by_frequency(LISTS)]]
    rows.append(["sound-values", *(share(samples[kind]) for kind in ("declarations", "pronunciations"))])
    rows.append(
        ["all but 5 letters", *(share([x[5:] for x in samples[k]]) for k in ("declarations", "pronunciations"))]
    )
    rows.append(["the same, with those fixed", *(share(judged(chosen, fixing=5)) for chosen in (DECLARATIONS, LISTS))])
    write_table("sounds-fixed", ["method", "declarations", "pronunciations"], rows)

    every = [answer for kind in ("declarations", "pronunciations") for text in samples[kind] for answer in text]
    columns = {"confidence": tests[0], "manner_confidence": tests[2], "place_confidence": tests[3]}
    rows = [
        [
            f"{low} to {high}",
            *(percent(test(x) for x in every if low <= x.row[name] < high) for name, test in columns.items()),
        ]
        for low, high in pairwise([0, 0.4, 0.6, 0.8, 0.9, 1])
    ]
    write_table("sounds-calibration", ["confidence", "sound", "manner", "place"], rows)

    classes = {"nasals": ("manner", "nasal"), "liquids": ("manner", "liquid"), "coronals": ("place", "coronal")}
    classes |= {"front vowels": ("place", "front"), "back vowels": ("place", "back")}
    rows = [
        [
            label,
            percent(has_right(column)(x) for x in every if x.row[column] == name),
            percent(has_right(column)(x) for x in every if getattr(SOUNDS[x.gold], column) == name),
        ]
        for label, (column, name) in classes.items()
    ]
    write_table("sounds-classes", ["class", "of those named", "of the true ones"], rows)


def grid_table():
    """A row or column has the sound that most of its signs have."""
    spelled = {"c": "t͡ʃ", "y": "j", "v": "ə"}
    rows = []
    for label, name in REAL.items():
        if language_of(name) in load_model("sounds").languages:
            continue
        text, votes = corpora.text(name), {}
        grid = pf.syllable_grid(text)
        for sign, count, *cell in zip(text.letters, text.letter_counts(), grid.rows, grid.columns, strict=True):
            for part, truth in zip(cell, true_cell(sign), strict=True):
                sound = truth and truth != "-" and truth.lower()[0]
                votes.setdefault(part, Counter())[spelled.get(sound, sound)] += count
        gold = {part: (sound,) for part, tally in votes.items() if (sound := max(tally, key=tally.get)) in SOUNDS}
        found = list(answers(grid.apply(text), lambda part, gold=gold: gold.get(part, ())))
        rows.append([label, len(found), sum(x.is_right for x in found), sum(x.gold in x.likeliest for x in found)])
        confident = [x.is_right for x in found if x.row["confidence"] >= SURE]
        rows[-1].append(f"{len(confident)} ({sum(confident)})")
    write_table("sounds-grid", ["text", "scored", "right", "in 3", "confident"], rows)


def key_table():
    """The first 1,000 words of a declaration are the known language."""

    def solved(text, known, with_sounds):
        prior = pf.sound_values(text).prior_for(known.text) if with_sounds else None
        return pf.map_letters(text, known, "cipher", prior=prior)

    chosen, rows = DECLARATIONS[::3], []
    known = [pf.KnownLanguage(corpora.coded(words_of(name)[:1000])) for name in chosen]
    for label, size, shift in (("20 words", 20, 0), ("60 words", 60, 0), ("200, another language", 200, 1)):
        texts = [corpora.coded(words_of(name)[-size:]) for name in chosen]
        rows.append([label])
        for with_sounds in (False, True):
            found = [solved(text, known[n - shift], with_sounds) for n, text in enumerate(texts)]
            right = mean(
                percent(one.key.get(x) == x for x in text.letters) for text, one in zip(texts, found, strict=True)
            )
            rows[-1].append(f"{right:.1f} ({sum(one.verdict in ('reads', 'resembles') for one in found)})")
    write_table("sounds-keys", ["cipher", "letter-map", "with --sounds"], rows)


def is_latin(name):
    words = corpora.words(name) if name in SOURCES else corpora.word_lists()[name]
    commonest = Counter(letter for word in words for letter in word).most_common(1)[0][0]
    return unicodedata.name(commonest[0]).startswith("LATIN")


def family_table(path):
    other_scripts = [name for name in [*corpora.word_lists(), *names("letters")] if not is_latin(name)]
    unseen = {language_of(name) for name in other_scripts + " ".join(FAMILIES.values()).split()}
    sounds.train([name for name in sounds.training_names() if language_of(name) not in unseen], 1, 0.4).save(path)
    groups = {"related ones seen": [name for name in DECLARATIONS if language_of(name) not in unseen]}
    groups |= {
        family: [x for x in names("letters") if language_of(x) in codes.split()] for family, codes in FAMILIES.items()
    }
    groups["not in Latin letters"] = [name for name in other_scripts if name in SOURCES]
    groups["Indo-European sounds"] = [x for x in names("phones") if language_of(x) in FAMILIES["Indo-European"].split()]
    rows = []
    for label, chosen in groups.items():
        texts = judged(chosen, model=load_model("sounds", path))
        rows.append([label, len(chosen), share(texts), share(texts, has_right("manner")), sure(texts)])
    write_table("sounds-families", ["languages", "texts", "sound", "manner", "confident"], rows)


if __name__ == "__main__":
    if sys.argv[1:]:
        family_table(Path(sys.argv[1]))
    else:
        accuracy_tables()
        grid_table()
        key_table()
