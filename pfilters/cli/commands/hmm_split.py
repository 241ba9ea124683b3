"""Split the letters by a hidden Markov model (Reddy & Knight).

Reads text, and writes each letter's class and the share of its occurrences that the vowel state writes.

Examples:
  normalize book.txt | hmm-split
  normalize --from ivtff --where L=B voynich.txt | hmm-split
"""

import argparse

from pfilters.cli.doubts import with_doubts
from pfilters.cli.job import Job
from pfilters.letters.hmm import hmm_split


def run(args: argparse.Namespace, job: Job) -> None:
    job.answer(job.word_lists(), with_doubts(job, hmm_split))
