"""P-frames: how often each letter stands between each pair of neighbours (Thaine & Penn 2019, section 2)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pfilters.core.alphabet import GAP, SPACE, Alphabet, hidden, recoded
from pfilters.core.arrays import Counts, Flags, Indices, Integers, sum_by_key
from pfilters.core.errors import InputError
from pfilters.core.notation import EDGE_MARK, GAP_MARK, spell_neighbour
from pfilters.core.result import Column, Result

EDGE = SPACE
Context = Literal["frame", "bigram", "trigram"]


@dataclass(frozen=True, repr=False, eq=False)
class Frames(Result):
    """One entry for each distinct (left, letter, right). A neighbour is a letter's number, EDGE or GAP.

    In the bigram context `right` is always EDGE; in the trigram context it is the letter before `left`.
    """

    letters: Alphabet
    left: Indices
    letter: Indices
    right: Indices
    counts: Counts
    context: Context = "frame"

    @classmethod
    def collect(
        cls,
        letters: Sequence[str],
        left: Integers,
        letter: Integers,
        right: Integers,
        counts: Integers,
        context: Context = "frame",
    ) -> Frames:
        """Add up repeated entries, and sort them."""
        kept, shape = counts > 0, (len(letters) - GAP,) * 3
        keys: Integers = np.ravel_multi_index(
            [codes[kept].astype(np.intp) - GAP for codes in (letter, left, right)], shape
        )
        keys, sums = sum_by_key(keys, counts[kept])
        middle, before, after = (codes + GAP for codes in np.unravel_index(keys, shape))
        return cls(Alphabet(letters), before, middle, after, sums, context)

    def standard_order(self, last_resort: NDArray[Any]) -> Indices:
        """The one order of letters: by falling count, then by their frames, so that labels play no part.

        `last_resort` orders the letters that stand in the very same frames, such as the b and c of "bat cat".
        """
        used = np.zeros(len(self.letters) - GAP, bool)
        used[self.left] = used[self.letter] = used[self.right] = True
        order = np.flatnonzero(used[:GAP])
        return order[np.lexsort((last_resort[order], self._fingerprints()[order], -self.letter_counts()[order]))]

    def ordered(self) -> Frames:
        """With the letters in the standard order. A table of frames has nothing but labels as a last resort."""
        return self.renumbered(self.standard_order(np.array(self.letters, object)))

    def renumbered(self, order: Indices) -> Frames:
        numbers = np.zeros(len(self.letters), np.intp)
        numbers[order] = np.arange(len(order))
        left, letter, right = (recoded(codes, numbers) for codes in (self.left, self.letter, self.right))
        return Frames.collect([self.letters[n] for n in order.tolist()], left, letter, right, self.counts, self.context)

    def _fingerprints(self) -> NDArray[np.uint64]:
        """A hash of each letter's frames that does not depend on any label."""
        prints = np.concatenate((self.letter_counts(), [-1, -2, -3])).astype(np.uint64)
        for _ in range(2):
            mixed = (prints[self.left] * np.uint64(0x9E3779B97F4A7C15) + prints[self.right]) * np.uint64(
                0xD1342543DE82EF95
            )
            np.add.at(prints, self.letter, (mixed ^ mixed >> np.uint64(29)) * self.counts.astype(np.uint64))
        return prints[:GAP]

    def letter_counts(self) -> Counts:
        counts = np.zeros(len(self.letters), np.int64)
        np.add.at(counts, self.letter, self.counts)
        return counts

    def where(self, kept: Flags) -> Frames:
        """Some of the entries. The letters keep their numbers."""
        return replace(
            self, left=self.left[kept], letter=self.letter[kept], right=self.right[kept], counts=self.counts[kept]
        )

    def readable(self) -> Frames:
        """The entries with both neighbours known."""
        return self.where((self.left != GAP) & (self.right != GAP))

    def without(self, unwanted: Flags) -> Frames:
        """As if these letters were unreadable. The letters keep their numbers."""
        kept = self.where(~unwanted[self.letter])
        left, right = (hidden(side, unwanted).astype(np.intp) for side in (kept.left, kept.right))
        return replace(kept, left=left, right=right)

    def frame_numbers(self) -> Indices:
        """For each entry, the number of its (left, right) among the distinct ones."""
        return np.unique(self.left * (len(self.letters) - GAP) + self.right, return_inverse=True)[1]

    def need_both_sides(self) -> None:
        if self.context != "frame":
            raise InputError(f"this needs whole frames, not {self.context}s; leave out pframes --context")

    def in_context(self, context: Context) -> Frames:
        """The same text's counts after one letter (Goldsmith & Xanthos 2009), or after two."""
        if context == self.context:
            return self
        self.need_both_sides()
        if context == "bigram":
            return Frames.collect(
                self.letters, self.left, self.letter, np.full_like(self.left, EDGE), self.counts, context
            )
        first, later = self.where(self.left < 0), self.where(self.right >= 0)
        return Frames.collect(
            self.letters,
            np.concatenate((first.left, later.letter)),
            np.concatenate((first.letter, later.right)),
            np.concatenate((first.left, later.left)),
            np.concatenate((first.counts, later.counts)),
            context,
        )

    def to_table(self) -> dict[str, Column]:
        """In the bigram and trigram contexts `left` holds one letter or two, and `right` is empty."""
        labels = np.array([*map(spell_neighbour, self.letters), GAP_MARK, "", EDGE_MARK], object)
        left, right = labels[self.left], labels[self.right]
        if self.context != "frame":
            left, right = right + " " + left if self.context == "trigram" else left, np.full(len(left), "", object)
        return {"left": left, "letter": labels[self.letter], "right": right, "count": self.counts}
