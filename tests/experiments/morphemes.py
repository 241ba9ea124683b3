"""The figures of morphemes(1): python -m tests.experiments.morphemes"""

from collections import defaultdict
from itertools import accumulate, groupby
from random import Random

import numpy as np

import pfilters.api as pf
from pfilters.core.text import Text
from pfilters.models.model_file import load_model
from pfilters.morphemes.control import doubt_about
from pfilters.training import corpora
from pfilters.training.languages import language_of
from pfilters.training.sources import names
from tests.experiments.tables import write_headline, write_table

LANGUAGES = {"br-phono": "English speech", "natugu": "Natügu"}
SIZES = 10_000, 1000


def pieces(rows, letters):
    """Runs of rows with about so many letters each."""
    before = accumulate((sum(map(len, row)) for row in rows), initial=0)
    runs = groupby(zip(rows, before, strict=False), lambda pair: pair[1] // letters)
    return [[row for row, _ in run] for _, run in runs]


def unspaced(rows):
    return Text.from_rows([[letter for unit in row for letter in unit]] for row in rows)


def scores(rows, level):
    """F1 of cuts and of units: for the default method, for Sukhotin's, and for a cut after every letter."""
    text, gold = unspaced(rows), Text.from_rows(rows)
    ours, paper = (pf.score_cuts(found, gold) for found in (pf.segment(text, level), pf.sukhotin_segment(text)))
    baseline = ours.baseline_boundary_f1, ours.baseline_token_f1
    return [ours.boundary_f1, ours.token_f1, paper.boundary_f1, paper.token_f1, *baseline]


def accuracy_tables():
    texts = {}
    for level in "word", "morph":
        for name in names(f"{level}s"):
            assert language_of(name) not in load_model(f"morphemes-{level}").languages
            label = LANGUAGES.get(name, name.removesuffix("-ud").title())
            texts[f"{label} {level}s"] = corpora.segmented(name, level), level
    rows = {label: scores(*text) for label, text in texts.items()}
    rows["mean"] = mean = np.mean(list(rows.values()), axis=0)
    for size in SIZES:
        first = [scores(pieces(gold, size)[0], level) for gold, level in texts.values()]
        rows[f"mean, {size:,} letters"] = np.mean(first, axis=0)
    cells = [[label, *(f"{row[n]:.1f} / {row[n + 1]:.1f}" for n in (0, 2, 4))] for label, row in rows.items()]
    write_table("morphemes-accuracy", ["text", "learned", "sukhotin", "baseline"], cells)
    question = "Where are the words and morphs?", "`morphemes`", f"F1 of whole units, in {len(texts)} texts"
    write_headline("morphemes", [*question, f"{mean[1]:.0f}", f"{mean[3]:.0f} by Sukhotin's method"])


def length_table():
    """One novel, cut in pieces that know nothing of each other."""
    rows = [row for row in corpora.rows(corpora.normalized(corpora.plain_text("moby-dick"), rows="sentence")) if row]
    size, table = sum(len(word) for row in rows for word in row), []
    for letters in 10_000, 50_000, 250_000, size:
        found = [row for piece in pieces(rows, letters) for row in corpora.rows(pf.segment(unspaced(piece)).text)]
        score = pf.score_cuts(Text.from_rows(found), Text.from_rows(rows))
        table.append([f"{letters:,}", score.boundary_f1, score.token_f1])
    write_table("morphemes-length", ["letters at a time", "cuts", "units"], table)


def babble(letters, random):
    """Each letter follows the last as it might in the text."""
    following = defaultdict(list)
    for letter, after in zip(letters, letters[1:] + letters[:1], strict=True):
        following[letter].append(after)
    return list(accumulate(letters, lambda last, _: random.choice(following[last])))


def control_table():
    random = Random(0)
    texts = [[letter for word in corpora.words(name)[100:] for letter in word] for name in names("letters")]
    kinds = {
        "as they are": lambda letters: letters,
        "letters shuffled": lambda letters: random.sample(letters, len(letters)),
        "a shuffled tenth, ten times": lambda letters: random.sample(letters, len(letters) // 10) * 10,
        "babble": lambda letters: babble(letters, random),
    }
    sizes, rows = (150, 1000, 5000), []
    for kind, made in kinds.items():
        samples = ([corpora.coded([made(letters[:size])]).vocabulary for letters in texts] for size in sizes)
        rows.append([kind, *(sum(not doubt_about(words) for words in sample) for sample in samples)])
    write_table("morphemes-controls", [f"{len(texts)} declarations", "150 letters", "1,000", "5,000"], rows)


if __name__ == "__main__":
    accuracy_tables()
    length_table()
    control_table()
