import random
import string

import pytest

from pfilters.api import normalize, spell_word
from pfilters.decipher.context import map_by_context

ENCIPHER = str.maketrans(string.ascii_lowercase, "αβγδεζηθικλμνξοπρστυφχψωжя")


@pytest.fixture(scope="module")
def words(run, sample):
    return " ".join(run("normalize", sample).column("text")).split()[:900]


@pytest.fixture
def write(tmp_path):
    def table(rows, name="known", header="text"):
        (tmp_path / name).write_text("".join(f"{row}\n" for row in (header, *rows)))
        return tmp_path / name

    return table


def cognate(word):
    return word.replace("th", "d").replace("ea", "e").replace("ed", "t").translate(ENCIPHER)


def sentences(seed):
    """A language of 30 words, in which each word has its own likely successors."""
    grammar, rng = random.Random(0), random.Random(seed)
    successors = [grammar.sample(range(30), 4) for _ in range(30)]
    for _ in range(300):
        sentence = [rng.randrange(30)]
        while len(sentence) < 10:
            sentence.append(rng.choice(successors[sentence[-1]]))
        yield sentence


def test_finds_cognates_through_a_key_that_it_finds(run, write, words):
    result = run(f"word-map --known {write(words)} --relation language {write(map(cognate, words), 'unknown')}")
    best = {row["word"]: row["maps_to"] for row in result.rows if row["rank"] == "1"}
    assert len(result.rows) == 3 * len(best)
    assert set(result.column("verdict")) <= {"reads", "resembles"}
    assert sum(best[cognate(word)] == word for word in set(words)) > 0.95 * len(best)
    scores = [float(score) for score in result.column("score")]
    assert all(1 >= a >= b >= c >= 0 for a, b, c in zip(scores[::3], scores[1::3], scores[2::3], strict=True))


def test_a_given_key_decides(run, write):
    known, text = write(["tops", "spot", "to"]), "text\n1234 12\n"
    for letters in ("tops", "spot"):
        key = write(map("\t".join, zip("1234", letters, strict=True)), "key", "letter\tmaps_to")
        result = run(f"word-map --known {known} --key {key} --top 1 --words 1", text)
        assert (result.column("word"), result.column("maps_to")) == (["1234"], [letters])


def test_context_translates_words_that_share_no_spelling_and_python_agrees(run, write):
    known, unknown = (
        [" ".join(mark * (1 + word % 3) + str(word) for word in sentence) for sentence in sentences(seed)]
        for mark, seed in (("k", 1), ("u", 2))
    )
    result = run(f"word-map --known {write(known)} --by context --top 1 {write(unknown, 'unknown')}")
    assert [word.replace("u", "k") for word in result.column("word")] == result.column("maps_to")
    known_text, text = (normalize("\n".join(rows), verbatim=True) for rows in (known, unknown))
    found = map_by_context(text, known_text, top=1)
    assert [spell_word(known_text.letters, row[0]) for row in found.candidates] == result.column("maps_to")


@pytest.mark.parametrize(
    ("options", "text", "status", "message"),
    [
        ("--by context", "cat\nhorse", 1, "needs running words"),
        ("--by context", "a cat and a dog", 1, "give a longer text"),
        ("--by context --words 5000", "a cat", 1, "lower --words"),
        ("--by context --fix a=b", "a cat", 2, "go with --by spelling"),
        ("", "thecatsatonthematandslept", 1, "the unknown text is not divided into words"),
    ],
)
def test_refusals(run, write, words, options, text, status, message):
    result = run(f"word-map --known {write([' '.join(words)])} {options}", f"text\n{text}\n")
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_several_known_sources_are_refused(run, write):
    known = write(["a\tcat", "b\tdog"], header="source\ttext")
    result = run(f"word-map --known {known}", "text\ncat\n")
    assert result.status == 1
    assert "has 2 sources" in result.stderr
