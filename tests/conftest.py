"""Running the commands as a shell would, but in this process, which is many times quicker."""

import contextlib
import io
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from pfilters.cli.commands import dispatch

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def rows(self):
        assert self.status == 0 or self.stdout, self.stderr
        header, *lines = self.stdout.rstrip("\n").split("\n")
        return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]

    def column(self, name):
        return [row[name] for row in self.rows]


def run_pipeline(pipeline, stdin=""):
    data, status, errors = stdin.encode() if isinstance(stdin, str) else stdin, 0, io.StringIO()
    for stage in pipeline.split(" | "):
        output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
        with (
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8")),
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(errors),
        ):
            try:
                code = dispatch(shlex.split(stage))
            except SystemExit as stop:
                code = stop.code
        data, status = output.buffer.getvalue(), status or code
    return Result(status, data.decode(errors="replace"), errors.getvalue())


@pytest.fixture(scope="session")
def run():
    """run("normalize | pframes", "some text"). The status is that of the first stage that fails."""
    return run_pipeline


@pytest.fixture(scope="session")
def shell():
    """The same through bash and the installed commands, for what only real processes show."""

    def run_in_bash(pipeline, stdin="", **options):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        command = ["bash", "-o", "pipefail", "-c", pipeline]
        environment = os.environ | {"PATH": path}
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment, **options)
        return Result(done.returncode, done.stdout, done.stderr)

    return run_in_bash


@pytest.fixture(scope="session")
def sample():
    """The sample story, as raw text."""
    return (ROOT / "pfilters/data/sample.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora. Tests that need it are skipped without it."""
    for folder in (os.environ.get("CORPORA", ""), "corpora"):
        if folder and (ROOT / folder).is_dir():
            return (ROOT / folder).resolve()
    pytest.skip("needs the corpora: run make corpora, or set CORPORA")


@pytest.fixture(scope="session")
def inflected():
    """The words of an invented language with open syllables, whose endings change the last vowel of the stem."""
    rng = random.Random(0)
    consonants, vowels = "trknspmwdj", "aoeiu"
    after_vowel = {vowel: [rng.expovariate(1) for _ in consonants] for vowel in vowels + " "}
    after_consonant = {consonant: [rng.uniform(0.3, 1) for _ in vowels] for consonant in consonants}
    words = set()
    while len(words) < 1200:
        stem = rng.choice(["", "", "", "", "a", "a", "e", "o", "i"])
        for _ in range(rng.randint(2, 3)):
            stem += rng.choices(consonants, after_vowel[stem[-1:] or " "])[0]
            stem += rng.choices(vowels, after_consonant[stem[-1]])[0]
        words |= {stem[:-1] + ending for ending in rng.sample(["o", "a", "ijo", "ewe", "uti", "osi"], 2)}
    return sorted(words)


@pytest.fixture(scope="session")
def syllabic(inflected):
    """Those words as a text table with a sign for each syllable, as in {ka}{to}."""
    return "text\n" + "".join(re.sub("[^aeiou][aeiou]", r"{\g<0>}", word) + "\n" for word in inflected)
