"""Invented relatives of a treebank's language, so that the model meets more kinds of grammar.

After Wang & Eisner (2016), "The Galactic Dependencies treebanks".
"""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from pfilters.training.corpora import Token

Treebank = list[list[Token]]

NOMINAL = {"NOUN", "PROPN", "PRON"}
SIMILAR_TAGS = {"PROPN": "NOUN", "AUX": "VERB", "DET": "PRON", "SCONJ": "ADP", "PART": "ADV", "NUM": "ADJ"}
INFLECTED = ["NOUN", "VERB", "ADJ", "AUX", "DET", "PRON"]


def relative(sentences: Treebank, random: Random) -> Treebank:
    if random.random() < 0.4:
        sentences = agglutinated(sentences, random)
    if random.random() < 0.6:
        sentences = reordered(sentences, random)
    if random.random() < 0.4:
        sentences = random.choice([stemmed, inflected])(sentences, random)
    return retagged(sentences, random) if random.random() < 0.6 else sentences


def agglutinated(sentences: Treebank, random: Random) -> Treebank:
    """Some kinds of function word become endings of their heads; articles just go."""
    bound = {tag for tag in ("ADP", "DET", "AUX", "PART", "SCONJ") if random.random() < 0.6}
    result = []
    for sentence in sentences:
        tokens, heads, kept = list(sentence), {token.head for token in sentence}, []
        for position, token in enumerate(sentence, 1):
            if _part_of_speech(token) not in bound or position in heads or not token.head:
                kept.append(position)
            elif _part_of_speech(token) != "DET":
                host = tokens[token.head - 1]
                tokens[token.head - 1] = host._replace(word=host.word + token.word[:2])
        result.append(_arranged(tokens, kept))
    return result


def reordered(sentences: Treebank, random: Random) -> Treebank:
    """Some kinds of dependent change sides. As in real languages, they tend to do so together."""

    def maybe(probability: float) -> bool:
        return random.random() < probability

    everything = maybe(0.3)
    under_verbs, elsewhere = everything ^ maybe(0.15), everything ^ maybe(0.25)
    moves: dict[Any, bool] = {"conjunct": False, "subject": maybe(0.1), "adposition": everything ^ maybe(0.1)}

    def changes_side(kind: Any) -> bool:
        if kind not in moves:
            verbal, tag = kind
            moves[kind] = (under_verbs if verbal else elsewhere) ^ maybe(0.1 if tag == "NOUN" else 0.3)
        return moves[kind]

    return [_arranged(sentence, _order(sentence, changes_side)) for sentence in sentences]


def _order(sentence: list[Token], changes_side: Callable[[Any], bool]) -> list[int]:
    tags = ["", *map(_part_of_speech, sentence)]
    dependents = defaultdict(list)
    for position, token in enumerate(sentence, 1):
        dependents[token.head].append(position)

    def kind(head: int, word: int) -> Any:
        if "CCONJ" in (tags[word], *(tags[below] for below in dependents[word])):
            return "conjunct"
        if tags[head] == "VERB" and [word] == [w for w in dependents[head] if w < head and tags[w] in NOMINAL][:1]:
            return "subject"
        if tags[word] == "ADP":
            return "adposition"
        return tags[head] == "VERB", "NOUN" if tags[word] in NOMINAL else tags[word]

    def phrase(head: int) -> list[int]:
        order = [head]
        for word in sorted(dependents[head], key=lambda word: abs(word - head)):
            order = phrase(word) + order if (word < head) != changes_side(kind(head, word)) else order + phrase(word)
        return order

    return [position for root in dependents[0] for position in phrase(root)]


def stemmed(sentences: Treebank, random: Random) -> Treebank:
    letters = random.randint(2, 5)
    return [[token._replace(word=token.word[:letters]) for token in sentence] for sentence in sentences]


def inflected(sentences: Treebank, random: Random) -> Treebank:
    """Some parts of speech get one of a few endings, at random."""
    endings = {
        tag: [chr(0xE000 + 4 * n + form) for form in range(random.choice([0, 2, 3, 4]))]
        for n, tag in enumerate(INFLECTED)
    }
    return [
        [t._replace(word=t.word + random.choice(endings.get(_part_of_speech(t)) or [""])) for t in sentence]
        for sentence in sentences
    ]


def retagged(sentences: Treebank, random: Random) -> Treebank:
    """Other classes: some merged, some split by the last letter, with or without the cases."""
    merged = {tag: into for tag, into in SIMILAR_TAGS.items() if random.random() < 0.2}
    split = {tag: random.randint(2, 4) for tag in [*INFLECTED, "ADP", "PART"] if random.random() < 0.2}
    keep_case = random.random() < 0.6

    def tag(token: Token) -> str:
        part, _, case = token.tag.partition(".")
        return f"{merged.get(part, part)}.{case * keep_case}.{ord(token.word[-1]) % split.get(part, 1)}"

    return [[token._replace(tag=tag(token)) for token in sentence] for sentence in sentences]


def _part_of_speech(token: Token) -> str:
    return token.tag.partition(".")[0]


def _arranged(sentence: list[Token], order: list[int]) -> list[Token]:
    moved = {old: new for new, old in enumerate([0, *order])}
    return [Token(word, tag, moved[head]) for word, tag, head in (sentence[old - 1] for old in order)]
