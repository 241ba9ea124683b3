"""Patterns with Unicode's properties. They come from `regex`, as Python's own tables are years behind."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from pfilters.core.errors import UsageError, excerpt

if TYPE_CHECKING:
    import regex


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    import regex  # as slow to import as a book is to read, so only a text that needs it waits

    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise UsageError(f"{excerpt(pattern)} is no regular expression: {error}") from None
