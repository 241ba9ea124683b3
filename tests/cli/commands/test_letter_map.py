import random
import string

import pytest

from pfilters.api import normalize
from pfilters.decipher.known import KnownLanguage
from pfilters.decipher.letter_map import map_letters

SIGNS = "αβγδεζηθικλμνξοπρστυφχψωжя"
ENCIPHER = str.maketrans(string.ascii_lowercase, SIGNS)


@pytest.fixture(scope="module")
def words(run, sample):
    return " ".join(run("normalize", sample).column("text")).split()


@pytest.fixture(scope="module")
def plain(words):
    """Words that the known text does not include."""
    return " ".join(words[-120:])


@pytest.fixture(scope="module")
def known(words, tmp_path_factory):
    path = tmp_path_factory.mktemp("known") / "known.tsv"
    path.write_text(table(" ".join(words[:-500])))
    return path


def table(*rows):
    return "".join(f"{row}\n" for row in ("text", *rows))


def errors(result, right=None):
    """The share of the text's letters that are wrong."""
    right = right or dict(zip(SIGNS, string.ascii_lowercase, strict=True))
    wrong = sum(int(row["count"]) for row in result.rows if row["maps_to"] != right[row["letter"]])
    return wrong / sum(map(int, result.column("count")))


@pytest.mark.parametrize("layout", ["words", "unspaced", "groups", "grid"])
def test_solves_a_cipher_however_it_is_laid_out(run, known, plain, layout):
    bare = plain.replace(" ", "")
    fives, lines = ([bare[n : n + size] for n in range(0, len(bare), size)] for size in (5, 13))
    rows = {"words": [plain], "unspaced": [bare], "groups": [" ".join(fives)], "grid": lines}[layout]
    result = run(f"letter-map --known {known}", table(*(row.translate(ENCIPHER) for row in rows)))
    assert errors(result) < 0.01
    assert set(result.column("verdict")) == {"reads"}
    assert result.stderr == "letter-map: solved as a simple cipher (--relation cipher)\n"


def test_python_agrees_and_labels_do_not_matter(run, known, plain, words):
    result = map_letters(normalize(plain), KnownLanguage(normalize(" ".join(words[:-500]))), "cipher")
    rows = run(f"letter-map --known {known} --relation cipher", table(plain.translate(ENCIPHER))).rows
    assert [row["maps_to"] for row in rows] == list(result.maps_to)
    assert [row["runner_up"] for row in rows] == list(result.runner_up)
    assert [float(row["confidence"]) for row in rows] == pytest.approx(result.confidence, abs=1e-3)
    assert all(row["runner_up"] not in ("", row["maps_to"]) and float(row["margin"]) > 0 for row in rows[:15])


def test_apply_keeps_lines_and_gaps(run, known, words):
    rows = [" ".join(words[:60]), " ".join(words[60:120]) + " th{?} end"]
    result = run(f"letter-map --known {known} --apply", table(*(row.translate(ENCIPHER) for row in rows)))
    assert result.column("text") == rows


def test_solves_a_homophonic_cipher(run, known, words):
    rng = random.Random(0)
    cipher = "".join(rng.choice([c, c.upper()]) for c in "".join(words[-160:]))
    result = run(f"letter-map --known {known}", table(cipher))
    assert set(result.column("relation")) == {"homophonic"}
    assert errors(result, {c: c.lower() for c in cipher}) < 0.03


def test_maps_a_related_language(run, known, words):
    changed = " ".join(words[-500:]).replace("th", "d").replace("ing ", "en ").replace("e ", " ").replace("c", "k")
    result = run(f"letter-map --known {known} --relation language", table(changed.translate(ENCIPHER)))
    assert errors(result) < 0.05
    assert float(result.rows[0]["cognates"]) > 0.4
    assert result.stderr == ""
    assert {row["letter"]: row["maps_to"] for row in result.rows}["k".translate(ENCIPHER)] in "ck"


def test_sukhotins_method_has_margins_and_needs_a_long_text(run, known):
    result = run(f"letter-map --known {known} --method sukhotin", table(known.read_text()[5:-1].translate(ENCIPHER)))
    assert errors(result) == 0
    assert set(result.column("confidence")) == {""}
    assert min(map(float, result.column("margin"))) > 0


def test_a_failed_solve_is_not_passed_off_as_a_key(run, known, words):
    letters = list("".join(words[-300:]))
    random.Random(0).shuffle(letters)
    result = run(f"letter-map --known {known} --relation cipher", table("".join(letters)))
    assert set(result.column("verdict")) == {"unlike"}
    assert set(result.column("confidence")) == {"0"}
    assert "do not rely on it" in result.stderr


