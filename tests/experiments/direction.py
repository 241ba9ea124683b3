"""The figures on direction in script-type(1): python -m tests.experiments.direction"""

from collections import Counter
from random import Random

import numpy as np

import pfilters.api as pf
from pfilters.models.model_file import load_model
from pfilters.stats.information import entropy
from pfilters.training import corpora, respelling
from pfilters.training.languages import language_of
from pfilters.training.sources import names
from tests.experiments.tables import percent, write_table

PREAMBLE = 300  # words; the declarations open with titles and formulas


def by_entropy(words):
    first, last = (entropy(np.array(list(Counter(word[end] for word in set(words)).values()))) for end in (0, -1))
    return "undetermined" if first == last else "forward" if first > last else "reversed"


def by_model(words):
    return pf.script_type(corpora.coded(words)).direction


def cell(texts, method, is_ordered):
    said = [(method(words), "forward") for words in texts]
    said += [(method(respelling.mirrored(words, None)), "reversed") for words in texts]
    right = percent(is_ordered and answer == truth for answer, truth in said)
    return f"{right:.1f} ({percent(answer != 'undetermined' for answer, _ in said) - right:.1f})"


if __name__ == "__main__":
    frozen = [name for name in names("letters") if name in names("frozen")]
    assert not set(map(language_of, frozen)) & set(load_model("direction").languages)
    whole = [corpora.words(name) for name in frozen]
    samples = {
        "declarations": whole,
        "200 words of each": [words[PREAMBLE : PREAMBLE + 200] for words in whole],
        "40 words": [words[PREAMBLE : PREAMBLE + 40] for words in whole],
        "whole, no spaces": [[sum(words, ())] for words in whole],
        "real syllabaries": [corpora.words(name) for name in names("syllabary")],
        "real abjads": [corpora.words(name) for name in names("abjad")],
        "shuffled": [respelling.shuffled(words, Random(0)) for words in whole],
    }
    rows = [
        [label, len(texts), *(cell(texts, method, label != "shuffled") for method in (by_model, by_entropy))]
        for label, texts in samples.items()
    ]
    write_table("direction-accuracy", ["texts", "number", "script-type", "baseline"], rows)
