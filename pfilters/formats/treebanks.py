"""Treebanks: CoNLL-U read as a words table, and trees written as CoNLL-U."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from pfilters.core.errors import located
from pfilters.core.notation import spell
from pfilters.core.result import Source
from pfilters.formats.conllu import Token
from pfilters.formats.words_table import COLUMNS, Words

TAGS = ("upos+case", "upos", "xpos")


class Treebank(NamedTuple):
    sentences: list[list[Token]]
    words: Words  # every syntactic word
    bare: Words  # what is analysed: in lower case and without punctuation, as `normalize` would leave it


def read_treebank(sentences: Iterable[list[Token]], tags: str = TAGS[0]) -> Treebank:
    """The treebank's own trees are ignored, and with them its empty nodes."""
    treebank = Treebank([], *(Words({name: [] for name in COLUMNS}, []) for _ in range(2)))

    def add(words: Words, tokens: list[Token], spelling: Callable[[str], str]) -> None:
        words.starts.append(len(words.columns["word"]))
        words.columns["sentence"] += [str(len(words.starts))] * len(tokens)
        words.columns["word"] += [_spelled(spelling(token.form)) for token in tokens]
        is_untagged = all(token.upos == "X" and token.xpos != "_" for token in tokens)  # as `as_treebank` leaves it
        words.columns["class"] += [_class_of(token, "xpos" if is_untagged else tags) for token in tokens]

    for sentence in sentences:
        _check_numbers(sentence)
        treebank.sentences.append([token for token in sentence if "." not in token.id])
        add(treebank.words, _words(sentence), str)
        add(treebank.bare, _analysed(sentence), str.lower)
    return treebank


def _words(sentence: list[Token]) -> list[Token]:
    return [token for token in sentence if token.id.isdecimal()]


def _check_numbers(sentence: list[Token]) -> None:
    words = _words(sentence)
    if not words:
        raise located(sentence[0].file, sentence[0].line, "this sentence has no words; is the file complete?")
    for number, token in enumerate(words, 1):
        if token.id != str(number):
            raise located(token.file, token.line, f"word {token.id} stands where {number} should; number them from 1")
        if not token.form.strip():
            raise located(token.file, token.line, "the word is missing; CoNLL-U has _ in an empty field")


def _analysed(sentence: list[Token]) -> list[Token]:
    return [token for token in _words(sentence) if not _is_punctuation(token.form)] or _words(sentence)


@lru_cache(50_000)
def _is_punctuation(form: str) -> bool:
    """Unicode's punctuation, but for the signs that are read as words."""
    return bool(regex.fullmatch(r"(?:(?![%‰#&@*§_])[\p{P}`])+", form.strip()))


@lru_cache(50_000)
def _spelled(form: str) -> str:
    letters = regex.findall(r"\S\p{M}*|\s", unicodedata.normalize("NFC", form.strip()))
    return "".join(map(spell, letters))


def _class_of(token: Token, tags: str) -> str:
    upos, xpos = token.upos.strip(" _"), token.xpos.strip()
    if tags == "xpos" or not upos:
        if xpos in ("", "_"):
            advice = "choose other --tags, or use normalize --from conllu | word-classes"
            raise located(token.file, token.line, f"the word has no tag; {advice}")
        return xpos
    cases = [feature[5:] for feature in token.feats.split("|") if feature.startswith("Case=")]
    return ".".join([upos, *cases]) if tags == "upos+case" else upos


def as_treebank(words: Words) -> list[list[Token]]:
    """A words table's sentences, with the class as XPOS, and X, for unknown, as UPOS."""
    forms, classes = words.columns["word"], words.columns["class"]
    blank = Token("", 0, *"_" * 10)._replace(upos="X")
    return [
        [
            blank._replace(id=str(number), form=_as_field(forms[row], " "), xpos=_as_field(classes[row], "_"))
            for number, row in enumerate(rows, 1)
        ]
        for rows in words.sentences()
    ]


def _as_field(cell: str, space: str) -> str:
    return unicodedata.normalize("NFC", space.join(cell.split()))


def with_punctuation(
    treebank: Treebank, heads: Sequence[int], confidence: Sequence[float]
) -> tuple[list[int], list[float]]:
    """Extend the bare words' trees to all. A mark depends on the word before it or, at an end, on the root."""
    all_heads, all_confidence = [], []
    for sentence, rows in zip(treebank.sentences, treebank.bare.sentences(), strict=True):
        numbers = [0, *(int(token.id) for token in _analysed(sentence))]
        arcs = {number: (numbers[heads[row]], confidence[row]) for number, row in zip(numbers[1:], rows, strict=True)}
        root = previous = next(number for number, (head, _) in arcs.items() if not head)
        for number in range(1, len(_words(sentence)) + 1):
            head, probability = arcs.get(number, (previous if number < numbers[-1] else root, 0.0))
            previous = number if number in arcs else previous
            all_heads.append(head)
            all_confidence.append(probability)
    return all_heads, all_confidence


def conllu_lines(
    sentences: Iterable[list[Token]], heads: Iterable[int], confidence: Iterable[float], source: Source = None
) -> Iterator[str]:
    """The sentences with new trees. A `sent_id` is the source, if there is one, and a running number."""
    prefix = "" if source is None else regex.sub(r"[\s/]", "_", source) + "-"
    arcs = zip(heads, confidence, strict=True)
    for number, sentence in enumerate(sentences, 1):
        yield f"# sent_id = {prefix}{number}\n# text = {_written(sentence)}\n"
        for token in sentence:
            if token.id.isdecimal():
                head, probability = next(arcs)
                notes = [note for note in token.misc.split("|") if note.partition("=")[0] not in ("_", "Confidence")]
                misc = "|".join([f"Confidence={probability:.2f}", *filter(None, notes)])
                token = token._replace(head=str(head), deprel="dep" if head else "root", deps="_", misc=misc)
            yield "\t".join(field or "_" for field in token[2:]) + "\n"
        yield "\n"


def _written(sentence: list[Token]) -> str:
    ranges = [token.id.split("-") for token in sentence if "-" in token.id]
    parts = {str(n) for first, last in ranges for n in range(int(first), min(int(last), len(sentence)) + 1)}
    spaced = (
        token.form + " " * ("SpaceAfter=No" not in token.misc.split("|")) for token in sentence if token.id not in parts
    )
    return "".join(spaced).strip()
