"""How n-gram models share probability with what their text never showed."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfilters.core.arrays import Floats


class Discounting(NamedTuple):
    """Interpolated absolute discounting. A context that many types follow leaves more to the shorter context."""

    discount: float  # taken from every count
    novelty: float  # a pseudocount for the shorter context, for each type that follows this one

    def kept(self, count: NDArray[Any], total: NDArray[Any], types: NDArray[Any]) -> Floats:
        """The probability that an n-gram has from its own count. `total` and `types` are its context's."""
        return np.asarray(np.maximum(count - self.discount, 0) / (total + self.novelty * types))

    def backoff(self, total: NDArray[Any], types: NDArray[Any]) -> Floats:
        """The weight of the shorter context."""
        return np.asarray((self.discount + self.novelty) * types / (total + self.novelty * types))

    def interpolate(self, count: NDArray[Any], total: NDArray[Any], types: NDArray[Any], shorter: Floats) -> Floats:
        return self.kept(count, total, types) + self.backoff(total, types) * shorter
