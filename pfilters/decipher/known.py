"""The known language: its text, and the models that are built from it once, when first needed."""

from collections import Counter
from functools import cached_property

import numpy as np

from pfilters.core.alphabet import GAP, Word
from pfilters.core.errors import InputError
from pfilters.core.text import Text
from pfilters.core.words import WordList
from pfilters.decipher.lexicon import damped_counts, whole_words, word_codes
from pfilters.models.letter_ngrams import LetterModel
from pfilters.models.word_bigrams import WordModel
from pfilters.stats.ngrams import distinct_ngrams
from pfilters.stats.sampling import weighted_codes
from pfilters.stats.spacing import is_spaced

MOST_LETTERS = 1000
LEXICON_ORDER = 4
CODED = (120, 0.8), (30, 0.15), (10, 0.05)  # how many words, pairs and triples, and the share of each kind
LONGEST_CODED = 8


def check_alphabet(text: Text, name: str) -> None:
    if len(text.letters) < 2:
        raise InputError(f"the {name} text has fewer than two different letters; give a longer text")
    if len(text.letters) > MOST_LETTERS:
        raise InputError(
            f"the {name} text has {len(text.letters):,} different letters, and the limit is {MOST_LETTERS:,};"
            " if each sign is a word, put spaces between them and try word-map --by context"
        )


class KnownLanguage:
    """The models of a known language, built from its `Text` when first needed. Keep one to solve many texts.

    >>> known = pf.KnownLanguage(pf.normalize(pf.sample()))
    >>> known.has_words
    True
    """

    def __init__(self, text: Text) -> None:
        check_alphabet(text, "known")
        self.text = text
        self._letter_models: dict[tuple[int, bool], LetterModel] = {}

    def letter_model(self, order: int, spaced: bool) -> LetterModel:
        if (order, spaced) not in self._letter_models:
            codes, weights = weighted_codes(self.text, spaced)
            self._letter_models[order, spaced] = LetterModel(codes, len(self.text.letters), order, weights)
        return self._letter_models[order, spaced]

    @cached_property
    def has_words(self) -> bool:
        return is_spaced(self.text)

    @cached_property
    def word_model(self) -> WordModel:
        codes, weights = weighted_codes(self.text, spaced=True)
        return WordModel(codes, len(self.text.letters), weights)

    @cached_property
    def lexicon(self) -> WordList:
        return whole_words(self.text)

    @cached_property
    def common_strings(self) -> dict[Word, float]:
        """What a cipher may have a sign of its own for, with shares: the commonest words, pairs and triples."""
        if not self.has_words:
            return {}
        words, shares = self.lexicon, Counter[Word]()
        weights = words.counts.repeat(words.lengths + 1)
        kinds = [words.take((words.lengths > 1) & (words.lengths <= LONGEST_CODED))]
        kinds += [distinct_ngrams(words.joined(GAP), length, weights) for length in (2, 3)]
        for strings, (number, share) in zip(kinds, CODED, strict=True):
            common = strings.take(np.argsort(-strings.counts, kind="stable")[:number])
            shares.update(dict(zip(common.words, (share * common.counts / common.counts.sum()).tolist(), strict=True)))
        return dict(shares)

    @cached_property
    def lexicon_model(self) -> LetterModel:
        weights = damped_counts(self.lexicon).repeat(self.lexicon.lengths + 3)
        return LetterModel(word_codes(self.lexicon), len(self.text.letters), LEXICON_ORDER, weights)
