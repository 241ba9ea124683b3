import re

import pytest
from rich.cells import cell_len

from pfilters.api import normalize
from pfilters.training.sources import SOURCES
from pfilters.writing.survey import survey


@pytest.fixture(autouse=True)
def _small_window(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")


def finding(result, heading):
    return " ".join(re.search(rf"^{heading} (.*(\n .*)*)", result.stdout, re.M)[1].split())


def test_the_sample_fits_on_one_screen(run, sample, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "dumb")
    result = run("pfilters report", sample)
    assert finding(result, "Size") == "11,110 letters in 2,579 words (1,070 distinct)"
    assert finding(result, "Inventory").startswith("26: e t a o")
    assert finding(result, "Script").startswith("alphabet (0.9")
    assert "reading forward" in finding(result, "Script")
    assert "n=n" in finding(result, "Sounds")
    assert len(result.stdout.splitlines()) < 24
    assert max(map(cell_len, result.stdout.splitlines())) <= 80


def test_it_agrees_with_the_api_and_the_other_commands(run, sample):
    def vowels(command):
        return {row["letter"] for row in run(f"normalize | {command}", sample).rows if row["class"] == "vowel"}

    result, found = run("pfilters report", sample), survey(normalize(sample))
    assert set(re.findall("[a-z]", finding(result, "Vowels"))) == vowels("vowels")
    assert {letter for letter, name in found.others["sukhotin"].by_letter().items() if name == "vowel"} == vowels(
        "sukhotin"
    )
    assert "y" in finding(result, "Methods").partition(" but ")[2].split()
    assert "[e]" in result.stdout


def test_a_raw_text_is_cleaned_first_and_the_next_command_does_the_same(run, sample, tmp_path):
    (tmp_path / "my story").write_text(sample, "utf-8")
    result = run(f"pfilters report --verbatim '{tmp_path}/my story'")
    assert "T=t" in finding(result, "Set aside")
    assert "my story' | sign-roles --apply > text.tsv" in finding(result, "Next")
    (cleaned,) = run("normalize --verbatim | sign-roles --apply | text-stats", sample).rows
    assert finding(result, "Size").startswith(f"{int(cleaned['letters']):,} letters in {int(cleaned['words']):,} words")


def test_rare_signs_get_one_count(run, sample):
    result = run("pfilters report", sample + " thé bøat sâiled ãway")
    assert finding(result, "Inventory").endswith("and 5 rare ones")
    assert not set("éøâã") & set(result.stdout)


def test_a_reversed_text_gets_no_sounds_and_the_option_to_turn_it(run, sample):
    result = run("pfilters report", sample[::-1])
    assert "Sounds" not in result.stdout
    assert finding(result, "Next").startswith("pfilters report --reverse")


@pytest.mark.parametrize("text", ["a", "ab", "a b c", "[red] \x1b[2J :smile:"])
def test_a_scrap_gets_no_verdict_and_stays_text(run, text):
    result = run("pfilters report --verbatim", text)
    assert (result.status, result.stderr) == (0, "")
    assert finding(result, "Script").startswith("undetermined")
    assert "\x1b" not in result.stdout


def test_text_without_spaces_is_noticed(run, sample):
    assert "without word spaces" in finding(run("pfilters report --no-spaces", sample[:2000]), "Size")


def test_a_long_text_is_cut_short_and_it_says_so(run, sample, monkeypatch):
    monkeypatch.setattr("pfilters.cli.commands.report.ENOUGH_WORDS", 100)
    result = run("pfilters report", sample)
    assert "in 100 words" in finding(result, "Size")
    assert result.stderr == "pfilters report: this covers the first 100 words; --max-words takes more\n"
    assert run("pfilters report --max-words 200", sample).stderr == ""


def test_a_bad_file_is_named_and_the_others_are_answered(run, sample, tmp_path):
    (tmp_path / "good").write_text(sample[:500], "utf-8")
    result = run(f"pfilters report --per-file {tmp_path}/missing {tmp_path}/good")
    assert (result.status, result.stdout.count("Inventory")) == (1, 1)
    assert "missing: No such file" in result.stderr


def test_a_syllabary_gets_its_grid(run, inflected):
    result = run("pfilters report --sign-separator -", re.sub("([aeiou])(?=.)", r"\1-", "\n".join(inflected)))
    assert "pure vowels" in result.stdout
    assert "Vowels" not in result.stdout


def test_one_doubted_sign_is_named_but_stays_in_the_text(run, corpora):
    result = run(f"pfilters report --from ivtff {SOURCES['ZL3b-n'].path}")
    assert "n=i" in finding(result, "Perhaps")
    assert "n" in finding(result, "Inventory").split()
