"""Dress plain words as a raw text, with capitals, numerals, punctuation and final forms.

Few of the corpora have all of these, and those are much alike. So each function draws one set of conventions at random.
A capital is its letter with CAPITAL after it, and so on.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from pfilters.training.corpora import Spelling
from pfilters.training.excerpts import log_uniform

Rows = list[list[Spelling]]

CAPITAL, INITIAL, FINAL, ISOLATED = FORMS = ("^c", "^i", "^f", "^s")
FOREIGN = "~"  # stands before a letter of another script
DIVIDER = "divider"


class Typesetter:
    def __init__(self, words: Sequence[Spelling], foreign: Sequence[Spelling], rng: Random) -> None:
        self.rng, self.words, self.foreign = rng, words, foreign
        ranked = [word for word, _ in Counter(words).most_common()]
        self.has_case = rng.random() < 0.7
        share = rng.uniform(0.2, 0.4) if rng.random() < 0.1 else self.rate(0.9, 0.005, 0.2)  # as in German, or names
        self.names = {word for rank, word in enumerate(ranked) if rng.random() < share and (rank > 20 or rank % 3 == 0)}
        self.clitics = [word[-rng.randint(1, 3) :] for word in rng.choices(words, k=rng.choice([1, 2, 5, 30]))]
        self.rates = {
            "number": self.rate(0.65, 0.0005, 0.06),
            "borrowed name": self.rate(0.6, 0.003, 0.06),
            "foreign word": self.rate(0.3, 0.001, 0.03),
            "acronym": self.rate(0.5, 0.001, 0.015),
            "initial": self.rate(0.3, 0.001, 0.01),
            "heading": self.rate(0.4, 0.003, 0.05),
            "hyphen": self.rate(0.8, 0.001, 0.04),
            "apostrophe": self.rate(0.5, 0.001, 0.05),
            "abbreviation": self.rate(0.15, 0.001, 0.02),
            "dash": self.rate(0.6, 0.001, 0.02),
            "symbol": self.rate(0.3, 0.0003, 0.004),
        }
        self.stops = {".": 1, "?": self.rate(0.7, 0.005, 0.3), "!": self.rate(0.5, 0.005, 0.3)}
        self.stops["..."] = self.rate(0.2, 0.005, 0.1)
        self.pauses = {",": self.rate(0.93, 0.02, 0.18), ";": self.rate(0.6, 0.001, 0.03)}
        self.pauses[":"] = self.rate(0.7, 0.001, 0.02)
        self.brackets = {pair: self.rate(0.4, 0.003, 0.3) for pair in ('""', "“”", "‘’", "()")}
        self.brackets |= {pair: self.rate(0.1, 0.003, 0.1) for pair in ("[]", "__", "„”", "¿?")}
        self.apostrophe, self.dash = rng.choice("'’"), rng.choice(["–", "–", "-", "--"])
        self.abbreviation_mark = rng.choice(".'\":")
        self.apart = rng.choices(["", ";:?!", '.,;:?!()“”"‘’[]'], [8, 1, 1])[0]  # these have spaces around them
        self.dash_apart, self.stop_inside, self.elides = (rng.random() < share for share in (0.7, 0.5, 0.3))
        self.sentence_length = log_uniform(5, 30, rng)
        self.number_kinds = [1, 0, 0, 0] if rng.random() < 0.2 else [rng.random() ** 2 for _ in range(4)]
        self.small_numbers = [int(log_uniform(1, 100, rng)) for _ in range(rng.choice([10, 100, 100]))]
        self.bracketed = self.rate(0.5, 0.05, 2)
        self.affixed, self.is_additive = self.rate(0.6, 0.02, 0.5), rng.random() < 0.12

    def rate(self, share_of_texts: float, low: float, high: float) -> float:
        return log_uniform(low, high, self.rng) if self.rng.random() < share_of_texts else 0

    def now(self, event: str) -> bool:
        return self.rng.random() < self.rates[event]

    def rows(self) -> Rows:
        rng, stream, sentences = self.rng, iter(self.words), []
        while words := list(islice(stream, 1 + round(rng.gammavariate(2.5, self.sentence_length / 2.5)))):
            sentences.append(self.sentence(words))
        layout = rng.choice(["sentences", "sentences", "paragraphs", "numbered", "wrapped", "wrapped", "verse"])
        if layout in ("wrapped", "verse"):
            words, width = [word for sentence in sentences for word in sentence], rng.randint(5, 14)
            rows = [words[start : start + width] for start in range(0, len(words), width)]
            return [[self.capitalised(row[0]), *row[1:]] for row in rows] if layout == "verse" else rows
        rows = []
        for sentence in sentences:
            if layout == "sentences" or not rows or rng.random() < 0.5:
                rows.append([tuple(str(len(rows) % 37 + 1))] if layout == "numbered" and self.rates["number"] else [])
            rows[-1] += sentence
        return rows

    def capitalised(self, word: Spelling, whole: bool = False) -> Spelling:
        def capital(sign: str) -> str:
            return sign + CAPITAL if self.has_case and sign.lstrip(FOREIGN)[:1].isalpha() and "^" not in sign else sign

        return tuple(map(capital, word)) if whole else (capital(word[0]), *word[1:])

    def sentence(self, plain: list[Spelling]) -> list[Spelling]:
        rng = self.rng
        if self.now("heading"):
            return [self.capitalised(word, whole=True) for word in plain[:4]]
        words = list(self.dressed(plain))
        words[0] = self.capitalised(words[0])
        stop = tuple(rng.choices(list(self.stops), list(self.stops.values()))[0])
        for (opening, closing), rate in ((tuple(pair), rate) for pair, rate in self.brackets.items()):
            if rng.random() < rate:
                first = rng.randrange(len(words)) if opening in "([_" or rng.random() < 0.5 else 0
                last = min(first + int(rng.paretovariate(0.8)) - 1, len(words) - 1) if first else len(words) - 1
                if last == len(words) - 1 and self.stop_inside:
                    words[last], stop = words[last] + stop, ()
                words[first] = (opening, *(self.capitalised(words[first]) if rng.random() < 0.4 else words[first]))
                words[last] += (closing,)
        for place in range(len(words) - 1):
            words[place] += tuple(mark for mark, rate in self.pauses.items() if rng.random() < rate)[:1]
        words[-1] += stop
        return [piece for word in words for piece in self.spaced_out(word)] if self.apart else words

    def spaced_out(self, word: Spelling) -> list[Spelling]:
        if len(word) > 1 and word[-1] in self.apart:
            return [*self.spaced_out(word[:-1]), word[-1:]]
        return [word[:1], *self.spaced_out(word[1:])] if len(word) > 1 and word[0] in self.apart else [word]

    def dressed(self, plain: list[Spelling]) -> Iterator[Spelling]:
        rng = self.rng
        for word in plain:
            word = self.capitalised(word) if word in self.names else word
            if self.now("number"):
                yield self.number()
            if self.now("borrowed name"):
                yield self.capitalised(rng.choice(self.foreign))
            if self.now("foreign word"):
                other = tuple(FOREIGN + letter for letter in rng.choice(self.foreign))
                if rng.random() < 0.2:
                    yield tuple(letter + CAPITAL for letter in other[:4])
                else:
                    yield (other[0] + CAPITAL * (rng.random() < 0.6), *other[1:])
            if self.now("acronym"):
                yield self.capitalised(tuple(x[0] for x in rng.choices(self.words, k=rng.randint(2, 4))), whole=True)
            if self.now("initial"):
                yield (*self.capitalised(rng.choice(self.words)[: rng.choice([1, 1, 2, 3])]), ".")
            if self.now("symbol"):
                mark = rng.choice("*/&")
                yield (*rng.choice(self.words), mark, *rng.choice(self.words)) if mark == "/" else (mark,)
            if self.now("hyphen"):
                other = rng.choice([word, rng.choice(self.clitics), *rng.choices(self.words, k=3)])
                word = (*word, "-", *other) if rng.random() < 0.7 else (*other[:3], "-", *word)
            if self.now("apostrophe"):
                clitic = rng.choice(self.clitics)
                word = (*clitic, self.apostrophe, *word) if self.elides else (*word, self.apostrophe, *clitic)
            if self.now("abbreviation"):
                letters = [other[0] for other in rng.choices(self.words, k=rng.randint(2, 4))]
                yield (*letters[:-1], self.abbreviation_mark, letters[-1])
            if self.now("dash"):
                if self.dash_apart:
                    yield tuple(self.dash)
                else:
                    word = (*word, *self.dash, *rng.choice(self.words))
            yield word

    def number(self) -> Spelling:
        rng = self.rng
        small, large = str(rng.choice(self.small_numbers)), int(log_uniform(10, 1000, rng))
        if self.is_additive:  # as in Roman and Aegean numbers
            value = int(log_uniform(1, 400, rng))
            return ("Ⅽ",) * (value // 100) + ("Ⅹ",) * (value // 10 % 10) + ("Ⅰ",) * (value % 10)
        year = str(2020 - int(log_uniform(1, 900, rng)))
        rounded = small + rng.choice(["0", "00", ",000", ".000", "%", "%"])
        joined = rng.choice([f"{small}.{large % 10}", f"{year}-{large}", f"{small}:{large}", f"{small}.", f"${large}"])
        number = tuple(rng.choices([small, year, rounded, joined], self.number_kinds)[0])
        if rng.random() < self.bracketed:
            return ("(", *number, ")")
        if rng.random() < self.affixed:
            clitic, joint = rng.choice(self.clitics), tuple(["", "-", self.apostrophe][len(self.names) % 3])
            return clitic + joint + number if self.elides else number + joint + clitic
        return number


def with_positional_forms(rows: Rows, rng: Random) -> Rows:
    """A few letters get a final form, as in Hebrew and Greek, or most get a form for each place, as in Arabic."""
    counts = Counter(sign for row in rows for word in row for sign in word if sign.isalpha() and sign == sign.lower())
    letters = [letter for letter, _ in counts.most_common(30)]
    is_cursive = rng.random() < 0.15
    endings = Counter(word[-1] for row in rows for word in row)
    weights = [(endings[letter] + 1) ** 0.6 for letter in letters]
    number = rng.randint(15, 60) if is_cursive else rng.randint(1, 8)
    final = set(rng.choices(letters, weights, k=number)) if letters else set()
    initial = {letter for letter in sorted(final) if is_cursive and rng.random() < 0.8}
    slips = rng.choice([0, 0.01, 0.05])  # abbreviations and loans keep the plain form

    def formed(word: Spelling) -> Iterator[str]:
        is_letter = [False, *(sign[0].isalpha() for sign in word), False]
        for place, sign in enumerate(word):
            starts = sign in initial and not is_letter[place]
            ends = sign in final and not is_letter[place + 2] and rng.random() >= slips
            yield sign + (ISOLATED if starts and ends else INITIAL if starts else FINAL if ends else "")

    spellings = {word: tuple(formed(word)) for word in dict.fromkeys(word for row in rows for word in row)}
    return [[spellings[word] for word in row] for row in rows]


def run_together(rows: Rows, rng: Random, divider: Spelling = ()) -> Rows:
    """With a divider, or nothing, in place of the spaces. Rows may stay, be joined, or be cut to one width."""
    after_row = divider if rng.random() < 0.3 else ()
    lines = [tuple(sign for word in row for sign in divider + word)[len(divider) :] + after_row for row in rows]
    if rng.random() < 0.35:
        return [[line] for line in lines]
    run = tuple(sign for row in rows for word in row for sign in divider + word)[len(divider) :]
    width = rng.choice([len(run), rng.randint(15, 100)])
    return [[run[start : start + width]] for start in range(0, len(run), width)]
