"""The figures of vowels(1) and script-type(1): python -m tests.experiments.vowels FOLDER

FOLDER has a model for each fold. Every text is judged by the one that has not seen its language.
"""

import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

import pfilters.api as pf
from pfilters.models.model_file import load_model
from pfilters.training import corpora, respelling
from pfilters.training.gold_classes import gold_class
from pfilters.training.languages import fold_of, language_of
from pfilters.training.sources import names
from tests.experiments.tables import percent, write_table

PREAMBLE = 300  # words; the declarations open with titles and formulas


def held_out(name):
    model = load_model("vowels", Path(sys.argv[1], f"fold-{fold_of(name)}.npz"))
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
            found = split(text, held_out(name))
            rows = zip(found.letters, found.classes, found.columns.get("confidence", found.counts), strict=True)
            yield [(said == gold_class(letter), confidence) for letter, said, confidence in rows if gold_class(letter)]


SPLITS = {
    "vowels": lambda text, model: pf.find_vowels(text, model=model),
    "--ignore-glyphs": lambda text, model: pf.find_vowels(text, glyphs=False, model=model),
    "sukhotin": lambda text, _: pf.sukhotin_split(text),
    "svd-split --paper": lambda text, _: pf.svd_split(text, paper=True),
}


def bands(answers):
    letters = [letter for text in answers for letter in text]
    for low, high in pairwise([0.5, 0.8, 0.95, 1.1]):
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


def script_table():
    def cell(verdicts, right):
        wrong = sum(verdict not in (right, "undetermined") for verdict in verdicts)
        return f"{verdicts.count(right)}" + f" ({wrong})" * bool(wrong)

    rows = []
    for label, right, role, respell in (
        ("real alphabets", "alphabet", "alphabet", None),
        ("real abjads", "abjad", "abjad", None),
        ("real syllabaries", "syllabary", "syllabary", None),
        ("vowels removed", "abjad", "letters", respelling.consonantal),
        ("shuffled", "undetermined", "letters", respelling.shuffled),
    ):
        samples = (texts(role, length, spaced, respell) for length, spaced in ((None, True), (100, True), (500, False)))
        said = [[pf.script_type(text, model=held_out(name)).verdict for name, text in sample] for sample in samples]
        said.append([pf.avocalic(text).verdict for _, text in texts(role, respell=respell)])
        rows.append([label, len(names(role)), *(cell(verdicts, right) for verdicts in said)])
    write_table("script-type-accuracy", ["kind", "texts", "whole", "100 words", "500, no spaces", "avocalic"], rows)


if __name__ == "__main__":
    letter_tables()
    script_table()
