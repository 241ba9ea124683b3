"""The figures of word-classes(1) and deptree(1): python -m tests.experiments.syntax"""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np

import pfilters.api as pf
from pfilters.core.text import Text
from pfilters.models.model_file import load_model
from pfilters.training import corpora
from pfilters.training.languages import language_of
from pfilters.training.sources import SOURCES, names
from tests.experiments.tables import percent, write_headline, write_table

TREEBANKS = {name.removesuffix("-ud").title(): corpora.trees(name) for name in sorted(names("trees"))}


def text_of(treebank):
    return Text.from_rows([token.word for token in sentence] for sentence in treebank)


def tags_of(treebank):
    return [token.tag for sentence in treebank for token in sentence]


def parsed(treebank, method="grammar"):
    """From the given classes, and from raw words."""
    text = text_of(treebank)
    return [pf.dependency_trees(text, classes, method) for classes in (tags_of(treebank), pf.word_classes(text))]


def attachment(treebank, trees):
    given, raw = (pf.score_trees(one, [[token.head for token in sentence] for sentence in treebank]) for one in trees)
    return [given.undirected, given.directed, raw.undirected, raw.directed, raw.chain_undirected, raw.chain_directed]


def accuracy_tables(found):
    def mean(sentences, method):
        parts = [treebank[:sentences] for treebank in TREEBANKS.values()]
        return np.mean([attachment(part, parsed(part, method)) for part in parts], axis=0)

    rows = {name: attachment(treebank, found[name]) for name, treebank in TREEBANKS.items()}
    rows["mean"] = whole = np.mean(list(rows.values()), axis=0)
    rows |= {"mean, 100 sentences": mean(100, "grammar"), "mean, sukhotin": mean(None, "sukhotin")}
    cells = [[name, *(f"{row[n]:.1f} / {row[n + 1]:.1f}" for n in (0, 2, 4))] for name, row in rows.items()]
    write_table("trees-accuracy", ["treebank", "given classes", "raw words", "the chain"], cells)
    question = "How do the words connect?", "`deptree`", "heads right from raw words"
    write_headline("trees", [*question, f"{whole[3]:.0f}%", f"{whole[5]:.0f}% by linking neighbours"])


def confidence_table(found):
    gold = np.array([token.head for treebank in TREEBANKS.values() for sentence in treebank for token in sentence])
    limits, rows = [0, 0.2, 0.4, 0.6, 0.8, 1.1], []
    for label, trees in zip(("given classes", "raw words"), zip(*found.values(), strict=True), strict=True):
        right = np.concatenate([one.heads for one in trees]) == gold
        confidence = np.concatenate([one.confidence for one in trees])
        bands = [(low <= confidence) & (confidence < high) for low, high in pairwise(limits)]
        rows.append([label, *(f"{percent(right[band]):.0f} ({percent(band):.0f})" for band in bands)])
    write_table("trees-confidence", ["confidence from", *limits[:-1]], rows)


def purity_table(found):
    rows = []
    for name, treebank in TREEBANKS.items():
        parts = [tag.partition(".")[0] for tag in tags_of(treebank)]
        counts = Counter(zip(found[name][1].classes, parts, strict=True))
        commonest = {label: count for (label, _), count in reversed(counts.most_common())}
        rows.append([name, 100 * sum(commonest.values()) / len(parts), 100 * max(Counter(parts).values()) / len(parts)])
    rows.append(["mean", *np.mean([row[1:] for row in rows], axis=0)])
    write_table("word-classes-accuracy", ["treebank", "default", "one class"], rows)


def control_table():
    random, english = Random(0), [[token.word for token in sentence] for sentence in TREEBANKS["English"]]
    generated = [line.split() for line in corpora.plain_text("self-citation").splitlines() if line[:1] != "#"]
    texts = {
        "English": Text.from_rows(english),
        "Finnish": text_of(TREEBANKS["Finnish"]),
        "Latin, much of it verse": text_of(corpora.trees("latin-ud")),
        "English, words shuffled": Text.from_rows(random.sample(row, len(row)) for row in english),
        "one sentence, 500 times": Text.from_rows(english[:1] * 500),
        "Voynich manuscript": pf.normalize(SOURCES["ZL3b-n"].path.read_text("utf-8"), format="ivtff"),
        "its generated imitation": Text.from_rows(filter(None, generated)),
    }
    rows = []
    for label, text in texts.items():
        trees = pf.dependency_trees(text, pf.word_classes(text, keep_rows=True))
        order = trees.order
        rows.append([label, f"{order.agreement:.0%}", f"{trees.confidence.mean():.2f}", "yes" if order.doubt else "no"])
    write_table("trees-controls", ["text", "same order", "mean confidence", "note"], rows)


if __name__ == "__main__":
    assert not set(map(language_of, names("trees"))) & set(load_model("syntax").languages)
    all_trees = {name: parsed(treebank) for name, treebank in TREEBANKS.items()}
    accuracy_tables(all_trees)
    confidence_table(all_trees)
    purity_table(all_trees)
    control_table()
