import random
from collections import Counter

import pytest

from pfilters.api import count_frames, normalize
from pfilters.core import frame_counter as counting
from pfilters.formats import blocks


def counted(result):
    return {(row["left"], row["letter"], row["right"]): int(row["count"]) for row in result.rows}


def test_table_1_of_the_paper(run):
    frames = counted(run("normalize | pframes", "the fat cat"))
    assert {(letter, f"{left}*{right}") for left, letter, right in frames} == {
        *(("t", "_*h"), ("t", "a*_"), ("h", "t*e"), ("e", "h*_")),
        *(("f", "_*a"), ("c", "_*a"), ("a", "f*t"), ("a", "c*t")),
    }
    assert frames["a", "t", "_"] == 2


@pytest.mark.parametrize("letters", [3, 45, 300, 2000])
@pytest.mark.parametrize("context", ["frame", "bigram", "trigram"])
def test_counts_agree_with_a_naive_count(run, monkeypatch, letters, context):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(counting, "_WAITING_KEYS", 700)
    generator = random.Random(letters)
    alphabet = [f"s{n}" for n in range(letters)]
    # The alphabet grows as the text goes on.
    words = [generator.choices(alphabet[: n + 1], k=generator.randint(1, 6)) for n in range(letters + 200)]
    expected = Counter()
    for word in words:
        for far, left, letter, right in zip(["_", "_", *word], ["_", *word], word, [*word[1:], "_"], strict=False):
            cells = {"frame": (left, right), "bigram": (left, ""), "trigram": (f"{far} {left}", "")}[context]
            expected[cells[0], letter, cells[1]] += 1
    raw = "".join("-".join(word) + generator.choice("  \n") for word in words)
    result = run(f"normalize --sign-separator - | pframes --context {context}", raw)
    assert counted(result) == expected
    assert run(f"pframes --context {context}", result.stdout) == result


def test_a_gap_is_no_letter_no_neighbour_and_no_edge(run):
    assert counted(run("normalize --gap ? | pframes", "ab?c")) == {
        ("_", "a", "b"): 1,
        ("a", "b", "{?}"): 1,
        ("{?}", "c", "_"): 1,
    }
    assert len(count_frames(normalize("ab?c", gaps=["?"])).readable().counts) == 1


def test_signs_that_look_like_marks_stay_letters(run):
    result = run("normalize --verbatim | pframes | sukhotin", "a_?{ }_a")
    assert sorted(result.column("letter")) == sorted("a_?{}")


def test_word_counts_weigh_the_frames(run):
    assert run("normalize --from wordlist | pframes", "ab 3\nb-c 2") == run("normalize | pframes", "ab ab ab b c b c")


def test_python_agrees_with_the_shell(run, sample):
    columns = count_frames(normalize(sample)).to_table()
    assert dict(zip(zip(*list(columns.values())[:3], strict=True), columns["count"], strict=True)) == counted(
        run("normalize | pframes", sample)
    )


def test_too_many_frames_are_refused(run, monkeypatch, sample):
    monkeypatch.setattr(counting, "MOST_FRAMES", 100)
    assert "past the limit of 100 distinct frames" in run("normalize | pframes", sample).stderr
