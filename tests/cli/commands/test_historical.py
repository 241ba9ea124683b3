"""Ciphers as they are found: odd signs, misleading spaces, cribs, and word lists for the known language."""

import importlib.util
import random

import pytest

import pfilters.api as pf
from pfilters.core import cores
from tests.experiments import mapping_texts as texts

WORDS = " ".join(pf.normalize(pf.sample()).rows()).split()
KNOWN = pf.KnownLanguage(pf.normalize(pf.sample()))
PLAIN = " ".join(WORDS[-110:])


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    path = tmp_path_factory.mktemp("known") / "known.tsv"
    path.write_text(f"text\n{' '.join(WORDS)}\n")
    return path


def wrong(result, signs, values):
    return {sign for sign, value in zip(signs, values, strict=True) if result.key.get(sign) != value}


@pytest.mark.parametrize(("kind", "value"), [("nulls", "NULL"), ("spaces", "_"), ("codes", "the")])
def test_odd_signs_are_found_by_default(kind, value):
    signs, values = texts.with_odd_signs(PLAIN, kind, random.Random(0))
    result = pf.map_letters(pf.Text.from_rows([[signs]]), KNOWN)
    assert (result.verdict, result.key[f"{value}0"]) == ("reads", value)
    assert all(signs.count(sign) <= 3 for sign in wrong(result, signs, values))


def test_a_code_for_an_unknown_word_is_left_open():
    words = ["#" if len(word) > 7 else "&" if word == "the" else word for word in PLAIN.split()]
    result = pf.map_letters(pf.text_of([" ".join(words)]), KNOWN, "cipher")
    assert (result.verdict, result.key.get("#"), result.key["&"], result.key["e"]) == ("reads", None, "the", "e")


def test_homophones_are_tried_though_there_are_letters_enough_and_cores_make_no_difference(monkeypatch):
    rng = random.Random(0)
    signs = [rng.choice("eE") if x == "e" else x for x in PLAIN if x not in " jkqxz"]
    result = pf.map_letters(pf.Text.from_rows([[signs]]), KNOWN)
    assert (result.relation, result.key["e"], result.key["E"]) == ("homophonic", "e", "e")
    monkeypatch.setattr(cores, "_cores", 2)
    monkeypatch.setattr(cores, "WORTH_FORKING", 0)
    again = pf.map_letters(pf.Text.from_rows([[signs]]), KNOWN)
    assert (dict(again.key), again.evidence) == (dict(result.key), result.evidence)
    assert again.confidence.tolist() == result.confidence.tolist()


def test_misleading_spaces_are_ignored(run, known):
    rng = random.Random(0)
    text = "".join(x + " " * (rng.random() < 0.2) for x in PLAIN.replace(" ", "")).strip()
    result = run(f"letter-map --known {known} --relation cipher", f"text\n{text}\n")
    assert (result.rows[0]["verdict"], result.column("maps_to")) == ("reads", result.column("letter"))
    assert "--spaces ignore" in result.stderr


def test_strings_nulls_and_spaces_can_be_given_while_the_rest_is_solved(run, known):
    text = PLAIN.replace("th", "#").replace(" ", "+").replace("ea", "e0a")
    result = run(f"letter-map --known {known} --relation cipher --fix #=th,+=_,0=NULL --apply", f"text\n{text}\n")
    assert result.column("text") == [PLAIN]


def test_rows_of_a_key_that_match_no_sign_are_named(run, known, tmp_path):
    (tmp_path / "key").write_text("letter\tmaps_to\n1\tc\n2\tat\n03\ts\n")
    result = run(f"letter-map --known {known} --key {tmp_path}/key --apply", "text\n12\n")
    assert result.column("text") == ["cat"]
    assert "the text has no sign '03'" in result.stderr


@pytest.mark.parametrize("place", ["", "--crib-at 4"])
def test_a_crib_settles_a_short_text(run, known, place):
    result = run(f"letter-map --known {known} --crib 'Salt Archive!' {place} --apply", "text\nthe salt archive is\n")
    assert result.column("text")[0].startswith("the salt archive")
    assert ("at sign 4" in result.stderr) == (not place)


