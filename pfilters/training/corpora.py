"""Readers for the public corpora. Each takes a name from sources.toml."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from random import Random
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import regex

from pfilters.core.alphabet import GAP
from pfilters.core.arrays import run_starts
from pfilters.core.text import Text
from pfilters.formats.blocks import string_blocks
from pfilters.normalize.reading import normalize_files
from pfilters.normalize.rules import Rules
from pfilters.training.sources import SOURCES

Spelling = tuple[str, ...]  # letters, each with its marks


class Token(NamedTuple):
    word: str
    tag: str  # the part of speech, with the case if it has one
    head: int  # the position in the sentence from 1; 0 is the root
    relation: str  # to the head, without its subtype
    lemma: str


def plain_text(name: str) -> str:
    """The running text, without markup or the publisher's notices."""
    path = SOURCES[name].path
    match SOURCES[name].format:
        case "udhr":
            return "\n".join(filter(None, map(str.strip, ElementTree.parse(path).getroot().itertext())))
        case "bible":
            return "\n".join(verses(name).values())
        case "conllu":
            return "\n".join(line.partition(" = ")[2] for line in _lines(name) if line.startswith("# text = "))
        case "cltk":
            return regex.sub("<.*?>", "", "\n".join(json.loads(path.read_bytes())["text"].values()))
        case "gutenberg":
            book = regex.search(r"(?s)\*\*\* START OF[^\n]*(.*?)\nEnd of (the )?Project Gut", "\n".join(_lines(name)))
            assert book, f"{path} lacks the marks of Project Gutenberg"
            return book[1].strip()
        case "linearb":  # the entries that have nothing but syllabic signs
            entries = (line.strip(' ",') for line in _lines(name) if line.startswith(" " * 8 + '"'))
            return "\n".join(sorted({word for word in entries if regex.fullmatch("[\U00010000-\U0001004d]{2,}", word)}))
        case "lineara":  # a line for each inscription, with its whole groups of two signs or more
            lists = regex.findall(r'(?s)"words": (\[.*?\])', path.read_text("utf-8"))
            groups = (regex.findall('(?<=")[\U00010600-\U00010736]{2,}(?=")', listed) for listed in lists)
            return "\n".join(" ".join(line) for line in groups if line)
        case _:
            return "\n".join(_lines(name))


@cache
def text(name: str) -> Text:
    """As `normalize` reads it."""
    return normalized(plain_text(name))


def normalized(raw: str, **rules: Any) -> Text:
    return normalize_files([string_blocks(raw)], Rules(prose=True, **rules), "the text")


def rows(text: Text) -> list[list[Spelling]]:
    """The words of each row, without their gaps."""
    vocabulary = text.vocabulary
    spellings = [tuple(text.letters[code] for code in word if code != GAP) for word in vocabulary.words]
    tokens = np.split(vocabulary.tokens, run_starts(vocabulary.rows)[1:])
    return [[spellings[token] for token in row.tolist() if spellings[token]] for row in tokens]


def words(name: str) -> list[Spelling]:
    return [word for row in rows(text(name)) for word in row]


@cache
def word_lists() -> dict[str, Counter[Spelling]]:
    """Kim & Snyder's 503 languages, by ISO 639-3 code."""
    lists: dict[str, Counter[Spelling]] = defaultdict(Counter)
    for path in sorted(SOURCES["lists"].path.iterdir()):
        listed = normalized(path.read_text("utf-8"), format="wordlist")
        for row, count in zip(rows(listed), listed.row_counts.tolist(), strict=True):
            for word in row:
                lists[path.name][word] += count
    return dict(lists)


def pronunciations(name: str) -> list[Spelling]:
    """A WikiPron list's distinct words as IPA segments, in random order. Tones and other lone marks are left out."""
    entries = (line.split("\t")[1].split() for line in _lines(name))
    distinct = sorted({tuple(x for x in entry if regex.match(r"[\p{Ll}\p{Lo}]", x)) for entry in entries} - {()})
    return Random(0).sample(distinct, len(distinct))


