"""Run the examples of Markdown documents, and write their output into them: python -m man.examples [FILE...]

An example is a line that starts with `$ ` in a `console` block. Its output is the rest of the block, up to the next
example. The examples of one document run in order, in one empty folder. They may read files under $CORPORA.
"""

import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent

_BLOCK = re.compile(r"(?ms)(^```console\n)(\$ .*?)(^```$)")
_COMMAND = re.compile(r"(?m)^\$ ((?:.*[|\\]\n)*.*)")
_DECIMAL = re.compile(r"-?\d+\.\d+(?:e[-+]\d+)?|-?\d+e-\d+")


def with_examples(*patterns: str) -> list[Path]:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path for path in paths if _BLOCK.search(path.read_text("utf-8"))]


def needs_corpora(path: Path) -> bool:
    return any("$CORPORA" in block[1] for block in _BLOCK.findall(path.read_text("utf-8")))


def output_of(command: str, folder: str) -> str:
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    corpora = (ROOT / os.environ.get("CORPORA", "corpora")).resolve()
    environment = {"PATH": path, "COLUMNS": "72", "LINES": "24", "LANG": "C.UTF-8", "CORPORA": str(corpora)}
    environment |= {name: value for name, value in os.environ.items() if name.startswith(("OPENBLAS", "PYTHON"))}
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    printed = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, **options).stdout
    return "".join(line.expandtabs().rstrip() + "\n" for line in printed.splitlines())


def with_outputs(path: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:

        def block(match: re.Match[str]) -> str:
            return match[1] + "".join(f"$ {c}\n{output_of(c, folder)}" for c in _COMMAND.findall(match[2])) + match[3]

        return _BLOCK.sub(block, path.read_text("utf-8"))


def differences(printed: str, shown: str) -> list[tuple[str, str]]:
    """The lines that differ by more than a last decimal, which may vary between machines."""

    def same_word(ours: str, theirs: str) -> bool:
        if ours == theirs or not (_DECIMAL.fullmatch(ours) and _DECIMAL.fullmatch(theirs)):
            return ours == theirs
        return math.isclose(float(ours), float(theirs), rel_tol=1e-4, abs_tol=0.0011)

    def same_line(ours: list[str], theirs: list[str]) -> bool:
        return len(ours) == len(theirs) and all(map(same_word, ours, theirs))

    pairs = zip([*printed.splitlines(), "(end)"], [*shown.splitlines(), "(end)"], strict=False)
    return [(ours, theirs) for ours, theirs in pairs if not same_line(ours.split(), theirs.split())]


if __name__ == "__main__":
    for document in list(map(Path, sys.argv[1:])) or with_examples("README.md", "man/*.md"):
        document.write_text(with_outputs(document), "utf-8")
