"""Writing a segmentation's constituents in round brackets."""

import numpy as np

from pfilters.core.alphabet import GAP, ROW_END, SPACE
from pfilters.core.notation import GAP_MARK, spell
from pfilters.morphemes.segmentation import Segmentation, running_letters


def bracketed_rows(segmentation: Segmentation) -> list[str]:
    """The rows of the cut text with brackets added. A bracket that is a letter of the text stands in braces."""
    text, opening, closing = segmentation.text, segmentation.opening, segmentation.closing
    if opening is None or closing is None:
        raise ValueError("there are no constituents; segment the text with nested=True")
    spellings = [f"{{{sign}}}" if sign[0] in "()" else sign for sign in map(spell, text.letters)]
    signs = np.array(spellings + [""] * -GAP, object)
    signs[[GAP, ROW_END, SPACE]] = GAP_MARK, "\n", " "
    pieces, letters = signs[text.codes], running_letters(text)
    pieces[letters] = opening.astype(object) * "(" + pieces[letters] + closing.astype(object) * ")"
    return "".join(pieces).split("\n")[:-1]
