"""The ways in which signs may stand for a known language. A new one needs a solver and a line here."""

from pfilters.decipher.ciphers import solve_cipher
from pfilters.decipher.homophonic import solve_homophonic
from pfilters.decipher.problem import Relation
from pfilters.decipher.related import solve_related

RELATIONS = {
    "cipher": Relation(solve_cipher, "a simple cipher"),
    "homophonic": Relation(solve_homophonic, "a homophonic cipher"),
    "language": Relation(solve_related, "a related language", by_words=True),
}
