"""Plot the letters in the terminal.

Draws each row of a table as its label at (x, y), with the line y = 0 and a panel for each source.

Examples:
  normalize book.txt | pframes | svd-split | plot-ascii
  normalize book.txt | vowels | plot-ascii --x count --y confidence
"""

import argparse

from pfilters.cli.job import Job
from pfilters.cli.options.parser import positive
from pfilters.cli.plots.ascii import LARGEST, SMALLEST, draw_panels
from pfilters.cli.plots.reading import add_column_options, read_panels
from pfilters.cli.views.labels import label
from pfilters.cli.views.tables import console
from pfilters.core.errors import UsageError

WRITES_TABLE = False
MOST_LABELS = 50_000


def add_options(parser: argparse.ArgumentParser) -> None:
    add_column_options(parser)
    parser.add_argument("--width", type=positive, metavar="N", help="columns; default: the window's")
    parser.add_argument("--height", type=positive, metavar="N", help="lines for each panel; default: fit the window")


def run(args: argparse.Namespace, job: Job) -> None:
    for name, given, least in zip(("width", "height"), (args.width, args.height), SMALLEST, strict=True):
        if given and not least <= given <= LARGEST:
            raise UsageError(f"--{name} must be from {least} to {LARGEST}")
    panels = read_panels(args, job, MOST_LABELS)
    window = console().size
    width = args.width or max(window.width, SMALLEST[0])
    height = args.height or max(min(window.height - 2, width // 3), SMALLEST[1])
    job.close()
    if args.title:
        console().print(label(args.title), style="bold")
    for picture in draw_panels(panels, width, height):
        console().print(picture, soft_wrap=True)
