"""What the experiments share: writing a table for the manual, and reading the output of a command."""

import os
import subprocess
from pathlib import Path


def write_table(name, header, rows):
    """`make tables` copies it into the pages that name it. Floats get one decimal."""
    path = Path(os.environ.get("BUILD", "build"), "tables", f"{name}.tsv")
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (
        "\t".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row) for row in [header, *rows]
    )
    path.write_text("\n".join(lines) + "\n", "utf-8")


def read_rows(tsv):
    header, *lines = tsv.splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines if line != header]


def run(pipeline, stdin=""):
    """The rows that a shell pipeline writes."""
    command = ["bash", "-o", "pipefail", "-c", pipeline]
    return read_rows(subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout)


def percent(flags):
    flags = list(flags)
    return 100 * sum(map(bool, flags)) / max(len(flags), 1)


def write_headline(name, *rows):
    """Some rows of the README's table."""
    write_table(f"headline-{name}", ["Question", "Command", "Measure", "Ours", "Beside"], rows)
