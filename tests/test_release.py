"""The project as a stranger meets it: the wheel, the checkout's bin/, completion and the layout."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from pfilters import __version__
from pfilters.cli import commands

ROOT = Path(__file__).parent.parent
INSTALLED = {"pfilters", *commands.COMMANDS} - set(commands.SUBCOMMANDS)
LAYERS = [
    {"core"},
    {"formats"},
    {"normalize"},
    {"stats"},
    {"models"},
    {"letters"},
    {"syllables", "morphemes", "syntax"},
    {"decipher"},
    {"scoring", "writing"},
    {"api"},
    {"cli"},
    {"training", "__main__"},
]


def test_the_wheel_holds_the_code_the_data_and_the_manual(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    share = f"pfilters-{__version__}.data/data/share/man"
    assert {f"{share}/man{page.suffix[1]}/{page.name}" for page in ROOT.glob("man/man?/*")} <= names
    assert {f"pfilters/data/{path.name}" for path in ROOT.glob("pfilters/data/*")} | {"pfilters/py.typed"} <= names


def test_every_command_is_installed_and_runs_from_the_checkout(tmp_path):
    assert set(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]) == INSTALLED
    assert set(os.listdir(ROOT / "bin")) == INSTALLED
    pipeline = f"echo 'A b' | '{ROOT}/bin/normalize' | '{ROOT}/bin/pfilters' pframes | wc -l"
    assert subprocess.check_output(pipeline, shell=True, cwd=tmp_path).strip() == b"3"


COMPLETE = {
    "bash": "source ./script; COMP_WORDS=(normalize --verb); COMP_CWORD=1;"
    ' "$(complete -p normalize | sed "s/.*-F //; s/ .*//")"; echo "${COMPREPLY[@]}"',
    "fish": "source ./script; complete -C 'normalize --verb'",
    "zsh": "autoload -U compinit; compinit -D -u; source ./script; echo $_comps[normalize] $_shtab_normalize_options",
}


@pytest.mark.parametrize("name", COMPLETE)
def test_completion(run, tmp_path, name):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    (tmp_path / "script").write_text(run(f"pfilters completion {name}").stdout, "utf-8")
    path = os.pathsep.join([str(ROOT / "bin"), os.environ["PATH"]])
    done = subprocess.run(
        [name, "-c", COMPLETE[name]], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert b"--verbatim" in done.stdout, done.stderr


def test_imports_run_one_way():
    level = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    for path in ROOT.glob("pfilters/**/*.py"):
        importer = path.relative_to(ROOT / "pfilters").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("pfilters."):
                imported = node.module.split(".")[1]
                assert imported == importer or level[imported] < level[importer], f"{path} imports {node.module}"


def test_the_table_of_commands_lists_every_module():
    modules = {path.stem.replace("_", "-") for path in ROOT.glob("pfilters/cli/commands/[!_]*.py")}
    assert modules == set(commands.COMMANDS)


SAVED = {
    "text": "script-type {}",
    "sources": "pframes {}",
    "wordlist": "pframes {}",
    "frames": "svd-split {}",
    "svd-split": "avocalic --classes {} text.tsv",
    "vowels": "vowels --classes {} text.tsv",
    "moler-morrison": "pfilters score --gold {} vowels.tsv",
    "words": "deptree {}",
    "trees": "pfilters score --gold {} trees.tsv",
    "key": "letter-map --known text.tsv --key {} --apply text.tsv",
    "dictionary": "pfilters score --gold {} dictionary.tsv",
    "roles": "sign-roles --apply --roles {} text.tsv",
    "grid": "syllable-grid --apply --grid {} text.tsv",
    "sounds": "letter-map --known text.tsv --relation cipher --sounds {} text.tsv",
    "profile": "normalize --letters {} text.tsv",
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/saved/*/*.tsv")), ids=lambda path: path.stem)
def test_a_table_that_a_release_saved_still_opens(run, monkeypatch, path):
    monkeypatch.chdir(path.parent)
    result = run(SAVED[path.stem].format(path.name))
    assert (result.status, bool(result.rows)) == (0, True), result.stderr


def test_saved_tables_open_whole(run, monkeypatch):
    monkeypatch.chdir(ROOT / "tests/saved/0.1.0")
    for command, name in ("pframes", "frames.tsv"), ("letter-map --known text.tsv --key key.tsv --apply", "text.tsv"):
        assert sorted(run(f"{command} {name}").stdout.splitlines()) == sorted(
            Path(name).read_text("utf-8").splitlines()
        )
    assert set(run("pframes sources.tsv").column("letter")) >= {"ch", "{left-brace}", "{_}"}
