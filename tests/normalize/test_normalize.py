"""What counts as a letter. Each case stands for a kind of input."""

import random
import re
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from pfilters.api import normalize, spell_rows
from pfilters.core.notation import is_mark
from pfilters.formats import blocks
from pfilters.normalize.kinds import kind_in_table, kind_of


def rows(run, options, raw):
    result = run(f"normalize {options}", raw)
    assert (result.status, result.stderr) == (0, "")
    return result.column("text")


@pytest.mark.parametrize(
    ("options", "raw", "expected"),
    [
        ("", "  Well--who's THERE?\n\n\n'Me,' I said.", ["well whos there", "me i said"]),
        ("", "\ufeffa b\r\nc\rd\n\ufeffe", ["a b", "c", "d", "e"]),
        ("", "a\u2009b\u3000c\u2060d\u200de\u00adf", ["a b cdef"]),
        ("", "cafe\u0301 café e\u200d\u0301", ["café café é"]),
        ("", "\u1112\u1161\u11ab 한", ["한 한"]),
        ("", "oﬃce ｆｕｌｌ ſo ǅ 𝐁old ｶﾞ", ["office full so dž bold ガ"]),
        ("", "ra₂ tʰa น้ำ STRAẞE", ["ra₂ tʰa น้ำ straße"]),
        ("", "ΟΔΟΣ οδός מֶלֶךְ ܡܰܠܟ̈ܶܐ", ["οδοσ οδόσ מלכ ܡܠܟܐ"]),
        ("", "ا\u0654َكـــل ﻣﻦ", ["أكل من"]),
        ("", "葛\U000e0100 ᠠ\u180b", ["葛 ᠠ"]),
        ("", "On the 4th of July, 1776, at 3.15 they left", ["on the th of july at they left"]),
        ("", "1948年12月10日联合国大会通过第217号决议", ["年 月 日联合国大会通过第 号决议"]),
        ("", "Title\n" + "=" * 60 + "\nbody", ["title", "body"]),
        ("", "ab\ufffdd", ["ab{?}d"]),
        ("", "τ[ῆι βο]υλῆι imp(erator) ⸢a⸣b e<f>g word[1] x", ["τῆι βουλῆι imperator ab efg word x"]),
        ("", "a[...]b [- - -] c[ca. 5] [...de]f g[hi--] [?]", ["a{?}b {?} c{?} {?}def ghi{?} {?}"]),
        ("", "pa?na pa??[na] ta? 你好?我", ["pa{?}na pa{?}na ta 你好 我"]),
        ("", "ve-----sie a---b ----cd ef------ g-h", ["ve{?}sie a{?}b {?}cd ef{?} g{?}h"]),
        ("", "so---he said---and left--no well-fed man", ["so he said and left no well fed man"]),
        ("--letters ?,ch", "pa?na c[h]a [...]", ["pa?na {ch}a {?}"]),
        ("--verbatim --gap '[- - -]'", "a[- - -]b [...]", ["a{?}b [...]"]),
        ("--gap --", "a--b c-d", ["a{?}b c d"]),
        ("--sign-separator -", "]ko-[no]-a[ a-[...]-b a-?-b 12?", ["{ko}{no}a a{?}b a{?}b {12?}"]),
        ("--sign-separator ' '", "A [ ] ? # % &", ["A[]?#%&"]),
        ("", "ក\u200bខ ինչո՞ւ ta˥ma t͡ʃa k͡ p", ["ក ខ ինչու ta˥ma {t͡ʃ}a k͡ p"]),
        ("", "\U00010d50\U00010d70 a\U00011f00\U00011f43b", ["\U00010d70\U00010d70 a\U00011f00 b"]),
        ("", "𓀀\U00013439𓇋\U00013443𓏏 അവന്\u200d", ["𓀀𓇋{?}𓏏 അവൻ"]),
        ("", 'col·lecció צה"ל', ["collecció צהל"]),
        ("", "<i>so</i> it is<br/>done", ["so it is done"]),
        ("", "IMP·CAES·MIL·LEG", ["imp caes mil leg"]),
        ("", "KIZ Kız İki", ["kız kız iki"]),
        ("", "I met Yıldız in İzmir and I liked it", ["i met yıldız in izmir and i liked it"]),
        ("--locale en", "KIZ kız", ["kiz kız"]),
        ("--rows sentence", "ეს არის. ის ཀ། ག། Τί; Ναι", ["ეს არის", "ის ཀ", "ག", "τί", "ναι"]),
        ("--skip '^#.*' --skip '<.*?>' --verbatim", "#KEY: x\na<NOTE b>c", ["ac"]),
        ("--max-letters 3 --letters ch", "a ch bc d", ["a {ch} b"]),
        ("--keep-case", "Οδός Aa", ["Οδόσ Aa"]),
        ("--locale tr_TR", "IŞIK I\u0307Z", ["ışık iz"]),
        ("--marks keep", "بَـِت", ["بَِت"]),
        ("--marks strip", "Éléphant 한 שָׁ", ["elephant 한 ש"]),
        ("--marks split", "é أَ", ["e{\u0301} أ{َ}"]),
        ("--prose", "a1 b2 c3 d4", ["a b c d"]),
        ("--verbatim", 'Aa1 _?"\\ {x} ﬁ \u0301', ['Aa1 _?"\\ {left-brace}x{right-brace} ﬁ {\u0301}']),
        ("--verbatim", "e\u0301 \uf900", ["é \uf900"]),
        ("--letters ch,tsch,aa", "Tschach aaa CH cḧ", ["{tsch}a{ch} {aa}a {ch} cḧ"]),
        ('--letters "k\',7" --letters ,', "k'a 7a'b, a7 a7 a7", ["{k'}a 7ab, a7 a7 a7"]),
        ("--sign-separator=-. --gap 000", "12-7.104a 7-000-ša₂-", ["{12}7{104a} 7{?}{ša₂}"]),
        ("--sign-separator ' '", "12 7 3\n4 5", ["{12}73", "45"]),
        ("--gap '?,[...]'", "ab?c [...] d[...]e [f]", ["ab{?}c {?} d{?}e f"]),
        ("--script Greek", "ο λόγος of the Word\nlicence", ["ο λόγοσ"]),
        ("--script Han,Hiragana", "私は Tom です", ["私は です"]),
        ("--max-words 3", "a b\nc d\ne", ["a b", "c"]),
        ("--reverse --letters ch --gap ?", "Chaﬁ ọ́?b\nto", ["b{?}ọ́ ifa{ch}", "ot"]),
        ("--reverse --sign-separator - --max-words 3", "12-7 3\n4-56 8", ["3 7{12}", "{56}4"]),
        ("--no-spaces --max-words 2", "ab cd ef\ngh", ["abcd"]),
        ("--no-spaces", "QWERT YUIOP\nASD", ["qwertyuiop", "asd"]),
        ("--no-spaces --rows paragraph", "QWERT YU\nASD\n \nZX", ["qwertyuasd", "zx"]),
        (
            "--rows sentence",
            'Mrs. J. Lee left\nearly. "Why?" he asked, e.g. Tom.\n\nHeading\n\n好。对！ Fine',
            ["mrs j lee left early", "why he asked e g tom", "heading", "好", "对", "fine"],
        ),
    ],
)
def test_rules(run, options, raw, expected):
    assert rows(run, options, raw) == [unicodedata.normalize("NFC", r) if "\uf900" not in r else r for r in expected]