def test_an_unrelated_language_is_not_passed_off_as_related(run, known):
    rng = random.Random(0)
    words = ["".join(rng.choice("ptkmnl") + rng.choice("aiu") for _ in range(rng.randint(2, 4))) for _ in range(200)]
    result = run(f"letter-map --known {known}", table(" ".join(words)))
    assert (result.rows[0]["relation"], result.rows[0]["verdict"]) == ("language", "unlike")
    assert "%); do not rely on it" in result.stderr


def test_a_few_letters_settle_nothing(run, known):
    result = run(f"letter-map --known {known}", table("xyz"))
    assert set(result.column("verdict")) == {"undetermined"}
    assert max(map(float, result.column("confidence"))) <= 0.5


@pytest.mark.parametrize("options", ["--relation cipher", "--relation language", "--method sukhotin"])
def test_fixed_letters_hold_even_when_wrong(run, known, plain, options):
    rows = run(f"letter-map --known {known} {options} --fix e=z,t=t --fix ,=a", table(plain.replace("a", ","))).rows
    key = {row["letter"]: row["maps_to"] for row in rows}
    assert (key["e"], key["t"], key[","]) == ("z", "t", "a")


@pytest.mark.parametrize("options", ["--relation cipher", "--method sukhotin"])
def test_surplus_signs_get_no_letter(run, tmp_path, options):
    (tmp_path / "known").write_text(table("ab ba aab"))
    letters = run(f"letter-map --known {tmp_path}/known {options}", table("xy yx xxy z w")).column("maps_to")
    assert sorted(letters) == ["", "", "a", "b"]


def test_a_key_can_be_edited_and_applied(run, known, tmp_path):
    (tmp_path / "key").write_text("\ufeffmaps_to\tletter\r\nc\t1\r\na \t2\r\nt\t3\r\n\t4\r\n")
    assert run(f"letter-map --known {known} --key {tmp_path}/key --apply", table("123 23")).column("text") == ["cat at"]


def test_a_word_list_with_counts_serves_as_the_known_language(run, tmp_path, words, plain):
    rows = [f"{word}\t{words.count(word)}\n" for word in sorted(set(words))]
    (tmp_path / "known").write_text("text\tcount\n" + "".join(rows))
    assert errors(run(f"letter-map --known {tmp_path}/known", table(plain.translate(ENCIPHER)))) == 0


def test_ranks_several_known_sources(run, tmp_path, words, plain):
    english = " ".join(words[:-500])
    sources = {"backward": english[::-1], "english": english, "clipped": " ".join(word[1:] for word in words[:-500])}
    (tmp_path / "all").write_text("source\ttext\n" + "".join(f"{name}\t{text}\n" for name, text in sources.items()))
    ranks = run(f"letter-map --known {tmp_path}/all --rank --shortlist 2", table(plain.translate(ENCIPHER)))
    assert ranks.column("known")[0] == "english"
    assert ranks.column("verdict") == ["reads", "undetermined", "undetermined"]
    assert [bool(score) for score in ranks.column("score")] == [True, True, False]
    result = run(f"letter-map --known {tmp_path}/all", table(plain.translate(ENCIPHER)))
    assert set(result.column("known")) == {"english"}
    assert errors(result) < 0.01


def test_a_source_that_fails_does_not_stop_the_others(run, known, plain):
    result = run(f"letter-map --known {known} --relation cipher", f"source\ttext\none\taaa\ntwo\t{plain}\n")
    assert (result.status, set(result.column("source"))) == (1, {"two"})
    assert result.stderr.startswith("letter-map: one: the unknown text has fewer than two different letters")


def test_the_terminal_table_gives_the_verdict_once(run, known, plain):
    assert run(f"letter-map --known {known} --format table", table(plain)).stdout.count("reads") == 1


@pytest.mark.parametrize(
    ("options", "text", "status", "message"),
    [
        ("--fix x", "xy", 2, "'x' is not SIGN=LETTER"),
        ("--fix Q=e", "xy", 1, "the text has no sign 'Q'"),
        ("--fix x=E", "xy", 1, "the known text has no letter 'E'"),
        ("--fix x=e,x=t", "xy", 2, "both 'e' and 't'"),
        ("--known -", "xy", 2, "can be stdin"),
        ("--method sukhotin --relation language", "xy", 2, "one sign to one letter"),
        pytest.param("", "".join(map(chr, range(0x4E00, 0x5300))), 1, "the limit is 1,000", id="alphabet"),
        pytest.param("--method sukhotin", "".join(map(chr, range(0x4E00, 0x4F00))), 1, "up to 120", id="sukhotin"),
    ],
)
def test_refusals(run, known, options, text, status, message):
    result = run(f"letter-map --known {known} {options}", table(text))
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr
