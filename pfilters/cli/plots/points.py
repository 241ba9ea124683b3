"""What both kinds of plot draw: labelled points in classes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pfilters.core.classes import CONSONANT, NEUTER, VOWEL

# The place of a sign that is rarer than either of these says more about chance than about the sign.
FEWEST_TO_PLACE, RAREST_SHARE = 5, 1 / 2000


class Point(NamedTuple):
    label: str
    x: float
    y: float
    group: str = ""
    labelled: bool = True  # if not, it is only a dot
    doubtful: bool = False
    x_range: tuple[float, float] | None = None  # the ends of an error bar
    y_range: tuple[float, float] | None = None


class Panel(NamedTuple):
    title: str
    points: list[Point]
    x_name: str = "x"
    y_name: str = "y"
    log: str = ""  # which of x and y have a logarithmic axis


def style_numbers(panels: Iterable[Panel]) -> dict[str, int]:
    """Which style each class has in all the panels. Consonants, vowels and neuters always get 0, 1 and 2."""
    groups = list(dict.fromkeys(point.group for panel in panels for point in panel.points))
    usual = {group: number for number, group in enumerate((CONSONANT, VOWEL, NEUTER)) if group in groups}
    free = (number for number in range(len(groups)) if number not in usual.values())
    return usual | {group: next(free) for group in groups if group not in usual}


def least_count(counts: Sequence[float]) -> float:
    """The count that a sign needs, among these, to be worth a label."""
    return min(max(FEWEST_TO_PLACE, RAREST_SHARE * sum(counts)), max(counts))
