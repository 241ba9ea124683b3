import textwrap

import pytest

from pfilters.formats.text_table import text_of
from pfilters.syntax.classes import word_classes

ROWS = ["the {ch}at sees a dog", "a dog bites the {ch}at", "the dog sees a rat", "run"]
TABLE = "text\n" + "\n".join(ROWS) + "\n"


def test_writes_every_word_as_the_api_classes_it(run):
    result = run("word-classes --number 3", TABLE)
    assert result.column("word") == " ".join(ROWS).split()
    assert "".join(result.column("sentence")) == "1111122222333334"
    assert result.column("class") == list(map(str, word_classes(text_of(ROWS), 3).of_tokens))


def test_a_cipher_gets_the_same_classes(run, sample):
    plain = run("normalize --max-words 200", sample).stdout.partition("\n")[2]
    cipher = plain.translate(str.maketrans("abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm"))
    first, second = (run("word-classes --number 6", "text\n" + text).column("class") for text in (plain, cipher))
    assert first == second
    assert set(first) == set("123456")


def test_lists_each_class_with_its_commonest_words(run):
    rows = run("word-classes --number 2 --list --top 2", "text\n" + "a x\n" * 5 + "a y\n" * 3 + "b z\nb\n").rows
    assert [list(row.values()) for row in rows] == [["1", "10", "2", "a b"], ["2", "9", "3", "x y"]]


@pytest.mark.parametrize(
    ("command", "stdin", "status", "message"),
    [
        ("word-classes", "", 1, "reads the output of normalize"),
        ("word-classes", "text\tcount\ncat\t3\ndog\t2\n", 1, "no row has two words"),
        ("word-classes --number 501", TABLE, 2, "at most 500"),
        ("word-classes --seed -1", TABLE, 2, "from 0"),
    ],
)
def test_failures(run, command, stdin, status, message):
    result = run(command, stdin)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_wrapped_prose_is_refused_and_sentences_are_not(run, sample):
    wrapped = "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in sample.split("\n"))
    result = run("normalize | word-classes", wrapped)
    assert (result.status, "use normalize --rows sentence" in result.stderr) == (1, True)
    for pipeline in "normalize --rows sentence | word-classes", "normalize | word-classes --keep-rows":
        assert run(f"{pipeline} --number 2", wrapped).status == 0
