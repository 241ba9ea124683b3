"""What kind of thing each character is."""

import re
from functools import cache

from pfilters.core.notation import LACUNA
from pfilters.core.patterns import compiled

BRACKETS = "()[]{}<>⟨⟩〈〉⟦⟧⟪⟫⌈⌉⌊⌋⌜⌝⸢⸣⸤⸥˹˺"  # in pairs

# A character has the first kind that fits it.
KINDS = {
    "space": r"\s \u200b \U00013441\U00013442",  # with the zero-width space and the Egyptian blanks
    "gap": rf"{LACUNA} \ufffd \U00013443-\U00013446",  # what a program could not decode, and the Egyptian lost signs
    # Format controls, the stretchers of Arabic and N'Ko, and the marks for damaged or mirrored hieroglyphs.
    "invisible": r"\p{Cf} \p{Variation_Selector} \u034f \u0640\u07fa \U00013440\U00013447-\U00013455",
    "mark": r"\p{M}",
    # Apostrophes, the IPA's link, the hyphenation point, and the Armenian and Hebrew signs that stand within a word.
    "apostrophe": r"' ’‘‛`´′ ‿‧ ՟״ [\p{P}&&\p{Word_Break=ALetter}]",
    "bracket": re.escape(BRACKETS),
    "capital": r"\p{Lu} \p{Lt}",
    # Scripts that set numbers and punctuation right against their letters.
    "unspaced": r"[\p{L}&&[\p{East_Asian_Width=Wide} \p{Line_Break=Complex_Context} \p{Tibetan}]]",
    # Undeciphered scripts live in the private-use areas, and the very newest look unassigned. Subscripts tell signs
    # apart, as in ra₂. Tone letters such as ˥ are the modifier symbols that Unicode keeps within a word.
    "letter": r"\p{L} \p{Co} [\p{Cn}--\p{Extended_Pictographic}] ₀-₉ [\p{Sk}&&\p{Word_Break=ALetter}]",
    "digit": r"\p{N}",
    "symbol": r"\p{S} # % & * @ \\ † ‡ § ¶",
    "punctuation": r"\p{Any}",
}
LETTERS = ("capital", "unspaced", "letter")
REMOVED = ("invisible", "apostrophe", "bracket")  # without parting the word; what is left parts words

_PATTERN = "(?V1)" + "|".join(f"(?P<{kind}>[{members.replace(' ', '')}])" for kind, members in KINDS.items())


def kind_in_table(character: str) -> str:
    match = compiled(_PATTERN).match(character)
    assert match
    return str(match.lastgroup)


# For speed alone: what the table says of the commonest characters, so that most books need not import `regex`.
# A test checks that the two agree.
_EVERYDAY = {
    "space": " \t\n\u00a0",
    "apostrophe": "'’‘`",
    "bracket": BRACKETS,
    "digit": "0123456789",
    "symbol": "#$%&*+=@\\^|~£°§",
    "punctuation": '!",-./:;?_“”„«»–—…¡¿',
}


@cache
def kind_of(character: str) -> str:
    if character < "\u0530" and character.isalpha():
        return "capital" if character.istitle() else "letter"
    return next((kind for kind, members in _EVERYDAY.items() if character in members), "") or kind_in_table(character)
