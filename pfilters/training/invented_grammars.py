"""Invented relatives of a treebank's language, so that the model meets more kinds of grammar.

After Wang & Eisner (2016), "The Galactic Dependencies treebanks": one language's trees in another's word order.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from random import Random
from statistics import fmean
from typing import NamedTuple

from pfilters.training.corpora import Token

Treebank = list[list[Token]]
Kind = tuple[bool, str]  # of a dependent: whether it belongs to a clause and not to a noun phrase, and its relation

CLAUSAL = {"nsubj", "obj", "iobj", "obl", "csubj", "ccomp", "xcomp", "advcl", "aux", "cop", "mark", "expl"}
# Relations that keep their side in every language, and whether they stand inside the other dependents or outside.
IN_PLACE = {"flat": -1, "fixed": -1, "goeswith": -1, "appos": 0, "conj": 1, "cc": 1, "parataxis": 1, "list": 1}
SIMILAR_TAGS = {"PROPN": "NOUN", "AUX": "VERB", "DET": "PRON", "SCONJ": "ADP", "PART": "ADV", "NUM": "ADJ"}
INFLECTED = ["NOUN", "VERB", "ADJ", "AUX", "DET", "PRON"]


class Habit(NamedTuple):
    """Where a language puts one kind of dependent."""

    before: float  # the share that stand before their head
    outward: float  # from 0, if they stand next to the head, to 1, if beyond all the others


def relative(sentences: Treebank, orders: Sequence[dict[Kind, Habit]], random: Random) -> Treebank:
    """`orders` has the `word_order` of the languages that may lend theirs."""
    if random.random() < 0.6:
        sentences = random.choice([agglutinated, analytic])(sentences, random)
    if random.random() < 0.65:
        sentences = reordered(sentences, mixed_order(orders, random), random)
    if random.random() < (0.6 if fmean(map(len, sentences)) < 12 else 0.1):
        sentences = coordinated(sentences, random)
    if random.random() < 0.45:
        sentences = random.choice([stemmed, inflected, logographic])(sentences, random)
    return sentences


def agglutinated(sentences: Treebank, random: Random) -> Treebank:
    """Some kinds of function word become endings of their heads, or just go."""
    bound = {tag for tag in ("ADP", "DET", "AUX", "PART", "SCONJ", "PRON") if random.random() < 0.6}
    lost, has_cases = {"DET", *(tag for tag in sorted(bound) if random.random() < 0.25)}, random.random() < 0.6
    free_share = random.choice([0, 0.15, 0.3])
    result = []
    for sentence in sentences:
        tokens, heads, kept = list(sentence), {token.head for token in sentence}, []
        for position, token in enumerate(sentence, 1):
            tag, number = part_of_speech(token), _number(token.word)
            if tag not in bound or position in heads or not token.head or number % 100 < 100 * free_share:
                kept.append(position)
            elif tag not in lost:
                host = tokens[token.head - 1]
                case = f"{part_of_speech(host)}.{number % 6}" if has_cases and tag == "ADP" else host.tag
                tokens[token.head - 1] = host._replace(word=host.word + token.word[:2], tag=case)
        result.append(_arranged(tokens, kept))
    return result


def analytic(sentences: Treebank, random: Random) -> Treebank:
    """The endings of nouns become postpositions, and those of verbs become auxiliaries. Articles may go."""
    nouns, verbs, articles = (random.random() < share for share in (0.8, 0.7, 0.5))
    forms, clauses = random.choice([3, 8, 20]), random.choice([(), ("advcl",), ("advcl", "acl", "ccomp", "xcomp")])
    unmarked = random.choice([(), ("nsubj",), ("nsubj", "obj")])

    def particles(token: Token, is_marked: bool) -> Iterator[tuple[str, str, str]]:
        tag, _, case = token.tag.partition(".")
        ending = _number(token.word[len(commonprefix([token.word, token.lemma])) :][-2:])
        if nouns and token.relation in ("nsubj", "obj", "iobj", "obl", "nmod") and not is_marked:
            if token.relation not in unmarked and tag in ("NOUN", "PROPN", "PRON"):
                yield "ADP", "case", f"{case or token.relation}"
        elif verbs and tag == "VERB":
            if ending % 5:
                yield "AUX", "aux", f"{ending % forms}"
            if ending % 7 < 2:
                yield "AUX", "aux", f"second {ending % 3}"
            if token.relation in clauses and not is_marked:
                yield "SCONJ", "mark", f"{token.relation} {ending % 2}"

    result = []
    for sentence in sentences:
        tokens, order, heads = list(sentence), [], {token.head for token in sentence}
        marked = {token.head for token in sentence if token.relation in ("case", "mark")}
        for position, token in enumerate(sentence, 1):
            if articles or token.relation != "det" or position in heads or len(token.word) > 3:
                order.append(position)
            if part_of_speech(token) in ("NOUN", "PROPN") * nouns + ("VERB",) * verbs and len(token.lemma) > 1:
                tokens[position - 1] = token._replace(word=token.lemma, tag=part_of_speech(token))
            for tag, relation, meaning in particles(token, position in marked):
                word = f"{_number(meaning):03x}"[: 1 + _number(meaning) % 5 // 2]
                tokens.append(Token(word, tag, position, relation, word))
                order.append(len(tokens))
        result.append(_arranged(tokens, order))
    return result


def word_order(sentences: Treebank) -> dict[Kind, Habit]:
    places: dict[Kind, list[tuple[bool, float]]] = defaultdict(list)
    for sentence in sentences:
        for head, dependents in enumerate(_dependents(sentence)):
            for word, outward in _outward(head, dependents).items() if head else ():
                places[_kind(sentence, word)].append((word < head, outward))
    return {kind: Habit(*map(fmean, zip(*seen, strict=True))) for kind, seen in places.items() if len(seen) >= 15}


def mixed_order(orders: Sequence[dict[Kind, Habit]], random: Random) -> dict[Kind, Habit]:
    """One language's order of clauses, and its own or another's of noun phrases, with a few changes."""
    # Nearly half of the world's languages end their clauses with the verb, but few of the treebanks do.
    clauses = random.choices(orders, [1 + 3 * (order[True, "obj"].before > 0.8) for order in orders])[0]
    phrases = random.choice(orders) if random.random() < 0.3 else clauses
    strictness, mixed = random.choice([1, 1, 2, 4]), {}
    for kind in sorted({kind for order in orders for kind in order if kind[1] not in IN_PLACE}):
        lender = random.choice(orders) if random.random() < 0.12 else clauses if kind[0] else phrases
        if kind in lender:
            before, outward = lender[kind]
            mixed[kind] = Habit(before**strictness / (before**strictness + (1 - before) ** strictness), outward)
    return mixed


def reordered(sentences: Treebank, order: dict[Kind, Habit], random: Random) -> Treebank:
    """Only as many dependents change sides as must, so what the language does with particular words is kept."""
    own = word_order(sentences)

    def place(kind: Kind, before: bool, outward: float) -> float:
        if kind not in order:
            return (-1 if before else 1) * (2 + outward + IN_PLACE.get(kind[1], 0))
        was, wanted = own.get(kind, Habit(before, 0)).before, order[kind].before
        stays = wanted / max(was, 1e-6) if before else (1 - wanted) / max(1 - was, 1e-6)
        side = -1 if before == (random.random() < stays) else 1
        return side * (0.75 * order[kind].outward + 0.25 * outward + random.gauss(2, 0.06))

    def phrase(sentence: list[Token], dependents: list[list[int]], head: int) -> list[int]:
        places = {head: 0.0}
        for word, outward in _outward(head, dependents[head]).items():
            places[word] = place(_kind(sentence, word), word < head, outward)
        members = sorted(places, key=places.__getitem__)
        return [w for word in members for w in ([head] if word == head else phrase(sentence, dependents, word))]

    result = []
    for sentence in sentences:
        dependents = _dependents(sentence)
        result.append(_arranged(sentence, [w for root in dependents[0] for w in phrase(sentence, dependents, root)]))
    return result


def coordinated(sentences: Treebank, random: Random) -> Treebank:
    """Longer sentences: some short ones join the one before, by a conjunction or without."""
    conjunctions = [token for sentence in sentences for token in sentence if token.relation == "cc"]
    share, linked = random.uniform(0.3, 0.8), random.random() * bool(conjunctions)
    result: Treebank = []
    for sentence in sentences:
        if not result or len(result[-1]) + len(sentence) > 30 or random.random() > share:
            result.append(sentence)
            continue
        first, root = result.pop(), _dependents(sentence)[0][0]
        link = [random.choice(conjunctions)._replace(head=len(first) + 1 + root)] if random.random() < linked else []
        shift, top = len(first) + len(link), _dependents(first)[0][0]
        second = [
            t._replace(head=t.head + shift) if t.head else t._replace(head=top, relation="conj") for t in sentence
        ]
        result.append(first + link + second)
    return result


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
        [t._replace(word=t.word + random.choice(endings.get(part_of_speech(t)) or [""])) for t in sentence]
        for sentence in sentences
    ]


def logographic(sentences: Treebank, random: Random) -> Treebank:
    """A sign for every few letters of a word's lemma."""
    step = random.randint(3, 4)

    def signs(token: Token) -> str:
        word = token.lemma if len(token.lemma) > 1 else token.word
        return "".join(chr(0x4E00 + _number(word[n : n + step]) % 2000) for n in range(0, len(word), step))

    return [[token._replace(word=signs(token)) for token in sentence] for sentence in sentences]


