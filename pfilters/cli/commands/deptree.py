"""Propose a dependency tree for each sentence.

Reads a words table or a treebank, and writes each word's head with the probability that it is right. The classes
are opaque labels. From raw words, expect about half of the heads to be wrong.

Examples:
  normalize --rows sentence book.txt | word-classes | deptree
  deptree --from conllu --to conllu tagged.conllu > parsed.conllu
  deptree --method sukhotin words.tsv | pfilters score --gold trees.tsv
"""

import argparse
from itertools import chain
from pathlib import Path

from pfilters.cli.job import Job
from pfilters.cli.options.parser import add_method
from pfilters.core.errors import UsageError
from pfilters.core.result import Source
from pfilters.formats.conllu import read_sentences
from pfilters.formats.treebanks import TAGS, Treebank, as_treebank, conllu_lines, read_treebank, with_punctuation
from pfilters.formats.words_table import Words, read_words
from pfilters.models.model_file import load_model
from pfilters.syntax.trees import LONGEST_SENTENCE, METHODS, dependency_trees


def add_options(parser: argparse.ArgumentParser) -> None:
    add_method(parser, METHODS, "the grammar that the text suggests, the paper's tree, or each word under the next")
    add = parser.add_argument
    add("--from", dest="reads", choices=("words", "conllu"), default="words", help="the input (default: words)")
    add("--to", choices=("words", "conllu"), default="words", help="the output (default: words)")
    add("--tags", choices=TAGS, help=f"what a treebank's classes are (default: {TAGS[0]})")
    add("--model", "--prior", type=Path, metavar="FILE", help="another model, such as one that you have trained")


def run(args: argparse.Namespace, job: Job) -> None:
    if args.tags and args.reads != "conllu":
        raise UsageError("--tags needs --from conllu")
    if args.format and args.to == "conllu":
        raise UsageError("--format does not go with --to conllu")
    model = load_model("syntax", args.model)

    def parse(given: Words | Treebank) -> tuple[list[int], list[float]]:
        bare = given.bare if isinstance(given, Treebank) else given
        trees = dependency_trees(bare.text(), bare.columns["class"], args.method, model, job.progress)
        heads, confidence = trees.heads.tolist(), trees.confidence.astype(float).round(3).tolist()
        _note_long_rows(job, bare)
        if trees.order.doubt:
            job.note(f"{trees.order.doubt}; the trees may mean nothing, and their confidence was lowered")
        return with_punctuation(given, heads, confidence) if isinstance(given, Treebank) else (heads, confidence)

    def write(trees: tuple[list[int], list[float]]) -> None:
        given, (heads, confidence) = inputs[job.source], trees
        words = given.words if isinstance(given, Treebank) else given
        if args.to == "conllu":
            sentences = given.sentences if isinstance(given, Treebank) else as_treebank(words)
            job.write("".join(conllu_lines(sentences, heads, confidence, job.source)))
        elif job.rich:
            from pfilters.cli.views.trees import trees_view

            job.show(trees_view(words, heads, confidence), job.source)
        else:
            job.writer.write({**words.columns, "head": heads, "confidence": confidence}, job.source)

    inputs = _read(args, job)
    job.in_parallel(inputs, parse, write)


def _read(args: argparse.Namespace, job: Job) -> dict[Source, Words | Treebank]:
    if args.reads == "words":
        return job.some({**read_words(job.tables())}, made_by="word-classes")
    sentences = chain.from_iterable(read_sentences(job.blocks(path)) for path in job.files)
    treebank = read_treebank(sentences, args.tags or TAGS[0])
    return job.some({None: treebank} if treebank.sentences else {}, made_by="a tagger that writes CoNLL-U")


def _note_long_rows(job: Job, words: Words) -> None:
    lengths = [len(rows) for rows in words.sentences()]
    if 10 * sum(length for length in lengths if length > LONGEST_SENTENCE) > sum(lengths):
        job.note(
            f"rows of up to {max(lengths):,} words were parsed in pieces "
            f"of {LONGEST_SENTENCE} or fewer; if they are not sentences, use normalize --rows sentence"
        )
