"""Whether the rows of a text are lines of wrapped prose, rather than sentences or verses."""

import numpy as np

from pfilters.core.alphabet import ROW_END
from pfilters.core.errors import InputError
from pfilters.core.text import Text

JUDGED_CODES = 100_000
FEWEST_ROWS = 15
LEAST_FULL = 0.72  # of the text. Sentences stay under 0.7, but verse in a strict metre does not
SIGNIFICANT = 3.5  # standard errors
NARROWEST_PAGE = 50  # letters and spaces; lines of verse are mostly shorter
FEWEST_WORDS = 4  # in a row


def wrapped_width(text: Text) -> int | None:
    """The width at which the text was wrapped, if it was.

    A wrapped line ends because the next word would not fit. So nearly every long line is full, and a line is shorter
    where the next word is longer. Verses may be alike in length, but show neither sign.
    """
    start = Text(text.letters, text.codes[:JUDGED_CODES], text.row_counts)
    starts, ends = start.word_spans()
    last = np.flatnonzero(start.codes[ends] == ROW_END)[:-1]
    first = np.append(0, last + 1)
    # A repeated row is one piece of evidence.
    rows = {
        start.codes[starts[a] : ends[b]].tobytes(): row for row, (a, b) in enumerate(zip(first, last, strict=False))
    }
    if len(rows) < FEWEST_ROWS or text.has_counts():
        return None
    kept = list(rows.values())
    lengths, next_word = (ends[last] - starts[first[:-1]])[kept], (ends - starts)[first[1:]][kept]
    width = np.quantile(lengths, 0.9)
    long = (lengths >= 0.75 * width) & (lengths <= 1.1 * width)  # not the last lines of paragraphs
    full = long & (lengths + 1 + next_word >= 0.95 * width)  # the punctuation is gone, so not to the letter
    if lengths[full].sum() < LEAST_FULL * lengths.sum() or len(ends) < FEWEST_WORDS * len(last):
        return None
    slack, word = lengths[long].mean() - lengths[long], next_word[long] - next_word[long].mean()
    follows_next_word = slack @ word > SIGNIFICANT * np.sqrt((slack @ slack) * (word @ word) / long.sum())
    # By chance, about three in four long verses are full.
    has_margin = width >= NARROWEST_PAGE and full.sum() > 0.75 * long.sum() + min(np.sqrt(long.sum()), 0.2 * long.sum())
    return round(width) if follows_next_word or has_margin else None


def refuse_wrapped(text: Text) -> None:
    if width := wrapped_width(text):
        cause = f"the rows are lines wrapped at about {width} letters, and no sentences"
        raise InputError(f"{cause}; use normalize --rows sentence or, to take them as they are, add --keep-rows")