def coded(sample: Iterable[Spelling] | Mapping[Spelling, int]) -> Text:
    """Running words, or words with counts, as the methods take them."""
    if isinstance(sample, Mapping):
        return Text.from_rows([[word] for word in sample], list(sample.values()))
    return Text.from_rows([sample])


def verses(name: str) -> dict[str, str]:
    """A Bible's verses by their ids, such as b.MAT.1.1."""
    segments = ElementTree.parse(SOURCES[name].path).iter("seg")
    return {segment.attrib["id"]: " ".join((segment.text or "").split()) for segment in segments}


def trees(name: str) -> list[list[Token]]:
    """A treebank's sentences of two words or more, in lower case and without punctuation."""
    sentences = []
    for fields in _conllu_sentences(name):
        by_id = {row[0]: row for row in fields}
        kept = [row for row in fields if row[3] != "PUNCT"]
        positions = {row[0]: position for position, row in enumerate([["0"], *kept])}
        tokens = []
        for _, form, lemma, tag, _, features, head, relation, *_ in kept:
            while head not in positions:
                head = by_id[head][6]
            case = regex.search(r"(?:^|\|)Case=([^|]*)", features)
            form, lemma = (spelling.lower().replace(" ", "") for spelling in (form, lemma))
            tag += f".{case[1]}" if case else ""
            tokens.append(Token(form, tag, positions[head], relation.partition(":")[0], lemma))
        if len(tokens) >= 2:
            sentences.append(tokens)
    return sentences


def segmented(name: str, level: str = "word") -> list[list[str]]:
    """Each line's words or, at level "morph", its morphs, with nothing but letters."""
    match SOURCES[name].format, level:
        case "phonemes", "word":  # capitals, digits and symbols are all phonemes
            return [line.split() for line in _lines(name) if line.strip()]
        case "conllu", "word":
            lines = [[row[1] for row in fields] for fields in _conllu_sentences(name)]
        case "sigmorphon", _:
            joint = " " if level == "morph" else ""
            lines = [line.split("\t")[1].replace(" @@", joint).split() for line in _lines(name)]
        case "gloss", _:
            cut = r"[\s=-]" if level == "morph" else r"\s"
            lines = [regex.split(cut, line[2:]) for line in _lines(name) if line.startswith(r"\m")]
        case _:
            raise ValueError(f"{name} is not divided into {level}s")
    bare = ([regex.sub(r"\P{L}", "", unicodedata.normalize("NFC", unit.lower())) for unit in line] for line in lines)
    return [[unit for unit in line if unit] for line in bare if any(line)]


def cognates(name: str) -> list[tuple[list[str], list[str]]]:
    """Words of a lost language with their cognates in a known one. Either side may be empty."""
    cells = (
        [[word for word in cell.split("|") if word != "_"] for cell in line.split("\t")] for line in _lines(name)[1:]
    )
    return [(lost, known) for lost, known in cells]


def zodiac_408() -> tuple[list[int], dict[int, str]]:
    """The cipher's signs as numbers, and the letter that each stands for."""
    signs, letters, *_ = SOURCES["zodiac-408-key"].path.read_bytes().splitlines()
    cipher = b"".join(SOURCES["zodiac-408"].path.read_bytes().split())
    return list(cipher), dict(zip(signs, letters.decode().lower(), strict=True))


def _lines(name: str) -> list[str]:
    return SOURCES[name].path.read_text("utf-8-sig").rstrip("\n").split("\n")


def _conllu_sentences(name: str) -> list[list[list[str]]]:
    sentences: list[list[list[str]]] = []
    for fields in (line.split("\t") for line in _lines(name)):
        if fields[0] == "1":
            sentences.append([])
        if fields[0].isdigit():  # not a comment, a range or an empty node
            sentences[-1].append(fields)
    return sentences
