"""Plot the letters as SVG, PDF or PNG.

Draws the plot of plot-ascii for a paper or a slide. It needs matplotlib, which the extra named plot installs.

Examples:
  normalize book.txt | pframes | svd-split | plot-image --output letters.pdf
  normalize --per-file old.txt new.txt | svd-split | plot-image > change.svg
"""

import argparse
import importlib.util
import logging
import re
import sys
from pathlib import Path

from pfilters.cli.job import Job
from pfilters.cli.plots.reading import add_column_options, read_panels
from pfilters.core.errors import InputError, UsageError

WRITES_TABLE = False
KINDS = ("svg", "pdf", "png")
MOST_LABELS = 500
MOST_PANELS = 36
LARGEST_AREA = 2_500  # square inches


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="where to write the picture; default: stdout")
    parser.add_argument("--format", choices=KINDS, help="default: as the name of the output ends, or svg")
    add_column_options(parser)
    parser.add_argument("--size", type=inches, default="5x4", metavar="WxH", help="of a panel in inches; default: 5x4")
    parser.add_argument("--font", help="a font file or an installed font's name, for letters that DejaVu Sans lacks")


def inches(text: str) -> tuple[float, float]:
    match = re.fullmatch(r"(\d+\.?\d*)x(\d+\.?\d*)", text.lower())
    if not match or min(map(float, match.groups())) < 2:
        raise argparse.ArgumentTypeError(f"'{text}' is not a width and a height of 2 inches or more, as in 6.5x4")
    return float(match[1]), float(match[2])


def run(args: argparse.Namespace, job: Job) -> None:
    output = None if args.output in (None, "-") else Path(args.output)
    kind = args.format or (output.suffix[1:].lower() if output else "svg")
    if kind not in KINDS:
        raise UsageError("the name of the output must end in .svg, .pdf or .png, unless --format is given")
    if not output and sys.stdout.isatty():
        raise UsageError("a terminal cannot show an image; give --output FILE, or use plot-ascii")
    if not importlib.util.find_spec("matplotlib"):
        raise InputError("images need the extra named plot; run pip install matplotlib, or use plot-ascii")
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it would complain of a matplotlibrc that is not used
    from pfilters.cli.plots.image import render

    panels = read_panels(args, job, MOST_LABELS)
    if len(panels) > MOST_PANELS:
        raise InputError(f"{len(panels)} sources are past the limit of {MOST_PANELS} panels; choose some with awk")
    if len(panels) * args.size[0] * args.size[1] > LARGEST_AREA:
        raise InputError(f"the picture is past the limit of {LARGEST_AREA:,} square inches; give a smaller --size")
    picture = render(panels, kind, args.size, args.font, args.title)
    if output:
        output.write_bytes(picture)
    else:
        sys.stdout.buffer.write(picture)
        sys.stdout.buffer.flush()
