"""Beam search for one-to-one keys.

After Nuhn, Schamper & Ney (2013), Beam search for solving substitution ciphers: signs get their
letters one at a time, and only the partial keys that score best on the text so far go on.
"""

from collections.abc import Sequence

import numpy as np

from pfilters.core.alphabet import GAP, Codes
from pfilters.core.result import Progress, no_progress
from pfilters.decipher.sign_ngrams import SignGrams, windows_of
from pfilters.models.letter_ngrams import Keys, LetterModel, Scores

MOST_CELLS = 1 << 23  # keys times letters, at any step
MARGIN = 32  # a key this far behind the best, in log probability, seldom recovers
LETTER_PRICE = 0.5  # a key that takes a common letter leaves worse ones for the signs to come


def beam_search(
    model: LetterModel,
    stream: Codes,
    pinned: Keys,
    width: int,
    order: Sequence[int],
    prior: Scores | None = None,
    progress: Progress = no_progress,
) -> Keys:
    """The best keys that fill the blanks of `pinned`, taken in `order`, best first.

    No two signs in `order` have one letter, unless it is `other`.
    """
    width = min(width, MOST_CELLS // max(model.size, len(pinned)))
    windows = windows_of(stream, model.order)
    keys, scores = pinned[None, :], np.zeros(1, np.float32)
    free = np.append(np.setdiff1d(np.arange(model.other), pinned[list(order)]), model.other).astype(np.int32)[None, :]
    prices = LETTER_PRICE * model.letter_scores.clip(-7)
    signs = [sign for sign in order if pinned[sign] == model.blank]
    for done, sign in enumerate(signs, 1):
        grams = SignGrams(model, np.where(np.isin(windows, signs[done:]), GAP, windows), sign)
        tried = grams.scores(keys, np.column_stack((free, np.full(len(keys), model.blank, np.int32))))
        extended = (
            tried[:, :-1]
            + (scores - tried[:, -1])[:, None]
            - (prices if prior is None else prices - prior[sign].astype("f"))[free]
        )
        extended[:, 1:][free[:, 1:] == free[:, :-1]] = -np.inf  # `other` also pads the shorter rows
        best = np.flatnonzero(extended > extended.max() - max(MARGIN, len(stream) / 20))
        if len(best) > width:
            best = best[np.argpartition(-extended.ravel()[best], width)[:width]]
        parent, choice = np.divmod(best, free.shape[1])
        keys, scores = keys[parent], extended[parent, choice]
        keys[:, sign] = free[parent, choice]
        free = free[parent]
        free[np.arange(len(free)), choice] = model.other
        free.sort(axis=1)
        free = free[:, : np.count_nonzero(free.min(0) < model.other) + 1]
        progress(done / len(signs))
    return keys[np.argsort(-scores, kind="stable")]
