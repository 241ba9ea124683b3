"""Word lists, IVTFF and CoNLL-U, and that no bytes can crash a parser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    "raw",
    [
        "the\t12\ncat\t3\n",
        "12\tthe\n3\tcat",
        "\ufeffWord;Count\r\nThe;12\r\n;\r\ncat;3;\r\n",
        'My list\n\n"word","n"\n"the","12"\n"cat",3.0\n',
        "the@12\ncat@3\nnever@0\n1865@4\n",
        "     12 the\n      3 cat\n      9 \n",
        "word count\nthe   12\nword count\ncat 3\n",
        'rank,word,freq,note\n1,the,1.2e+01,"a, b"\n2,cat,3,\n',
        "lemma,country,form,account,count\nx,44,the,1,12\ny,44,cat,2,3\n",
        "Form\tFrequency\n\n# Size: 150\n#note\nthe\t12\ncat\t3\n",
        "rank word count\n1 the 12\n2 cat 3\n",
        "count,word\n12, the\n3, cat\n",
    ],
)
def test_word_lists_in_every_layout(run, raw):
    assert run("normalize --from wordlist", raw).stdout == "text\tcount\nthe\t12\ncat\t3\n"


def test_a_word_list_of_numbered_signs(run):
    assert run("normalize --from wordlist --sign-separator -", "freq,sign\n5,12\n6,7\n").rows == [
        {"text": "{12}", "count": "5"},
        {"text": "7", "count": "6"},
    ]


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ("the\t1,234\ncat\t3\n", "line 1: 'the 1,234' is not a word and its count"),
        ("cat,3\ndog,4\nthe,1,234\n", "line 3"),
        ("cat\t3\nthe\t1.000\n", "line 2"),
        ("cat 3\ndog 4\nthe 1 234\n", "line 3"),
        ("cat\t3\nthe\t-2\n", "line 2"),
        ("cat\t3\nthe\n", "line 2"),
        ("1\tthe\t12\n2\tcat\t3\n", "one word and one whole number"),
        ("the,NaN\ncat,3\n", "line 1"),
        ("word,count\nthe,\ncat,3\n", "line 2"),
        ("the,200\ncat,3\nTotal,203\n", "line 3: this looks like the sum"),
        ("12\t5\n7\t6\n", "both columns are numbers"),
        ("rank\tword\n1\tthe\n2\tand\n", "line 1: the column 'rank' is no count"),
        ("1 the\n2 and\n3 of\n4 to\n", "they are ranks"),
        ("rank,word,country\n1,the,44\n", "no column is named count"),
        ("just some prose\n", "line 1"),
    ],
)
def test_an_ambiguous_word_list_is_refused(run, raw, message):
    result = run("normalize --from wordlist", raw)
    assert result.status == 1
    assert message in result.stderr


IVTFF = """#=IVTFF Eva- 2.0 M
# a comment
<f1r>   <! $L=A $H=@>
<f1r.1,@P0;H>  <%>Da[i:r]n.o,l<->{ck}y<!a: note.>@169;[:y]a<~>8?r???<$>
<f1r.1,@P0;C>  other.hand
<f1r.2,+P0;H>  <@H=2>che/
/dy
<f2r>   <! $L=B>
<f2r.1,@P0;H>  qok
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ["Dain o l cky{@169;}a 8{?}r{?}", "chedy", "qok"]),
        ("--where L=B", ["qok"]),
        ("--where L=A --where H=2 --letters ch", ["{ch}edy"]),
        ("--transcriber C", ["other hand"]),
    ],
)
def test_ivtff(run, options, expected):
    assert run(f"normalize --from ivtff {options}", IVTFF).column("text") == expected


def test_a_source_for_each_value_of_an_ivtff_variable(run):
    assert run("normalize --from ivtff --by L --max-words 1", IVTFF).stdout == "source\ttext\nA\tDain\nB\tqok\n"
    by_hand = run("normalize --from ivtff --by H", IVTFF)
    assert by_hand == (0, "source\ttext\n2\tchedy\n", "normalize: rows with no value for H are left out: 2\n")
    assert "no text has a value for --by Q" in run("normalize --from ivtff --by Q", IVTFF).stderr


