"""Applying the rules of contexts.py to a stream of blocks, quickly. This holds no rule of its own."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pfilters.core.patterns import compiled
from pfilters.formats.blocks import Block
from pfilters.formats.signs.searching import holds
from pfilters.normalize.contexts import Context

_REACH = 300  # no pattern is longer


def rewritten(blocks: Iterable[Block], contexts: Sequence[Context], spared: Sequence[str]) -> Iterator[Block]:
    """Apply the rules, except to the graphemes that are `spared`."""
    patterns = [_sparing(rule.pattern, [one for one in spared if rule.sign and rule.sign in one]) for rule in contexts]
    for block in _cut_between_matches(blocks) if contexts else blocks:
        text = block.text
        for rule, pattern in zip(contexts, patterns, strict=True):
            if holds(text, rule.sign, rule.hint) if rule.hint else rule.sign in text:
                text = compiled(pattern).sub(rule.replacement, text)
        yield block if text is block.text else block._replace(text=text)


def _sparing(pattern: str, graphemes: Sequence[str]) -> str:
    """The pattern, but for the matches that start or end within one of these."""
    if not graphemes:
        return pattern
    cuts = [(re.escape(one[:cut]), re.escape(one[cut:])) for one in graphemes for cut in range(len(one) + 1)]
    starts = "|".join(f"(?<={before}){after}" for before, after in cuts if after)
    ends = "|".join(f"{before}(?={after})" for before, after in cuts if before)
    backward = "(?r)" * pattern.startswith("(?r)")
    return f"{backward}(?!(?i:{starts}))(?:{pattern.removeprefix(backward)})(?<!(?i:{ends}))"


def _cut_between_matches(blocks: Iterable[Block]) -> Iterator[Block]:
    """The same text, in blocks that end at a line end or, in a very long line, where no rule applies."""
    held = ""
    for block in blocks:
        text = held + block.text
        end = text.rfind("\n") + 1
        if len(text) - end > 2 * _REACH:
            pair = compiled(r"(?r)(?<!\[.{0,100})\w\w").search(text, pos=len(text) - 2 * _REACH)
            end = pair.end() - 1 if pair else len(text)
        held = text[end:]
        if end:
            yield block if end == len(block.text) == len(text) else block._replace(text=text[:end])
