import re
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pfilters.api as pf
from pfilters.training.corpora import text as corpus
from pfilters.writing.roles import excerpt
from pfilters.writing.roles.contexts import Side


def roles_of(raw):
    return pf.sign_roles(pf.normalize(raw, verbatim=True)).by_letter()


@pytest.fixture(scope="module")
def clean(sample):
    return "\n".join(pf.normalize(sample).rows())


def test_capitals_numerals_and_punctuation(sample):
    rng = Random(0)
    raw = " ".join(f"{word} {rng.randint(1, 2000)}" if rng.random() < 0.03 else word for word in sample.split(" "))
    roles = roles_of(raw)
    assert [roles[sign] for sign in "TSAI"] == [("variant", base) for base in "tsai"]
    assert {roles[sign][0] for sign in "0123456789"} == {"numeral"}
    assert {roles[sign][0] for sign in ".,"} == {"punctuation"}
    assert {roles[sign][0] for sign in "etaoinshrdlu"} == {"letter"}


def test_final_forms(clean):
    raw = re.sub(r"[nml]\b", lambda last: str("nml".index(last[0]) + 1), clean)
    assert [roles_of(raw)[sign] for sign in "13"] == [("variant", "n"), ("variant", "l")]


def test_a_divider_becomes_a_space_and_none_is_invented(run, clean):
    assert run("normalize --verbatim | sign-roles --apply", clean.replace(" ", "7")).stdout == f"text\n{clean}\n"
    assert {role for role, _ in roles_of(clean.replace(" ", "")).values()} == {"letter"}


def test_a_clean_text_stays_as_it_is(run, clean):
    assert run("normalize --verbatim | sign-roles --apply", clean).stdout == f"text\n{clean}\n"


def test_the_names_of_the_signs_play_no_part(sample):
    key = {ord(sign): chr(0x4E00 + 7 * n % 101) for n, sign in enumerate(sorted(set(sample) - set(" \n")))}
    plain, hidden = (pf.sign_roles(pf.normalize(raw, verbatim=True)) for raw in (sample, sample.translate(key)))
    assert (hidden.roles, hidden.confidence.tolist()) == (plain.roles, plain.confidence.tolist())


def test_shuffled_and_short_texts_change_nothing(sample):
    signs = list(sample)
    Random(0).shuffle(signs)
    assert {role for role, _ in roles_of("".join(signs)).values()} == {"letter"}
    assert set(pf.sign_roles(pf.normalize("The cat, the hat. " * 300, verbatim=True)).confidence) == {0.5}


def test_a_long_text_is_judged_on_an_excerpt_that_has_its_rare_signs(sample, monkeypatch):
    monkeypatch.setattr(excerpt, "EXCERPT", 4000)
    text = pf.normalize(sample[:2500] + "§" + sample[2500:], verbatim=True)
    part = excerpt.excerpt(text)
    assert len(part.codes) < len(text.codes)
    assert part.letter_counts().all()


def test_an_edited_table_is_followed(run, tmp_path):
    table = tmp_path / "roles.tsv"
    table.write_text("\ufeffRole\tletter\tbase\r\nVariant \tS\tς\r\nvariant\tς\ts\r\nnumeral\t1\ts\r\n", "utf-8")
    words = "text\tcount\n11\t4\nSoς\t3\na1b{?}\t2\n"
    assert run(f"sign-roles --apply --roles {table}", words).stdout == "text\tcount\nsos\t3\na b{?}\t2\n"


def test_its_own_table_can_be_handed_back(run, sample, tmp_path):
    (tmp_path / "roles.tsv").write_text(run("normalize --verbatim | sign-roles", sample).stdout, "utf-8")
    apply = "normalize --verbatim | sign-roles --apply"
    assert run(f"{apply} --roles {tmp_path}/roles.tsv", sample) == run(apply, sample)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a\tcapital\t", "line 2: the role is 'capital'"),
        ("a\tvariant\t", "needs one letter"),
        ("a\tvariant\tb\nb\tvariant\ta", "leads to no letter"),
        ("a\tletter\t\na\tnumeral\t", "two roles"),
        ("x\tletter\t", "none of the text's signs"),
        ("a\tnumeral\t\nb\tdivider\t", "no sign is a letter"),
    ],
)
def test_a_faulty_table_is_refused(run, tmp_path, rows, cause):
    (tmp_path / "roles.tsv").write_text(f"letter\trole\tbase\n{rows}\n", "utf-8")
    result = run(f"sign-roles --apply --roles {tmp_path}/roles.tsv", "text\nab ba\n")
    assert (result.status, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)


def test_the_terminal_shows_the_findings(run, sample):
    shown = run("normalize --verbatim | sign-roles --format table", sample).stdout
    assert "T=t" in shown
    assert "ends a word" in shown


WORDS = st.lists(st.lists(st.sampled_from([*"abcdefgh.", None]), min_size=1, max_size=9), min_size=1, max_size=12)


@settings(max_examples=25)
@given(st.lists(WORDS, min_size=1, max_size=6))
def test_any_text_gets_a_sound_answer(rows):
    text = pf.Text.from_rows([*rows, ["abcdefgh."]])
    found = pf.sign_roles(text)
    assert ((found.confidence > 0) & (found.confidence < 1)).all()
    assert all(found.by_letter()[base][0] == "letter" for base in found.bases if base)


@given(WORDS)
def test_the_strings_on_either_side_are_counted_as_words(words):
    words = pf.Text.from_rows([[*words, "a"]]).vocabulary
    counts = dict(zip(words.words, words.counts, strict=True))
    places = [(word, place) for word in words.words for place in range(len(word))]
    assert np.array_equal(Side(words, False).count_as_word(), [counts.get(word[:n], 0) for word, n in places])
    assert np.array_equal(Side(words, True).count_as_word(), [counts.get(word[n + 1 :], 0) for word, n in places])


@pytest.mark.usefixtures("corpora")
def test_one_odd_letter_does_not_make_a_clean_text_raw():
    assert set(pf.sign_roles(corpus("udhr_cos")).roles) == {"letter"}  # its à looks like a final form of e
