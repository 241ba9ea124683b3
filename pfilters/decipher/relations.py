"""The ways in which signs may stand for a known language. A new one needs a solver and a line here."""

from pfilters.core.text import Text
from pfilters.decipher.ciphers import solve_cipher
from pfilters.decipher.homophonic import solve_homophonic
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.problem import Relation
from pfilters.decipher.related import solve_related
from pfilters.decipher.syllabary.solve import is_syllabic, solve_syllabary

RELATIONS = {
    "cipher": Relation(solve_cipher, "a simple cipher"),
    "homophonic": Relation(solve_homophonic, "a homophonic cipher"),
    "language": Relation(solve_related, "a related language", by_words=True),
    "syllabary": Relation(solve_syllabary, "a syllabary", by_words=True),
}


def relation_by_words(text: Text, known: KnownLanguage) -> str:
    """The relation for a text that is no cipher of the known language."""
    return "syllabary" if is_syllabic(text, known) else "language"
