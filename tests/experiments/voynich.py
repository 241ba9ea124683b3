"""The tables of pfilters-voynich(7) and text-stats(1): python -m tests.experiments.voynich FOLDER"""

import sys
from itertools import chain
from pathlib import Path

from tests.experiments.tables import run, write_table

PUBLISHED = {"all": ("3.883", "2.159", "1.887"), "A": ("3.853", "2.171", "1.895"), "B": ("3.878", "2.015", "1.738")}


def main(folder):
    rows = []
    for pages, published in PUBLISHED.items():
        where = f"--where L={pages}" * (pages != "all")
        (found,) = run(f"normalize --from ivtff {where} '{folder}/ZL3b-n.txt' | text-stats")
        ours = [f"{float(found[name]):.3f}" for name in ("h1", "h2", "h3")]
        rows.append([pages, *chain(*zip(published, ours, strict=True))])
    write_table("voynich-entropy", ["pages", "h1", "ours", "h2", "ours", "h3", "ours"], rows)

    lines = [line for line in Path(folder, "table.tex").read_text("utf-8").splitlines() if "&" in line]
    _, *rows = (line.split(" & ")[:-1] for line in lines)
    write_table("voynich-study", ["source", "h2", "low", "high", "word length", "low", "high"], rows)


if __name__ == "__main__":
    main(sys.argv[1])
