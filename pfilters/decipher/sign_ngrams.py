"""The unknown text's n-grams, and how their score changes with the letter given to one sign."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, Codes
from pfilters.models.letter_ngrams import Keys, LetterModel

CELLS_AT_ONCE = 1 << 16  # keeps the working arrays in the processor's cache


def windows_of(stream: Codes, order: int) -> NDArray[np.int32]:
    return sliding_window_view(np.concatenate((np.full(order - 1, GAP, np.int32), stream)), order)


class SignGrams:
    """The distinct n-grams that hold one sign."""

    def __init__(self, model: LetterModel, windows: NDArray[np.int32], sign: int) -> None:
        windows = windows[(windows == sign).any(1)]
        hidden = np.logical_or.accumulate(windows[:, ::-1] == GAP, axis=1)[:, ::-1]
        windows = np.where(hidden, GAP, windows)
        grams, counts = np.unique(windows[(windows == sign).any(1)], axis=0, return_counts=True)
        self.model, self.sign, self.grams, self.counts = model, sign, grams, counts.astype(np.float32)
        self.powers = model.size ** np.arange(model.order - 2, -1, -1, dtype=np.int32)
        self.own = grams == sign
        self.steps = self.own[:, :-1] @ self.powers

    def scores(self, keys: Keys, letters: NDArray[np.int32]) -> NDArray[np.float32]:
        """Keys by letters: the n-grams' log probability if the key gave the sign that letter."""
        model = self.model
        scores = np.zeros(letters.shape, np.float32)
        at_once = max(1, CELLS_AT_ONCE // max(1, len(self.grams) * letters.shape[1]))
        for start in range(0, len(keys), at_once):
            some = slice(start, start + at_once)
            tried = letters[some, None, :]
            symbols = model.spell(keys[some], self.grams) * ~self.own
            contexts = symbols[..., :-1] @ self.powers
            cells = model.row_of.take(contexts[..., None] + self.steps[:, None] * tried)
            cells += symbols[..., -1:] + self.own[:, -1:] * tried
            scores[some] = self.counts @ model.table.take(cells)
        return scores
