from pfilters.training import corpora as readers
from pfilters.training.gold_classes import gold_class
from pfilters.training.languages import fold_of, language_of
from pfilters.training.sources import SOURCES


def test_a_letter_has_the_class_of_its_base_unless_it_goes_both_ways():
    classes = {"ế": "vowel", "ё": "vowel", "ç": "consonant", "y": None, "й": None, "א": None}
    assert {letter: gold_class(letter) for letter in classes} == classes


def test_the_readers_leave_out_markup_and_notices(corpora):
    assert all(source.path.exists() for source in SOURCES.values())
    assert "Gutenberg" not in readers.plain_text("alice")
    assert readers.words("udhr_eng")[0] == tuple("universal")
    assert readers.segmented("czech", "morph")[0][:3] == ["tř", "i", "krát"]
    assert all(sum(token.head == 0 for token in sentence) == 1 for sentence in readers.trees("english-ud"))
    signs, key = readers.zodiac_408()
    assert "".join(key[sign] for sign in signs[:5]) == "ilike"


def test_texts_in_one_language_share_a_fold(corpora):
    assert set(map(language_of, ["alice", "troilus", "udhr_eng", "eng", "br-phono"])) == {"eng"}
    assert fold_of("Achuar-NT") == fold_of("acu")
    assert language_of("udhr_009") == language_of("udhr_kmb")
