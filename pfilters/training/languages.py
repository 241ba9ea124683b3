"""Which language each corpus is in, so that no model is scored on a language that it has seen."""

import zlib
from functools import cache
from xml.etree import ElementTree

from pfilters.training.sources import SOURCES, names

FOLDS = 4

# Codes that count as one language: a macrolanguage and its members, stages of one language, and close varieties.
_ALIKE = """
    eng enm sco | acu jiv | arb ara acw afb | aii syc syr | est ekk | lav lvs | hin urd hif | pes fas | swh swa
    nor nob nno | hbs bos srp hrv | uzn uzb | ind zsm zlm msa | mon khk | aka fat twi | ron rum | cmn zho | aze azj azb
    mlg plt buc | sqi als | kin run | tzo tzc | nci nah nhn | kmr kur | rom rmy rmn | kng ldi | ell grc
"""
_CANONICAL = {code: group.split()[0] for group in _ALIKE.replace("\n", "|").split("|") for code in group.split()}


@cache
def language_of(name: str) -> str:
    """For a name from sources.toml, or the code that names one of Kim & Snyder's word lists."""
    code = name
    if (source := SOURCES.get(name)) and source.format == "udhr":
        code = ElementTree.parse(source.path).getroot().attrib["iso639-3"]
    elif source:
        code = source.language or name[:3]
    return _CANONICAL.get(code, code)


def fold_of(name: str) -> int:
    return zlib.crc32(language_of(name).encode()) % FOLDS


def frozen_languages(*roles: str) -> set[str]:
    """What a model may not see if it is scored on the sources with these roles."""
    return {language_of(name) for name in names("frozen") if set(roles) & set(SOURCES[name].roles)}
