import re

import pytest

from pfilters.api import normalize
from pfilters.letters.vowels import find_vowels
from pfilters.writing.script_type import script_type


@pytest.fixture(scope="module")
def text(run, sample):
    return run("normalize", sample).stdout


def vowels_in(result):
    return {row["letter"] for row in result.rows if row["class"] == "vowel"}


def test_vowels_agrees_with_the_library(run, sample, text):
    found, rows = find_vowels(normalize(sample)), {row["letter"]: row for row in run("vowels", text).rows}
    for letter, is_vowel, confidence in zip(found.letters, found.is_vowel, found.confidence, strict=True):
        assert (rows[letter]["class"] == "vowel") == is_vowel
        assert float(rows[letter]["confidence"]) == pytest.approx(confidence, abs=1e-3)


def test_script_type_agrees_with_the_library(run, sample, text):
    found, (row,) = script_type(normalize(sample)), run("script-type", text).rows
    assert (row["verdict"], row["evidence"]) == ("alphabet", found.evidence)
    assert float(row["confidence"]) == pytest.approx(found.confidence, abs=1e-3)
    assert "alternate" in run("script-type --format table", text).stdout


def test_fix_takes_lists_repeats_and_any_sign(run, sample):
    cipher = sample.lower().replace(",", "").replace("w", ",").replace("h", "=")
    result = run("normalize --verbatim | vowels --fix ,=v,==vowel --fix 'a = C'", cipher)
    fixed = {row["letter"]: (row["class"], row["confidence"]) for row in result.rows if row["letter"] in ",=a"}
    assert fixed == {",": ("vowel", "1"), "=": ("vowel", "1"), "a": ("consonant", "1")}


def test_classes_come_from_a_table_and_fix_overrides_them(run, text, tmp_path):
    (tmp_path / "known.tsv").write_text("letter\tclass\ny\tvowel\nw\tvowel\ne\tneuter\n", "utf-8")
    assert vowels_in(run(f"vowels --classes {tmp_path}/known.tsv --fix w=c", text)) == set("aeiouy")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--fix a", 2, "'a' is not LETTER=CLASS"),
        ("--fix a=v,b=liquid", 2, "'liquid' is no class"),
        ("--fix a=v,a=c", 2, "gives 'a' both"),
        ("--fix A=v", 1, "no sign 'A' to fix"),
    ],
)
def test_bad_fixes_get_one_line(run, text, options, status, message):
    result = run(f"vowels {options}", text)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_vowels_says_when_it_sees_none(run, sample):
    result = run("normalize | vowels", re.sub("[aeiouy]", "", sample.lower()))
    assert result.status == 0
    assert "see script-type" in result.stderr


def test_vowels_says_when_much_of_the_text_is_left_out(run, sample):
    assert "normalize --script" in run("normalize | vowels", sample + "ο λόγος του θεού " * 200).stderr
    assert not run("normalize | vowels", sample + "ο λόγος του θεού").stderr


@pytest.mark.parametrize(("language", "vowels"), [("A", "AO9"), ("B", "AO9L")])
def test_the_voynich_vowels_include_the_papers_commonest(run, corpora, language, vowels):
    currier = corpora / "jere-mie/ivtt-wasm/static/transliterations/CD2a-n.txt"
    assert set(vowels) <= vowels_in(run(f"normalize --from ivtff --where L={language} {currier} | vowels"))
