"""The unknown text's n-grams, and how their score changes with the letter given to one sign."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, Codes
from pfilters.core.arrays import run_starts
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
        windows = windows[(windows == sign).any(1)]
        windows = windows[np.lexsort(windows.T)]
        starts = run_starts(np.cumsum((windows != np.roll(windows, 1, axis=0)).any(1)))
        self.model, self.sign, self.grams = model, sign, windows[starts]
        self.counts = np.diff(starts, append=len(windows)).astype(np.float32)
        self.powers = model.size ** np.arange(model.order - 3, -1, -1, dtype=np.int32)
        own = self.grams == sign
        self.others = ~own
        # What one step in the sign's letter adds to the three parts of each n-gram that the model looks up.
        self.steps = np.array([own[:, 0], own[:, 1:-1] @ self.powers, own[:, -1]], np.int32)[:, None, :, None]

    def scores(self, keys: Keys, letters: NDArray[np.int32]) -> NDArray[np.float32]:
        """Keys by letters: the n-grams' log probability if the key gave the sign that letter.

        `letters` has a row for each key, or one for all.
        """
        scores = np.zeros((len(keys), letters.shape[1]), np.float32)
        at_once = max(1, CELLS_AT_ONCE // max(1, len(self.grams) * letters.shape[1]))
        for start in range(0, len(keys), at_once):
            some = slice(start, start + at_once)
            if start == 0 or len(letters) > 1:
                oldest, recent, last = self.steps * letters[some, None, :]
            symbols = self.model.spell(keys[some], self.grams) * self.others
            recent_others = (symbols[..., 1:-1] @ self.powers)[..., None]
            found = self.model.lookup(symbols[..., :1] + oldest, recent_others + recent, symbols[..., -1:] + last)
            scores[some] = self.counts @ found
        return scores
