"""The Python API, as a notebook meets it."""

import doctest
import inspect
import pathlib

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pfilters.api as pf

DOCUMENTED = [name for name in pf.__all__ if inspect.isfunction(getattr(pf, name))] + [
    "KnownLanguage",
    "LanguageRanker",
]


@pytest.mark.parametrize("name", DOCUMENTED)
def test_each_function_has_an_example_that_runs_and_a_place_in_the_manual(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(
        getattr(pf, name).__doc__, {"pf": pf, "pathlib": pathlib}, name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)
    assert name in (pathlib.Path(pf.__file__).parent.parent / "man/pfilters-python.md").read_text("utf-8")


METHODS = {
    "normalize --rows sentence --max-words 400": lambda text: text,
    "pframes": pf.count_frames,
    "svd-split": pf.svd_split,
    "sukhotin": pf.sukhotin_split,
    "moler-morrison": pf.moler_morrison,
    "hmm-split": pf.hmm_split,
    "vowels": pf.find_vowels,
    "sign-roles": pf.sign_roles,
    "sound-values": pf.sound_values,
    "script-type": pf.script_type,
    "kl-abjad": pf.kl_abjad,
    "avocalic": pf.avocalic,
    "syllable-grid": pf.syllable_grid,
    "morphemes": pf.segment,
    "word-classes": pf.word_classes,
    "word-classes | deptree": lambda text: pf.dependency_trees(text, pf.word_classes(text)),
}


@pytest.mark.parametrize("command", METHODS)
def test_a_result_is_the_commands_table(run, sample, command):
    first = next(iter(METHODS))
    rows = run(first if command == first else f"{first} | {command}", sample).rows
    result = METHODS[command](pf.normalize(sample, rows="sentence", max_words=400))
    frame = pandas.DataFrame(result.to_table())
    assert list(frame) == list(rows[0])
    assert [str(cell) for cell in frame.iloc[:, 0]] == [row[frame.columns[0]] for row in rows]
    assert frame.columns[0] in repr(result)
    assert len(repr(result).splitlines()) < 30


@pytest.mark.parametrize(
    "options",
    [
        {"marks": "kept"},
        {"format": "xml"},
        {"max_words": -1},
        {"max_words": 2.5},
        {"verbatim": "no"},
        {"transcriber": "H"},
    ],
)
def test_options_are_checked(options):
    with pytest.raises(pf.InputError, match=next(iter(options))):
        pf.normalize("été", **options)


def test_a_list_may_be_typed_as_on_the_command_line():
    assert pf.normalize("chash, x", letters="ch,sh").rows() == ["{ch}a{sh} x"]


@given(st.lists(st.text("abcdef", min_size=1, max_size=4), min_size=1, max_size=8))
def test_text_and_frames_have_one_alphabet_and_labels_play_no_part(words):
    text = pf.text_of([" ".join(words)])
    assert pf.count_frames(text).letters == text.letters
    secret = pf.text_of([" ".join(words).translate(str.maketrans("abcdef", "zyxwvu"))])
    assert secret.codes.tolist() == text.codes.tolist()


def test_a_saved_table_of_frames_has_the_texts_order(run, sample):
    text = pf.normalize(sample, max_words=30)
    assert len(set(text.letter_counts())) < len(text.letters)
    assert tuple(dict.fromkeys(run("normalize --max-words 30 | pframes", sample).column("letter"))) == text.letters


def test_a_key_is_scored_over_the_whole_gold_table():
    assert pf.score_key({"1": ""}, {"1": "a"}).type_accuracy == 0
    assert pf.score_key({"1": "s"}, {"1": "sch"}).type_accuracy == 0
    gold = dict(zip("1234", "abcd", strict=True))
    assert (pf.score_key({"1": "a"}, gold).type_accuracy, pf.score_key({"1": "a"}, gold, partial=True).missing) == (
        25,
        3,
    )
    assert pf.score_key({"1": "a"}, gold, partial=True).type_accuracy == 100


@given(
    st.dictionaries(st.text("12", min_size=1), st.lists(st.sampled_from(["a", "ch", "_", " ", "{", "é"])).map(tuple))
)
def test_a_key_survives_its_table(values):
    assert pf.Key.of(dict(pf.Key(values)), ["a", "ch", "_", "{", "é"]).letters == values
