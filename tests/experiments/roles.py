"""The figures of sign-roles(1): python -m tests.experiments.roles

No text here is in a language that the model has seen.
"""

import unicodedata
from random import Random
from statistics import mean

import numpy as np

import pfilters.api as pf
from pfilters.models.model_file import load_model
from pfilters.training import corpora, respelling
from pfilters.training.gold_classes import gold_class
from pfilters.training.languages import language_of
from pfilters.training.roles import gold, long_unseen_names, raw_rows
from pfilters.training.sources import names
from tests.experiments.tables import percent, write_headline, write_table

RAREST = 5  # occurrences of a scored sign
FEWEST_PAIRS = 5  # in a text that is scored for variants
ROLES = {"variants": "variant", "numerals": "numeral", "punctuation": "punctuation"}
DECLARATIONS = [name for name in names("letters") if name in names("frozen")]


def first_words(name, size):
    rows, total = [], 0
    for row in raw_rows(name):
        if total < size:
            rows.append(row)
            total += len(row)
    return pf.Text.from_rows(rows)


def by_position(text):
    """The baseline: a sign that nearly always ends a word is punctuation."""
    frames = text.frames
    last = frames.where(frames.right < 0).letter_counts() / frames.letter_counts()
    return {
        sign: ("punctuation" if share > 0.9 else "letter", "") for sign, share in zip(text.letters, last, strict=True)
    }


def f1_scores(text, said):
    counts = zip(text.letters, text.letter_counts(), strict=True)
    signs = [sign for sign, count in counts if count >= RAREST and unicodedata.category(sign[0])[0] in "LNP"]
    for label, role in ROLES.items():
        right = {(x, gold(x)) for x in signs if gold(x)[0] == role and gold(x)[1] in ("", *text.letters)}
        found = {(x, said[x]) for x in signs if said[x][0] == role}
        if len(right) >= FEWEST_PAIRS if role == "variant" else right or found:
            yield label, 200 * len(right & found) / (len(right) + len(found))


def mean_scores(texts, method):
    scores = [dict(f1_scores(text, method(text))) for text in texts]
    return [mean(score[label] for score in scores if label in score) for label in ROLES]


def role_tables():
    rows, changes = [], []
    for size in (500, 2000, 20_000):
        texts = [first_words(name, size) for name in long_unseen_names()]
        found = {id(text): pf.sign_roles(text) for text in texts}
        scores = mean_scores(texts, lambda text, found=found: found[id(text)].by_letter())
        rows.append([f"{size:,}", *scores, mean_scores(texts, by_position)[-1]])
        for roles in found.values():
            answers = zip(roles.by_letter().items(), roles.confidence, strict=True)
            changes += [(said == gold(sign), confidence) for (sign, said), confidence in answers if said[0] != "letter"]
    write_table("roles-accuracy", ["words", *ROLES, "baseline"], rows)
    _, variants, numerals, punctuation, baseline = rows[1]
    question = "Which are capitals, numerals, punctuation?", "`sign-roles`", "F1 for each, on 2,000 words"
    ours = f"{variants:.0f}, {numerals:.0f}, {punctuation:.0f}"
    write_headline("roles", [*question, ours, f"{baseline:.0f} for punctuation, by position"])
    bands = {"0.5 to 0.7": (0.5, 0.7), "0.7 to 0.9": (0.7, 0.9), "from 0.9": (0.9, 1)}
    bands = {band: [right for right, p in changes if low <= p < high] for band, (low, high) in bands.items()}
    write_table(
        "roles-calibration", ["confidence", "signs", "right"], [[b, len(x), percent(x)] for b, x in bands.items()]
    )


def unchanged(text):
    return set(pf.sign_roles(text).roles) == {"letter"}


def control_table():
    def dividers(words, joint):
        roles = pf.sign_roles(corpora.coded([sum((joint + word for word in words[1:500]), words[0])]))
        return [sign for sign, role in zip(roles.letters, roles.roles, strict=True) if role == "divider"]

    whole = [corpora.words(name) for name in DECLARATIONS]
    raw = [[word for row in raw_rows(name) for word in row] for name in DECLARATIONS]
    trials = {
        "divider found": [dividers(words, ("_",)) == ["_"] for words in whole],
        "no divider invented": [not dividers(words, ()) for words in whole],
        "clean declaration left alone": [unchanged(corpora.coded(words)) for words in whole],
        "clean long text left alone": [unchanged(corpora.text(name)) for name in long_unseen_names()],
        "shuffled text left alone": [unchanged(corpora.coded(respelling.shuffled(x, Random(0)))) for x in raw],
    }
    write_table("roles-controls", ["trial", "texts", "passed"], [[t, len(x), sum(x)] for t, x in trials.items()])


def vowel_scores(text, letters):
    """The share of the true letters that get the right class, and the share of the rows that are such letters."""
    said = pf.find_vowels(text, glyphs=False).by_letter()
    right = [said.get(letter) == gold_class(letter) for letter in letters if gold_class(letter)]
    return percent(right), 100 * sum(right) / sum(sign not in letters or bool(gold_class(sign)) for sign in said)


def vowel_table():
    def row(label, raws):
        scores = []
        for raw in raws:
            verbatim, clean = corpora.normalized(raw, verbatim=True), corpora.normalized(raw)
            # A letter that occurs only as a capital has no small form to be scored.
            letters = [letter for letter in clean.letters if letter in verbatim.letters]
            scores.append([vowel_scores(text, letters) for text in (verbatim, pf.apply_roles(verbatim), clean)])
        return [label, *("{:.1f} ({:.1f})".format(*pair) for pair in np.mean(scores, axis=0))]

    raws = [unicodedata.normalize("NFC", corpora.plain_text(name)) for name in DECLARATIONS]
    rows = [row("declarations", raws), row("with a divider", ["|".join(raw.split()) for raw in raws])]
    write_table("roles-vowels", ["texts", "verbatim", "sign-roles", "normalize"], rows)


if __name__ == "__main__":
    assert not {language_of(name) for name in DECLARATIONS + long_unseen_names()} & set(load_model("roles").languages)
    role_tables()
    control_table()
    vowel_table()
