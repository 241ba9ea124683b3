"""Stray material: letters that keep to themselves, like a few Latin words in an Urdu text.

Only the letters' neighbours are used, so this works on enciphered text too.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pfilters.core.arrays import Flags, Floats, Indices
from pfilters.core.classes import LetterClasses
from pfilters.core.errors import InputError
from pfilters.core.frames import Frames
from pfilters.stats.pairs import letter_bigrams

FEWEST_PAIRS = 200  # in a shorter text, a word may share no letter with the others by chance
MOST_CONTACT = 0.02  # the share of a stray group's neighbours that may lie outside it
MOST_LETTERS_TO_CUT = 500
FEWEST_FRAMES = 100  # distinct ones, for a second script to be classed: about 25 words
MOST_SCRIPTS = 4


def find_strays(frames: Frames) -> Flags:
    """For each letter, whether it lies outside the text's main script."""
    first, second, counts = letter_bigrams(frames)
    size = len(frames.letters)
    if counts.sum() < FEWEST_PAIRS:
        return np.zeros(size, bool)
    contacts = np.bincount(first, counts, size) + np.bincount(second, counts, size)
    groups = _connected_groups(first, second, size)
    main: Flags = groups == np.bincount(groups, contacts).argmax()
    # A letter that is only ever a word by itself, like French à, is stray only if others are.
    strays: Flags = ~main & (np.bincount(groups)[groups] > 1)
    # A few mixed words may join two scripts.
    while 2 < np.count_nonzero(main) <= MOST_LETTERS_TO_CUT:
        members, place = np.flatnonzero(main), np.cumsum(main) - 1
        inner = main[first] & main[second]
        adjacency = np.zeros((len(members), len(members)))
        adjacency[place[first[inner]], place[second[inner]]] = counts[inner]
        loose = members[_loose_group(adjacency + adjacency.T)]
        if not len(loose):
            break
        main[loose], strays[loose] = False, True
    return ~main if strays.any() else strays


def _connected_groups(first: Indices, second: Indices, size: int) -> Indices:
    """For each letter, the lowest-numbered letter that a chain of neighbours joins it to."""
    groups = np.arange(size)
    while (groups[first] != groups[second]).any():
        np.minimum.at(groups, np.maximum(groups[first], groups[second]), np.minimum(groups[first], groups[second]))
        while (groups != groups[groups]).any():
            groups = groups[groups]
    return groups


def _loose_group(adjacency: Floats) -> Indices:
    """The smaller side of the sparsest cut along the Fiedler vector, if it has next to no contact with the rest."""
    np.fill_diagonal(adjacency, 0)
    degrees = np.maximum(adjacency.sum(axis=1), 1e-9)
    fiedler = np.linalg.eigh(adjacency / np.sqrt(np.outer(degrees, degrees)))[1][:, -2] / np.sqrt(degrees)
    order = np.argsort(fiedler, kind="stable")
    volume = np.cumsum(degrees[order])[:-1]
    crossing = volume - adjacency[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1).diagonal()[:-1]
    contact = crossing / np.maximum(np.minimum(volume, degrees.sum() - volume), 1e-9)
    cut = int(contact.argmin())
    if contact[cut] > MOST_CONTACT:
        return order[:0]
    return order[: cut + 1] if 2 * volume[cut] < degrees.sum() else order[cut + 1 :]


def by_script(frames: Frames, split: Callable[[Flags], LetterClasses]) -> LetterClasses:
    """Class the main script, and then each other that has enough text. `split` is told which letters to leave out."""
    is_stray = waiting = find_strays(frames)
    found = split(is_stray)
    for _ in range(MOST_SCRIPTS - 1):
        rest = frames.without(~waiting) if waiting.any() else None
        if rest is None or np.count_nonzero(rest.right >= 0) < FEWEST_FRAMES:
            break
        script = waiting & ~find_strays(rest)
        with suppress(InputError):
            found = found.with_letters_of(split(~script), script)
        waiting = waiting & ~script
    return replace(found, is_stray=is_stray)
