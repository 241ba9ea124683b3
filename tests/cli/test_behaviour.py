"""What every command does on a terminal and in a pipeline."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pfilters.cli.views.labels import label
from pfilters.formats.blocks import BLOCK_BYTES

BIN = Path(sys.executable).parent


def on_a_terminal(command, stdin):
    ours, theirs = pty.openpty()
    subprocess.run([BIN / command[0], *command[1:]], input=stdin.encode(), stdout=theirs, check=True)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(10_000).decode()


def test_a_terminal_gets_a_rich_table_in_which_text_stays_text():
    shown = on_a_terminal(["sukhotin"], "text\n{[red]}a\ue000a\x1ba\n")
    assert all(part in shown for part in ("───", "[red]", "U+E000", "U+001B"))


def test_streamed_text_cannot_drive_the_terminal():
    assert on_a_terminal(["normalize", "--verbatim"], "a\x1b[2Jb") == "text\r\na<U+001B>[2Jb\r\n"


@pytest.mark.parametrize(("letter", "shown"), [("\u0301", "◌\u0301"), ("\u200d", "U+200D"), ("ש", "\u200eש\u200e")])
def test_labels(letter, shown):
    assert label(letter) == shown


def test_a_closed_pipe_is_silent(shell):
    result = shell("yes some words | normalize | head -n 2")
    assert (result.stdout, result.stderr) == ("text\nsome words\n", "")


def test_ctrl_c_is_silent():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BIN / "normalize"], **pipes) as process:
        process.stdin.write(b"some words\n" * (BLOCK_BYTES // 10))  # one block, and the start of the next
        process.stdin.flush()
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported(shell):
    assert shell("normalize > /dev/full", "words") == (1, "", "normalize: stdout: No space left on device\n")


@pytest.mark.parametrize(
    "command", ["normalize --max-words 0", "normalize --where L=A", "pframes --nope", "pfilters x"]
)
def test_a_usage_error_is_one_line_and_status_2(run, command):
    result = run(command)
    assert (result.status, result.stderr.count("\n")) == (2, 1)


def test_the_main_job_loads_no_heavy_library(shell, sample):
    result = shell("export PYTHONPROFILEIMPORTTIME=1; normalize | pframes | svd-split", sample)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"scipy", "rich", "regex", "numpy.ma", "numpy.random"}
