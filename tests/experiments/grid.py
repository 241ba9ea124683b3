"""The figures of syllable-grid(1): python -m tests.experiments.grid"""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

import pfilters.api as pf
from pfilters.core.alphabet import ROW_END
from pfilters.models.model_file import load_model
from pfilters.syllables.features import count_signs
from pfilters.training import corpora, grid_examples, respelling
from pfilters.training.languages import language_of
from pfilters.training.sources import names
from tests.experiments.tables import percent, write_headline, write_table

RAREST = 10  # occurrences of a scored sign
REAL = {
    "Linear B lexicon": "linear-b",
    "Cherokee Bible": "Cherokee-NT",
    "Cherokee declaration": "udhr_chr_cased",
    "Amharic declaration": "udhr_amh",
    "Inuktitut declaration": "udhr_ike",
}
INVENTED = 40  # of each size


def true_cell(sign):
    """From the Unicode name, as in LINEAR B SYLLABLE B070 KO. Signs of any other shape are not scored."""
    name = unicodedata.name(sign[0], "")
    vowels = "AEIOUV" if name.startswith("CHEROKEE") else "AEIOU"
    parts = re.search(f" ([^ {vowels}0-9]*)([{vowels}]+)$", name.replace(" QU", " KW") if "V" in vowels else name)
    if not parts or re.search("FINAL|LATIN|PHARYNGEAL|ETHIOPIC.* \\w+W\\w+$", name):
        return None, None
    return parts[1] or "-", parts[2].lower()


def gold_of(text, cell):
    return {sign: cell(sign) for sign, count in zip(text.letters, text.letter_counts(), strict=True) if count >= RAREST}


def real(name, words=None):
    assert language_of(name) not in load_model("grid").languages
    every = corpora.words(name)
    text = corpora.coded(Random(0).sample(every, words) if words else every)
    return text, gold_of(text, true_cell)


def invented(size):
    rng = Random(size)
    sources = [name for name in grid_examples.source_names(True) if len(grid_examples.vocabulary(name)[0]) >= size]
    for _ in range(INVENTED):
        stream, signs = grid_examples.syllabic(rng.choice(sources), size, rng)
        text = pf.Text.from_codes(signs, np.append(stream[:-1], ROW_END))
        yield text, gold_of(text, lambda sign: tuple(sign[:2]))


def by_neighbours(grid, gold):
    """The baseline: rows from the preceding signs and columns from the following ones, told how many there are."""
    following, preceding, _ = count_signs(grid.sample.stream, len(grid.sample.signs)).partners
    scored = [n for n, sign in enumerate(grid.sample.signs) if any(gold.get(grid.letters[sign], ()))]
    signs = [grid.letters[sign] for sign in grid.sample.signs[scored]]
    groups = [
        fcluster(linkage(profiles[scored] + 1e-6, "average", "cosine"), len({gold[x][side] for x in signs}), "maxclust")
        for side, profiles in enumerate((preceding, following))
    ]
    return dict(zip(signs, zip(*groups, strict=True), strict=True))


def measured(text, gold):
    grid = pf.syllable_grid(text)
    ours, baseline = pf.score_grid(grid, gold), pf.score_grid(by_neighbours(grid, gold), gold)
    first_pairs = [
        gold[pair.first][pair.shares == "vowel"] == gold[pair.second][pair.shares == "vowel"]
        for pair in pf.sign_pairs(grid).pairs
        if any(gold.get(pair.first, ())) and any(gold.get(pair.second, ()))
    ][:30]
    scores = ours.row_rand_index, ours.column_rand_index, baseline.row_rand_index, baseline.column_rand_index
    return (len(text.vocabulary), *scores, percent(first_pairs)), list(placements(grid, gold))


def placements(grid, gold):
    """For each row and column given to a scored sign: the confidence, and whether it is right."""
    for side, (labels, confidences) in enumerate(
        [(grid.rows, grid.row_confidence), (grid.columns, grid.column_confidence)]
    ):
        scored = [
            (label, gold[x][side], p)
            for x, label, p in zip(grid.letters, labels, confidences, strict=True)
            if label and any(gold.get(x, ()))
        ]
        sizes, alike = Counter(label for label, *_ in scored), Counter((label, true) for label, true, _ in scored)
        for label, true, confidence in scored:
            if label == "-" or sizes[label] > 1:
                yield confidence, true == "-" if label == "-" else 2 * (alike[label, true] - 1) >= sizes[label] - 1


def accuracy_tables():
    results = {label: [measured(*real(name))] for label, name in REAL.items()}
    results["Linear B, a part"] = [measured(*real("linear-b", 1000))]
    real_labels = list(results)
    results |= {f"invented, {size:,}": [measured(*one) for one in invented(size)] for size in (3000, 700)}
    means = {
        label: [round(mean(x)) for x in zip(*(scores for scores, _ in found), strict=True)]
        for label, found in results.items()
    }
    rows = [
        [label, f"{words:,}", f"{r} ({br})", f"{c} ({bc})", pairs]
        for label, (words, r, c, br, bc, pairs) in means.items()
    ]
    write_table("grid-accuracy", ["text", "words", "rows", "columns", "first pairs"], rows)
    _, r, c, br, bc, _ = means["Linear B lexicon"]
    headline = "Which signs share a consonant, and a vowel?", "`syllable-grid`", "Linear B, adjusted Rand index"
    write_headline("grid", [*headline, f"{r} and {c}", f"{br} and {bc} by clustering neighbours"])

    def bands(labels):
        answers = [answer for label in labels for _, found in results[label] for answer in found]
        for low, high in pairwise([0.5, 0.8, 0.95, 1.1]):
            band = [is_right for confidence, is_right in answers if low <= confidence < high]
            yield f"{percent(band):.0f} ({len(band):,})"

    kinds = {"real syllabaries": real_labels, "invented": [label for label in results if label not in real_labels]}
    write_table(
        "grid-calibration",
        ["confidence", "from 0.5", "from 0.8", "from 0.95"],
        [[kind, *bands(labels)] for kind, labels in kinds.items()],
    )


def control_table():
    syllabic = [corpora.words(name)[:20_000] for name in REAL.values()]
    texts = {
        "real syllabaries": syllabic,
        "the same, shuffled": [respelling.shuffled(words, Random(seed)) for words in syllabic for seed in range(4)],
        "alphabets": [corpora.words(name) for name in names("alphabet")],
        "30 words of each": [corpora.words(name)[300:330] for name in names("alphabet")],
        "abjads": [corpora.words(name) for name in names("abjad")],
    }
    rows = [
        [kind, len(every), sum(pf.syllable_grid(corpora.coded(words)).has_grid >= 0.5 for words in every)]
        for kind, every in texts.items()
    ]
    write_table("grid-controls", ["texts", "number", "given a grid"], rows)


if __name__ == "__main__":
    accuracy_tables()
    control_table()