@pytest.mark.parametrize(
    ("options", "raw", "expected"),
    [
        ("--gap Z1", "STA1 2.0 D\n<AA001> A1B2[K1:A1]Z1,{G1Ha}\n<AA002;Z> B1", ["{A1}{B2}{K1}{?} {G1}{Ha}", "{B1}"]),
        ("", "Eva- 2.0 M\n<f1r.1,!Lf> gone\n<f1r.2,@P0> a!b<!x <@H=3>c%%", ["abc{?}"]),
        ("", "v101 2.0 M\n<f1r.1,@P0> a!%", ["a!%"]),
        ("--rows paragraph", "Eva- 2.0 M\n<f1r.1,@P0> <%>a\n<f1r.2,+P0> b<$>\n<f1r.3,@L0> c", ["a b", "c"]),
    ],
)
def test_ivtff_alphabets_and_loci(run, options, raw, expected):
    assert run(f"normalize --from ivtff {options}", f"#=IVTFF {raw}").column("text") == expected


def test_an_ivtff_inventory_can_be_handed_back(run, tmp_path):
    (tmp_path / "p.tsv").write_text(run("normalize --from ivtff --inventory", IVTFF).stdout, "utf-8")
    assert run(f"normalize --from ivtff --letters {tmp_path}/p.tsv", IVTFF) == run("normalize --from ivtff", IVTFF)


@pytest.mark.parametrize(
    ("options", "raw", "message"),
    [
        ("--where L=C", IVTFF, "no locus matches --where"),
        ("", IVTFF.replace("[i:r]", "[i:r"), "line 4: a bracket is not closed"),
        ("", "plain words\n", "line 1: 'plain words' is no IVTFF"),
    ],
    ids=["where", "bracket", "prose"],
)
def test_bad_ivtff(run, options, raw, message):
    assert message in run(f"normalize --from ivtff {options}", raw).stderr


def test_conllu_gives_the_words_as_written(run):
    tokens = ["1-2 Au", "1 À", "2 le", "2.1 est", "3 bord", "4 .", "1 Oui"]
    raw = "# text = ignored\n" + "".join(token.replace(" ", "\t") + "\t_" * 8 + "\n" for token in tokens)
    assert run("normalize --from conllu", raw).column("text") == ["au bord", "oui"]
    assert "line 2: 2 tab-separated fields" in run("normalize --from conllu", "#\n1\tAu\n").stderr


FRAGMENTS = [
    *(b"\t", b"\n", b"\r", b" ", b"\xff", b"\0", b"\xef\xbb\xbf", "\u0301".encode(), "²".encode(), "٣".encode()),
    *b'a b 1 0 12 , ; @ " { } {?} {!} {ab} _ [ ] : < > ? / # - . @169; <f1r> <f1r.1,@P0> U+0041 U+FFFFFF NULL'.split(),
    *(b"text", b"count", b"source", b"\t_" * 8, b"9" * 30),
]
ANY_BYTES = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(b"".join) | st.binary(max_size=30)


def assert_result_or_one_line(result):
    assert result.status in (0, 1)
    assert result.stdout if result.status == 0 else result.stderr.endswith("\n")
    assert result.stderr.count("\n") <= max(result.status, result.stderr.count("pframes: "))


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("normalize", b""),
        ("normalize --inventory", b""),
        ("normalize --sign-separator -", b""),
        ("normalize --from ivtff", b"<f1r.1,@P0> "),
        ("normalize --from wordlist", b""),
        ("normalize --from wordlist --verbatim", b"a\t1\n"),
        ("normalize --from conllu", b"1\ta"),
        ("normalize --from leiden --restorations gap --sign-separator -", b""),
        ("normalize --from atf", b"1. "),
        ("normalize --from toolbox", b"\\t "),
        ("normalize --column a", b"a,b\n"),
        ("pframes", b""),
        ("pframes", b"source\ttext\tcount\nx\ta"),
        ("avocalic", b"text\n"),
        ("svd-split", b"left\tletter\tright\tcount\n_\ta\t"),
    ],
)
@given(ANY_BYTES)
def test_any_bytes_give_a_result_or_one_line(run, command, start, raw):
    assert_result_or_one_line(run(command, start + raw))


@given(ANY_BYTES)
def test_any_profile_gives_a_result_or_one_line(run, tmp_path, raw):
    (tmp_path / "p.tsv").write_bytes(b"Grapheme\tmapping\na" + raw)
    assert_result_or_one_line(run(f"normalize --letters {tmp_path}/p.tsv", "a b ab"))