@pytest.mark.parametrize(
    ("options", "raw", "message"),
    [
        ("", "OE89 4OFC9 SC89 8AM ZC9", "line 1: digits or symbols serve as letters, as in 'OE89'; add --verbatim"),
        ("", "ok\nagr$n n@ry p<l msgr", "line 2: digits or symbols serve as letters"),
        ("", "12-7-104 7-12", "--sign-separator"),
        ("", "⠓⠑⠇⠇⠕ ⠺⠕", "--verbatim"),
        ("--verbatim", "#=IVTFF Eva- 2.0 M\n", "add --from ivtff"),
        ("", "1\tA\ta\tX\t_\t_\t0\troot\t_\t_\n", "add --from conllu"),
        ("", "ok\nnaïve".encode("cp1252"), "stdin, line 2: not valid utf-8; if it is text, name its encoding"),
        ("", "λόγος".encode("utf-16"), "--encoding"),
        ("--verbatim", b"\x7fELF\x02\x01\0\0", "binary file"),
        ("", "привет".encode("utf-16-le"), "binary file"),
        ("", "a \x1b[31mword", "colour code"),
        ("--column a", "a\n\x1b[31mword", "colour code"),
        ("", " \n", "stdin has no letters"),
        ("", "a" + "\u0301" * 500, "limit of 100 characters"),
        ("--script Klingon", "a", "Unicode has no script 'Klingon'"),
        ("missing.txt", "", "normalize: missing.txt: No such file or directory"),
        ("--letters ./profiles/signs", "a", "./profiles/signs: No such file"),
        ("--letters missing.tsv", "a", "missing.tsv: No such file"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals(run, options, raw, message):
    result = run(f"normalize {options}", raw)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (1, "text\n{!}\n", 1)
    assert message in result.stderr


def test_the_shortcuts_agree_with_the_table_of_kinds():
    for character in map(chr, [*range(0x600), *range(0x2000, 0x2400), *range(0x2E00, 0x2E30)]):
        assert kind_of(character) == kind_in_table(character), ascii(character)
        assert is_mark(character) == bool(regex.match(r"\p{M}", character))


def test_too_many_distinct_letters(run):
    result = run("normalize --verbatim", "".join(map(chr, range(0xF0000, 0xFEB00))))
    assert (result.status, "past the limit of 60,000 distinct letters" in result.stderr) == (1, True)


def test_a_failure_midway_fails_the_next_stage_too(run):
    lines = blocks.BLOCK_BYTES // 5
    result = run("normalize | pframes", b"some words\n" * lines + b"\xff")
    assert result.column("letter") == ["{!}"]
    assert f"normalize: stdin, line {lines + 1}: not valid utf-8" in result.stderr
    assert "pframes: stdin, line" in result.stderr


def test_each_file_is_a_source_and_a_bad_one_does_not_stop_the_rest(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"a b": b"one two three", "bad": b"\xff", "c": b"four five six"}.items():
        (tmp_path / name).write_bytes(content)
    result = run("normalize --per-file --max-words 2 'a b' bad c")
    assert result.stdout == "source\ttext\na b\tone two\nc\tfour five\nbad\t{!}\n"
    assert (result.status, result.stderr.startswith("normalize: bad, line 1")) == (1, True)
    assert run("normalize 'a b' c").column("text") == ["one two three", "four five six"]


def test_the_word_text_is_not_taken_for_a_header(run):
    assert sum(map(int, run("normalize | pframes", "text\ntext\nText.").column("count"))) == 12


PIECES = [*"abchséΣ ,'.\n\r{_?-1字𐎁", "\u0301", "\u00ad", "text\n", "ﬁ", "[...]", "[a..]", "\u0361", "\r\n", ". A"]


@pytest.mark.parametrize(
    "options",
    [
        "--prose",
        "--verbatim",
        "--verbatim --reverse",
        "--prose --letters ch,chs,aa --gap ?",
        "--sign-separator -",
        "--prose --rows sentence",
    ],
)
@pytest.mark.parametrize("source", ["", "--per-file"])
def test_answers_do_not_depend_on_where_blocks_end(run, monkeypatch, options, source):
    generator = random.Random(options)
    raw = "".join(generator.choices(PIECES, k=900)) + " ".join(generator.choices("abc", k=60))
    pipelines = [f"normalize {options} {source}{rest}" for rest in ("", " | pframes", " | avocalic --list")]
    whole = [run(pipeline, raw) for pipeline in pipelines]
    assert whole[1].status == 0
    monkeypatch.setattr(blocks, "BLOCK_BYTES", generator.randint(9, 30))
    assert [run(pipeline, raw) for pipeline in pipelines] == whole


@given(st.text("abc ", min_size=1), st.sets(st.text("abc", min_size=2, max_size=4), min_size=1, max_size=5))
def test_digraphs_agree_with_a_naive_longest_match(raw, digraphs):
    pattern = "|".join(sorted(digraphs, key=len, reverse=True))
    expected = re.sub(pattern, lambda match: f"{{{match[0]}}}", " ".join(f"x{raw}".split()))
    assert spell_rows(normalize(f"x{raw}", letters=digraphs)) == [expected]


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=40))
def test_verbatim_text_survives_the_table(raw):
    text = normalize(f"a {raw}", verbatim=True)
    read = "".join(" " if code < 0 else text.letters[code] for code in text.codes)
    expected = f"a {raw}".replace("\ufeff", "")
    assert unicodedata.normalize("NFD", read).split() == unicodedata.normalize("NFD", expected).split()


def test_the_inventory_tells_what_became_of_each_sign(run):
    found = run("normalize --inventory --letters ch --gap ?", "Ach, a's 1? a").rows
    assert [(r["Grapheme"], r["mapping"], r["count"], r["fate"]) for r in found[:2]] == [
        ("U+0020", "_", "3", "word break"),
        ("a", "a", "2", "letter"),
    ]
    fates = {row["Grapheme"]: row["fate"] for row in found[2:]}
    assert fates == {"A": "folded", "ch": "letter", ",": "word break", "'": "removed", "s": "letter"} | {
        "1": "word break",
        "?": "gap",
    }
    assert (found[1]["codepoints"], found[1]["name"]) == ("U+0061", "LATIN SMALL LETTER A")


@pytest.mark.parametrize("options", ["--prose", "--verbatim", "--prose --marks split --letters ch --gap ?"])
def test_an_unedited_inventory_is_a_profile_that_changes_nothing(run, tmp_path, options):
    raw = "".join(random.Random(1).choices([*PIECES, '"', "\u00a0", "C", "H"], k=600))
    (tmp_path / "signs.tsv").write_text(run(f"normalize --inventory {options}", raw).stdout, "utf-8")
    handed_back = run(f"normalize {options.split(' --letters')[0]} --letters {tmp_path}/signs.tsv", raw)
    assert handed_back == run(f"normalize {options}", raw)


def test_an_edited_profile(run, tmp_path):
    profile = "\ufeffGrapheme\tIPA\tmapping\r\nsch\tʃ\t\r\nx\t\tk s\r\n-\t\tNULL\r\n*\t\t{?}\r\nq\t\t_\r\n7\t\t\r\n"
    (tmp_path / "p.tsv").write_text(profile, "utf-8")
    assert rows(run, f"--letters {tmp_path}/p.tsv", "Schax a-b*cqd7") == ["{sch}aks ab{?}c d7"]