def other_classes(sentences: Treebank, random: Random) -> list[str]:
    """A class for each running word: some parts of speech merged, some split by the last letter, cases or none."""
    merged = {tag: into for tag, into in SIMILAR_TAGS.items() if random.random() < 0.15}
    split = {tag: random.randint(2, 4) for tag in [*INFLECTED, "ADP", "PART"] if random.random() < 0.15}
    keep_case = random.random() < 0.6

    def label(token: Token) -> str:
        part, _, case = token.tag.partition(".")
        return f"{merged.get(part, part)}.{case * keep_case}.{ord(token.word[-1]) % split.get(part, 1)}"

    return [label(token) for sentence in sentences for token in sentence]


def part_of_speech(token: Token) -> str:
    return token.tag.partition(".")[0]


def _number(word: str) -> int:
    return zlib.crc32(word.encode())


def _kind(sentence: list[Token], word: int) -> Kind:
    token = sentence[word - 1]
    return token.relation in CLAUSAL or part_of_speech(sentence[token.head - 1]) == "VERB", token.relation


def _dependents(sentence: list[Token]) -> list[list[int]]:
    """For each position, from the root's 0."""
    dependents: list[list[int]] = [[] for _ in range(len(sentence) + 1)]
    for position, token in enumerate(sentence, 1):
        dependents[token.head].append(position)
    return dependents


def _outward(head: int, dependents: list[int]) -> dict[int, float]:
    sides = [word for word in dependents if word < head][::-1], [word for word in dependents if word > head]
    return {word: (rank + 0.5) / len(side) for side in sides for rank, word in enumerate(side)}


def _arranged(sentence: list[Token], order: list[int]) -> list[Token]:
    moved = {old: new for new, old in enumerate([0, *order])}
    return [Token(word, tag, moved[head], *rest) for word, tag, head, *rest in (sentence[old - 1] for old in order)]
