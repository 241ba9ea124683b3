"""The list of public files in sources.toml, and where they lie under $CORPORA."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CORPORA = Path(os.environ.get("CORPORA", "corpora"))
REPOSITORIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Source(NamedTuple):
    name: str
    repository: str
    file: str
    format: str
    roles: tuple[str, ...]
    language: str = ""

    @property
    def path(self) -> Path:
        return CORPORA / self.repository / self.file


def _listed() -> Iterator[Source]:
    for repository, entry in REPOSITORIES.items():
        for files in entry["files"]:
            for filler in files.get("each", "-").split():
                file = files["path"].format(filler)
                roles = tuple(files.get("roles", "").split())
                name = files.get("name", Path(file).stem)
                yield Source(name, repository, file, files["format"], roles, files.get("language", ""))


SOURCES = {source.name: source for source in _listed()}


def names(role: str) -> list[str]:
    return [name for name, source in SOURCES.items() if role in source.roles]
