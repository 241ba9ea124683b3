"""Print a sample text, a model-written English story.

Examples:
  pfilters sample | normalize | pframes | svd-split
  pfilters sample > story.txt
"""

import argparse
from importlib.resources import files

from pfilters.cli.job import Job

READS_FILES = False
WRITES_TABLE = False


def run(args: argparse.Namespace, job: Job) -> None:
    job.write((files("pfilters") / "data" / "sample.txt").read_text("utf-8"))
