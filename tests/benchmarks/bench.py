"""Time every command through the shell and the Python API, with peak memory.

Usage: python -m tests.benchmarks.bench FOLDER [COMMAND...]; `make bench BENCH="vowels deptree"` does this.
Each runs on a small input, a large one and ten times the large, in several scripts.
A run of them all also writes the tables of pfilters-speed(7).
`growth` is the last time over the one before: about 10 or less means that the command is linear.
"""

import shlex
import subprocess
import sys
from itertools import groupby
from pathlib import Path

from tests.benchmarks.cases import CASES, Case
from tests.benchmarks.texts import SCRIPTS, write_text
from tests.experiments.tables import write_table

SMALL_WORDS = 2000


# A child starts with its parent's peak memory, so a small process stands between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.spawnlp(os.P_NOWAIT, "bash", "bash", "-o", "pipefail", "-c", sys.argv[1]), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1))
sys.exit(bool(status))
"""


def measure(command: str) -> tuple[float, float, str]:
    """Seconds, the largest process's megabytes, and the output."""
    result = subprocess.run([sys.executable, "-S", "-c", LAUNCHER, command], capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command}\n{result.stderr}")
    *output, seconds, megabytes = result.stdout.split()
    return float(seconds), float(megabytes), " ".join(output)


def inputs(folder: Path, script: str, words: int, case: Case) -> dict[str, str]:
    """The files that a case reads, made on first use."""
    paths = {name: folder / f"{script}-{words}.{name}" for name in ("raw", "text", "unspaced", "words", "letters")}
    paths |= {"known": folder / f"{script}.known", "out": folder / "out"}
    recipes = {
        "text": "normalize {options} {raw}",
        "unspaced": "normalize {options} --no-spaces {raw}",
        "words": "normalize {options} {raw} | word-classes",
        "letters": "normalize {options} {raw} | svd-split",
        "known": "normalize {options} {out}",
    }
    names = {name: shlex.quote(str(path)) for name, path in paths.items()} | {"options": SCRIPTS[script].options}
    names["count"] = str(words)
    if not paths["raw"].exists():
        write_text(paths["raw"], script, words)
    for name, recipe in recipes.items():
        if f"{{{name}}}" in case.shell and not paths[name].exists():
            if name == "known":
                write_text(paths["out"], script, 100_000, seed=1)
            measure(f"{recipe.format(**names)} > {names[name]}")
    return names


def main(folder: Path, chosen: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    print("command", "script", "words", "MB", "shell_s", "shell_peak_MB", "api_s", "api_peak_MB", "growth", sep="\t")
    rows = []
    for name in chosen or CASES:
        case = CASES[name]
        for script in case.scripts:
            before = None
            for words in (SMALL_WORDS, case.large_words, 10 * case.large_words):
                names = inputs(folder, script, words, case)
                seconds, peak, _ = measure(case.shell.format(**names) + " > /dev/null")
                api = ["", ""]
                if case.api:
                    arguments = f"{name} {script} {names['raw']} {names['known']} {words}"
                    _, api_peak, api_seconds = measure(f"{sys.executable} -m tests.benchmarks.cases {arguments}")
                    api = [api_seconds, f"{api_peak:.0f}"]
                growth = f"{seconds / before:.1f}" if words > case.large_words else ""
                size = (folder / f"{script}-{words}.raw").stat().st_size / 1e6
                row = [name, script, words, f"{size:.2f}", f"{seconds:.2f}", f"{peak:.0f}", *api, growth]
                print(*row, sep="\t", flush=True)
                rows.append(row)
                before = seconds
    if not chosen:
        write_tables(rows)


def write_tables(rows: list[list]) -> None:
    """Each command has three rows for each script, one for each size."""
    runs = {key: list(sizes) for key, sizes in groupby(rows, lambda row: (row[0], row[1]))}
    plain = {script: sizes[-1][4] for (name, script), sizes in runs.items() if name == "plain-python"}
    pipeline = [[x, *sizes[-1][3:6], plain.get(x, "")] for (name, x), sizes in runs.items() if name == "pipeline"]
    write_table("speed-pipeline", ["text", "MB", "seconds", "memory", "plain Python"], pipeline)
    commands = [
        [name, f"{sizes[1][2]:,}", *(row[4] for row in sizes), *sizes[-1][5:7]]
        for (name, script), sizes in runs.items()
        if script == CASES[name].scripts[0] and name != "plain-python"
    ]
    write_table("speed-commands", ["command", "large is", "small", "large", "x 10", "memory", "Python"], commands)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
