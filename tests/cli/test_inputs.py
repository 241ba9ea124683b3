"""Input that every command meets in the same way."""

import os

import pytest

SPACED_OUT = " ".join("thefatcatsatonthematandatearat")


@pytest.mark.parametrize("command", ["pframes | svd-split", "vowels", "script-type", "morphemes", "sukhotin"])
def test_letters_typed_with_spaces_get_advice(run, command):
    result = run(f"normalize | {command}", SPACED_OUT)
    assert (result.status, result.stdout, "normalize --no-spaces" in result.stderr) == (1, "", True)
    assert "--no-spaces" not in run(f"normalize --no-spaces | {command}", SPACED_OUT).stderr


def test_only_the_spaced_out_source_fails(run):
    result = run("vowels", f"source\ttext\na\t{SPACED_OUT}\nb\tthe fat cat\n")
    assert (result.status, set(result.column("source"))) == (1, {"b"})
    assert "--no-spaces" in run("pfilters report", SPACED_OUT).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("normalize >&-", "normalize: stdout: Bad file descriptor\n"),
        ("normalize <&-", "normalize: stdin: Bad file descriptor\n"),
        ("pframes --help >/dev/full", "pfilters: stdout: No space left on device\n"),
        ("pfilters >/dev/full", "pfilters: stdout: No space left on device\n"),
        ("normalize missing 2>/dev/full", ""),
    ],
)
def test_a_closed_or_full_stream_gets_one_line(shell, command, message):
    result = shell(command, "some words")
    assert (result.status, result.stderr) == (1, message)


def test_a_value_may_start_with_a_hyphen(run):
    assert run("normalize --sign-separator -: --gap -x", "a1-b:c").column("text") == ["{a1}bc"]


@pytest.mark.parametrize("command", ["vowels", "avocalic", "kl-abjad"])
def test_rows_of_classes_must_match_signs(run, sample, tmp_path, command):
    classes = tmp_path / "c.tsv"
    classes.write_text("letter\tclass\nA\tvowel\no\tvowel\n", "utf-8")
    result = run(f"normalize | {command} --classes {classes}", sample)
    assert (result.status, result.stdout, "c.tsv: the text has no sign 'A'" in result.stderr) == (1, "", True)
    classes.write_text(run("normalize | svd-split", sample).stdout, "utf-8")
    assert run(f"normalize --max-words 150 | {command} --classes {classes}", sample).status == 0
