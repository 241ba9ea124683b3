"""Profiles, beside the package whose format they have."""

import pytest
import segments
from hypothesis import given
from hypothesis import strategies as st

import pfilters.api as pf


def applied(run, path, raw, options=""):
    text = pf.text_of(run(f"normalize {options} --letters {path}", raw).column("text"))
    return " ".join("#" if code < 0 else text.letters[code] for code in text.codes[:-1])


@pytest.mark.parametrize(
    ("rows", "raw", "expected"),
    [
        ("mapping\n^\tNULL\n$\tNULL\n^k\tg\na$\tə\nka\tQ\n^a$\tZ", "kaka a ta,\nKt", "g a Q # Z # t ə # g t"),
        ("mapping\nTh\tX\nth\tθ\nsh\tʃ", "Thatha Sh", "X a θ a # ʃ"),
        ("IPA\nsh\tʃ\n-\tNULL\ny\tj/i +", "sha-ky", "ʃ a k i"),
        ("mapping\n\u0303\tN\nU+0323\tNULL\nts\tc", "ã ṭs", "a N # c"),
    ],
)
def test_rows(run, tmp_path, rows, raw, expected):
    (tmp_path / "p.tsv").write_text(f"Grapheme\t{rows}\n", "utf-8")
    assert applied(run, tmp_path / "p.tsv", raw) == expected


@given(
    st.sets(st.from_regex(r"\^?[abB]{1,3}\$?", fullmatch=True), max_size=6),
    st.lists(st.text("abB", min_size=1, max_size=6), min_size=1, max_size=3),
)
def test_a_profile_cuts_words_as_segments_does(run, tmp_path, graphemes, words):
    rows = [f"{grapheme}\tn{number}" for number, grapheme in enumerate(sorted(graphemes | {*"abB"}))]
    (tmp_path / "p.tsv").write_text("\n".join(["Grapheme\tIPA", "^\tNULL", "$\tNULL", *rows]), "utf-8")
    theirs = segments.Tokenizer(tmp_path / "p.tsv")(" ".join(f"^{word}$" for word in words), column="IPA")
    assert applied(run, tmp_path / "p.tsv", " ".join(words), "--keep-case") == theirs


RAW = 'Él "dijo" a\\b, #1 ọ́ ^$'


def test_we_read_a_profile_that_segments_wrote(run, tmp_path):
    (tmp_path / "text").write_text(f"{RAW}\n{RAW}\n", "utf-8")
    (tmp_path / "p.tsv").write_text(str(segments.Profile.from_textfile(tmp_path / "text")), "utf-8")
    assert run(f"normalize --letters {tmp_path}/p.tsv", RAW) == run("normalize --verbatim", RAW)


def test_segments_reads_our_inventory(run, tmp_path):
    (tmp_path / "p.tsv").write_text(run("normalize --verbatim --inventory --letters ij", RAW).stdout, "utf-8")
    theirs = segments.Tokenizer(tmp_path / "p.tsv")(RAW, column="mapping")
    assert theirs == applied(run, tmp_path / "p.tsv", RAW, "--verbatim")
