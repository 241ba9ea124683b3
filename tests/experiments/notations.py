"""Notations that record no speech, for testing that `script-type` claims nothing. None is used in training."""

from itertools import accumulate
from random import Random
from string import ascii_uppercase

RECIPES = {
    "lottery tickets": lambda rng: sorted(rng.sample(range(1, 60), 5)),
    "dates": lambda rng: [f"day {rng.randint(1, 31)}", f"month {rng.randint(1, 12)}", f"year {rng.randint(1, 40)}"],
    "times": lambda rng: f"{rng.randrange(24):02}:{rng.randrange(60):02}",
    "prices": lambda rng: f"${rng.lognormvariate(3, 1.5):.2f}",
    "number plates": lambda rng: [*rng.choices(ascii_uppercase, k=3), *rng.choices(range(10), k=3)],
    "chess moves": lambda rng: [
        *rng.choice(["", "", *"KQRBN"]),
        rng.choice("abcdefgh"),
        rng.randint(1, 8),
        *"+" * (rng.random() < 0.1),
    ],
    "playing cards": lambda rng: [
        x for _ in range(rng.randint(1, 4)) for x in (rng.randint(2, 14), rng.choice("♠♥♦♣"))
    ],
    "chemical formulas": lambda rng: [
        x for element in rng.sample("CHONSPKF", rng.randint(2, 4)) for x in element + rng.choice(["", "", *"234"])
    ],
    "sums": lambda rng: "".join(f"{rng.choice('+-*/')}{rng.randrange(30)}" for _ in range(rng.randint(2, 4)))[1:],
    "melodies": lambda rng: accumulate(
        rng.choices([-2, -1, -1, 0, 1, 1, 2], k=rng.randint(3, 8)), initial=rng.randrange(14)
    ),
    "additive numerals": lambda rng: (
        [sign for sign in "MDCLXVI" for _ in range(rng.randrange(2 if sign in "DLV" else 5))] or "I"
    ),
    "addresses": lambda rng: ".".join(str(rng.randrange(256)) for _ in range(4)),
}


def notations(words):
    for name, recipe in RECIPES.items():
        rng = Random(name)
        yield name, [tuple(map(str, recipe(rng))) for _ in range(words)]
