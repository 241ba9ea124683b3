"""Looking for something rare in a long text."""

import re

_MOST_LOOKS = 20


def holds(text: str, character: str, pattern: str) -> bool:
    """Whether a pattern that starts with this character is found. `find` is ten times as quick, if it seldom stops."""
    place, wanted = -1, re.compile(pattern)
    for _ in range(_MOST_LOOKS):
        if (place := text.find(character, place + 1)) < 0:
            return False
        if wanted.match(text, place):
            return True
    return bool(wanted.search(text, place))
