"""Leiden, ATF and Toolbox."""

import pytest

GREEK = "1. τ[ῆι βο]υ̣λῆι δή-\n5 μωι ⟦Γέτα⟧ στρα{τ}τηγ<ό>ς vacat ..αβ+γ\n]αβ δε[\n[- - -]"
LATIN = "Imp/erator / fil(ius) (!) [3] v<i=E>xit·an|nos x(---)"
SYLLABIC = ".1 ]ko-a[ , k[o]-a a-[mi]-ni tu-\nri e-[...]-ra ⸢*56⸣-ḳọ"
ATF = """&P000001 = A tablet
#atf: lang akk
@obverse
1. ṭup-pi! A.ŠA₃ ba#-[a ...]
#tr.en: a tablet
2'. {d}UTU? x 3(disz) |GA₂.AN| <<na>> _lugal_
$ rest broken
@translation labeled en
1. A tablet
"""
TOOLBOX = "\\_sh v3.0 Text\n\\ref 1\n\\tx a b\n\\mb x\n\\tx c\nd\n\\ft no\n\\ref 2\n\\tx e\n"


@pytest.mark.parametrize(
    ("options", "raw", "expected"),
    [
        ("leiden", GREEK, ["τῆι βουλῆι δήμωι γέτα στρατηγόσ {?}αβ{?}γ", "{?}αβ δε{?}", "{?}"]),
        ("leiden", LATIN, ["imperator filius {?} vixit annos x{?}"]),
        ("leiden --restorations gap", "τ[ῆι βο]υλῆι fil(ius) a[b\nc]d", ["τ{?} {?}υλῆι fil{?} a{?}", "{?}d"]),
        ("leiden", "αβ[․․․5․․]γ ‹δ›ε ζ․η", ["αβ{?}γ δε ζ{?}η"]),
        ("leiden --letters ṣ", "ṣa ḅa", ["ṣa ba"]),
        ("leiden --column text", "id,text\n1,ab[\n2,]cd\n", ["ab{?}", "{?}cd"]),
        ("leiden --sign-separator -", SYLLABIC, ["{?}{ko}a{?} {ko}a a{mi}{ni} {tu}{ri} e{?}{ra} {*56}{ko}"]),
        (
            "leiden --sign-separator - --restorations gap",
            SYLLABIC,
            ["{?}{ko}a{?} {?}a a{?}{ni} {tu}{ri} e{?}{ra} {*56}{ko}"],
        ),
        ("leiden --sign-separator -", "12-[7]-4 5-\n6 8/9 [c. 3]", ["{12}74 56 89 {?}"]),
        ("atf", ATF, ["{ṭup}{pi} A{ŠA₃} {ba}a {?}", "d{UTU} {?} {3(disz)} {|GA₂.AN|} {lugal}"]),
        ("atf --restorations gap", "1. a-[na] be-li2", ["a{?} {be}{li2}"]),
        ("toolbox", TOOLBOX, ["a b c d", "e"]),
        ("toolbox --column m", "\\t ab\n\\m a-b\n\\g X\n\n\\t c\n\\m c\n", ["a b", "c"]),
    ],
    ids=lambda value: ascii(value)[:25],
)
def test_editions(run, options, raw, expected):
    assert run(f"normalize --from {options}", raw).column("text") == expected


@pytest.mark.parametrize(
    ("options", "raw", "advice"),
    [
        ("--sign-separator -", ATF, "--from atf"),
        ("", TOOLBOX, "--from toolbox"),
        ("--verbatim", "\\t ab\n\\m a-b\n\\g X\n", "--from toolbox"),
        ("--from toolbox --column zz", TOOLBOX, "name one of _sh, ref, tx, mb, ft"),
        ("--sign-separator ' '", "#CATALOG NAME: x\n1 2 3\n", "--skip '^#.*|<[^>]*>'"),
        ("--verbatim", "# copied from the plate\nab", "--skip '^#.*'"),
        ("", "id,text,note\n1,abc,def\n", "--column"),
        ("", "λό̣γος ἔ̣δ̣οξεν βου̣λῆι", "--from leiden"),
    ],
    ids=range(8),
)
def test_notes_are_never_counted_in_silence(run, options, raw, advice):
    result = run(f"normalize {options}", raw)
    assert (result.status, advice in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ("", ["Gen 1:1 ", "Gen 1:2 ", "Gen 1:3 "]),
        ("--verbatim", ["1. ", "2. ", "3. "]),
        ("--sign-separator -", ["Br9,", "Br10,", "Br11,"]),
        ("", ["KN Fp 1\t", "PY Ta 641\t", "KN Da 12\t"]),
    ],
)
def test_line_labels_are_refused_with_a_pattern_that_removes_them(run, options, labels):
    raw = "".join(f"{label}a b\n" for label in labels)
    skip = run(f"normalize {options}", raw).stderr.partition("; add ")[2].partition(" to leave")[0]
    assert run(f"normalize {options} {skip}", raw).column("text") == ["a b"] * 3