def test_a_crib_is_dragged_along_a_homophonic_cipher():
    signs, values = texts.with_odd_signs(PLAIN, "none", random.Random(0))
    result = pf.map_letters(pf.Text.from_rows([[signs]]), KNOWN, "homophonic", crib="".join(values[200:208]))
    assert (result.crib_at, result.verdict) == (201, "reads")


def test_a_prior_leans_a_sign_but_does_not_pin_it():
    short = pf.map_letters(pf.text_of(["xyz"]), KNOWN, prior={"x": {"s": 0.99}, "y": {"h": 0.99}})
    long = pf.map_letters(pf.text_of([PLAIN]), KNOWN, "cipher", prior={"e": {"a": 0.99}})
    assert (short.key["x"], short.key["y"], long.key["e"]) == ("s", "h", "e")


def test_the_terminal_shows_the_cipher_over_words_of_plaintext(run, known):
    text = " ".join(WORDS[:40]).replace(" ", "").upper()
    lines = run(f"letter-map --known {known} --relation cipher --format table", f"text\n{text}\n").stdout.splitlines()
    start = " ".join(WORDS[:6])
    (line,) = (number for number, line in enumerate(lines) if line.startswith(start))
    assert lines[line - 1].startswith(start.upper())


def test_doubtful_letters_are_marked(run, known):
    lines = run(f"letter-map --known {known} --format table", "text\nxyz\n").stdout.splitlines()
    assert lines[lines.index("xyz") + 2] == "^^^"


@pytest.mark.parametrize("rows", [[" ".join(WORDS[n : n + 20]) for n in range(0, 600, 20)], sorted(set(WORDS))])
def test_only_the_ratios_of_counts_matter(run, tmp_path, rows):
    answers = []
    for scale in (1, 10**9):
        lines = (f"{row}\t{scale * max(WORDS.count(row), 1 + len(row) % 2)}\n" for row in rows)
        (tmp_path / "known").write_text("text\tcount\n" + "".join(lines))
        answers.append(run(f"letter-map --known {tmp_path}/known --relation cipher", f"text\n{PLAIN}\n").rows)
    assert answers[0] == answers[1]
    assert answers[0][0]["verdict"] == "reads"


def test_a_word_list_from_wordfreq_solves_a_cipher(run, tmp_path):
    (tmp_path / "known").write_text(run("pfilters known EN --words 2000").stdout)
    result = run(f"letter-map --known {tmp_path}/known --relation cipher --apply", f"text\n{PLAIN.upper()}\n")
    assert result.column("text") == [PLAIN]


def test_several_lists_are_sources_in_their_own_script(run):
    rows = run("pfilters known ru,de --words 3000").rows
    assert {row["source"] for row in rows} == {"ru", "de"}
    assert not any(row["text"].isascii() for row in rows if row["source"] == "ru")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("letter-map", 2, "pfilters known"),
        ("pfilters known latin", 1, "choose from ar bg"),
        ("letter-map --known KNOWN --crib-at 2", 2, "give --crib too"),
        ("letter-map --known KNOWN --crib see --crib-at 1", 1, "does not fit at sign 1"),
        ("letter-map --known KNOWN --crib a --crib-at 99", 1, "does not fit at sign 99"),
        ("letter-map --known KNOWN --crib toolong", 1, "does not fit anywhere"),
        ("letter-map --known KNOWN --crib ...", 1, "the crib has no letters"),
        ("letter-map --known KNOWN --crib é", 1, "the known text has no letter 'é'"),
        ("letter-map --known KNOWN --fix x=E,y=a --apply", 1, "the known text has no letter 'E'"),
    ],
)
def test_refusals(run, known, command, status, message):
    result = run(command.replace("KNOWN", str(known)), "text\nxxy\n")
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    result = run("pfilters known de fr")
    assert (result.status, result.stderr.count("\n"), "pip install wordfreq" in result.stderr) == (1, 1, True)
