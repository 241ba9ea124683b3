"""The figures of vowels(1) and script-type(1): python -m tests.experiments.vowels FOLDER

FOLDER has a model for each fold. Every text is judged by the one that has not seen its language.
"""

import sys
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

import pfilters.api as pf
from pfilters.letters.confidence import judge, with_confidence
from pfilters.models.model_file import load_model
from pfilters.training import corpora, respelling
from pfilters.training.gold_classes import gold_class
from pfilters.training.languages import fold_of, language_of
from pfilters.training.sources import names
from tests.experiments.notations import notations
from tests.experiments.tables import percent, write_headline, write_table

PREAMBLE = 300  # words; the declarations open with titles and formulas


def held_out(name, kind="vowels"):
    model = load_model(kind, Path(sys.argv[1], f"fold-{fold_of(name)}", f"{kind}.npz"))
    assert language_of(name) not in model.languages
    return model


def texts(role, length=None, spaced=True, respell=None):
    for name in names(role):
        words = respell(corpora.words(name), Random(0)) if respell else corpora.words(name)
        words = words[PREAMBLE : PREAMBLE + length] if length else words
        yield name, corpora.coded(words if spaced else [sum(words, ())])


def judged(sample, split):
    """For each text that the method answers: whether each scored letter is right, and its confidence."""
    for name, text in sample:
        with suppress(pf.InputError):
            found = split(text, name)
            rows = zip(found.letters, found.classes, found.confidence, strict=True)
            yield [(said == gold_class(letter), confidence) for letter, said, confidence in rows if gold_class(letter)]


SPLITS = {
    "vowels": lambda text, name: pf.find_vowels(text, model=held_out(name)),
    "--ignore-glyphs": lambda text, name: pf.find_vowels(text, glyphs=False, model=held_out(name)),
    "sukhotin": lambda text, _: pf.sukhotin_split(text),
    "svd-split --paper": lambda text, _: pf.svd_split(text, paper=True),
}


def bands(answers, bounds=(0.5, 0.8, 0.95, 1.1)):
    letters = [letter for text in answers for letter in text]
    for low, high in pairwise(bounds):
        band = [is_right for is_right, confidence in letters if low <= confidence < high]
        yield f"{percent(band):.1f} ({100 * len(band) / len(letters):.0f})"


def letter_tables():
    samples = {
        "503 word lists": [(code, corpora.coded(counts)) for code, counts in corpora.word_lists().items()],
        "204 declarations": list(texts("letters")),
        "200 words of each": list(texts("letters", 200)),
        "the same, no spaces": list(texts("letters", 200, spaced=False)),
        "40 words": list(texts("letters", 40)),
        "10 words": list(texts("letters", 10)),
    }
    answers = {(s, method): list(judged(samples[s], split)) for s in samples for method, split in SPLITS.items()}
    rows = [
        [s, *(mean(percent(right for right, _ in text) for text in answers[s, m]) for m in SPLITS)] for s in samples
    ]
    write_table("vowels-accuracy", ["texts", *SPLITS], rows)
    rows = [[s, *bands(answers[s, "--ignore-glyphs"])] for s in ("200 words of each", "40 words")]
    write_table("vowels-calibration", ["confidence", "from 0.5", "from 0.8", "from 0.95"], rows)

    rows = []
    for command, method in ("svd-split", pf.svd_split), ("sukhotin", pf.sukhotin_split):
        for label, sample in (
            ("whole", "204 declarations"),
            ("200 words", "200 words of each"),
            ("40 words", "40 words"),
        ):
            found = judged(samples[sample], partial(with_held_out_confidence, method))
            rows.append([f"{command}, {label}", *bands(found, (0, 0.5, 0.8, 0.95, 1.1))])
    write_table("splits-calibration", ["confidence", "under 0.5", "from 0.5", "from 0.8", "from 0.95"], rows)

    ours, paper = (
        mean(percent(right for right, _ in text) for text in answers["503 word lists", m])
        for m in ("--ignore-glyphs", "svd-split --paper")
    )
    row = [
        "Which signs are vowels?",
        "`vowels`",
        "letters right in 503 languages",
        f"{ours:.1f}%",
        f"{paper:.1f}% by the paper",
    ]
    write_headline("vowels", row)


def with_held_out_confidence(method, text, name):
    found = method(text)
    return with_confidence(found, judge(text.frames.without(found.is_stray), held_out(name, "splits")))


def cell(verdicts, right):
    wrong = sum(verdict not in (right, "undetermined") for verdict in verdicts)
    return f"{verdicts.count(right)}" + f" ({wrong})" * bool(wrong)


def script_row(label, right, sample):
    """`sample` gives the texts, of so many words and with or without spaces."""
    sizes = (None, True), (100, True), (500, False)
    said = [[pf.script_type(text, model=held_out(name)).verdict for name, text in sample(*size)] for size in sizes]
    return [label, len(said[0]), *(cell(verdicts, right) for verdicts in said)]


def script_tables():
    header, real = ["kind", "texts", "whole", "100 words", "500, no spaces"], []
    for label, role in ("alphabets", "alphabet"), ("abjads", "abjad"), ("syllabaries", "syllabary"):
        baseline = cell([pf.avocalic(text).verdict for _, text in texts(role)], role) if role != "syllabary" else ""
        real.append([*script_row(label, role, partial(texts, role)), baseline])
    write_table("script-type-real", [*header, "avocalic"], real)

    def invented(length, spaced):
        for name, words in notations(length or 1000):
            yield name, corpora.coded(words if spaced else [sum(words, ())])

    made = [
        script_row("vowels removed", "abjad", partial(texts, "letters", respell=respelling.consonantal)),
        script_row("shuffled", "undetermined", partial(texts, "letters", respell=respelling.shuffled)),
        script_row("notations", "undetermined", invented),
    ]
    write_table("script-type-made", header, made)

    def total(rows, column):
        return sum(int(str(row[column]).split()[0]) for row in rows)

    question = "What kind of script?", "`script-type`"
    right = f"{total(real, 2)} of {total(real, 1)}", f"{total(real[:2], 5)} of {total(real[:2], 1)} by the paper"
    tried = 3 * total(made[1:], 1)
    false = f"{tried - sum(total(made[1:], column) for column in (2, 3, 4))} of {tried}"
    rows = [
        [*question, "real texts right; only 15 are not alphabets", *right],
        ["", "", "**false claims** on shuffled texts and notations", false, ""],
    ]
    write_headline("scripts", *rows)


if __name__ == "__main__":
    letter_tables()
    script_tables()
