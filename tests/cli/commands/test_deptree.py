import conllu
import pytest

from pfilters.formats.text_table import text_of
from pfilters.syntax.trees import dependency_trees

HEADER = "sentence\tword\tclass\n"
ROWS = "1\tthe\tD\n1\tcafé\tN\n1\topens\tV\n2\tit\tP\n2\topens\tV\n2\tthe\tD\n2\tdoor\tN\n"
TREEBANK = """\
# text = «Vámonos al  mar, ya».
1	«	«	PUNCT	_	_	2	punct	_	SpaceAfter=No
2	Vamos	ir	VERB	v	_	0	root	_	_
3-4	al	_	_	_	_	_	_	_	_
3	a	a	ADP	s	_	5	case	_	_
4	el	el	DET	d	_	5	det	_	_
5	mar	mar	NOUN	n	Case=Acc|Number=Sing	2	obl	_	SpaceAfter=No
5.1	va	ir	VERB	v	_	_	_	2:conj	_
6	,	,	PUNCT	f	_	7	punct	_	_
7	10 000	_	NUM	z	_	2	obl	_	SpaceAfter=No
8	}	}	PUNCT	f	_	2	punct	_	_

1	!	!	PUNCT	f	_	0	root	_	_
"""


def test_agrees_with_the_api(run):
    result = run("deptree", HEADER + ROWS)
    trees = dependency_trees(text_of(["the café opens", "it opens the door"]), "DNVPVDN")
    assert list(result.rows[0]) == ["sentence", "word", "class", "head", "confidence"]
    assert list(map(int, result.column("head"))) == trees.heads.tolist()
    assert list(map(float, result.column("confidence"))) == pytest.approx(trees.confidence, abs=1e-3)


def test_from_raw_text_to_conllu_and_back(run, sample):
    words = run("normalize --rows sentence --max-words 150 | word-classes --number 8", sample).stdout
    table, written = run("deptree", words), run("deptree --to conllu", words).stdout
    sentences = conllu.parse(written)
    assert [str(token["head"]) for sentence in sentences for token in sentence] == table.column("head")
    assert [s.to_tree().token["deprel"] for s in sentences] == ["root"] * len(set(table.column("sentence")))
    assert run("deptree --from conllu", written).stdout == table.stdout


@pytest.mark.parametrize(
    "table",
    [
        "\ufeff" + (HEADER + ROWS).replace("\n", "\r\n"),
        (HEADER + ROWS).replace("\t", " \t").replace("é", "e\u0301").replace("1 \topens", "\n1 \topens"),
        HEADER + ROWS.replace("2\tit", HEADER + "2\tit"),
    ],
)
def test_untidy_tables_give_the_same_result(run, table):
    assert run("deptree", table).stdout == run("deptree", HEADER + ROWS).stdout


def test_keeps_other_columns_and_replaces_old_heads(run):
    rows = run("deptree --method chain", "gloss\thead\tclass\tword\tsentence\nI\t9\tx\ta b\ts\ngo\t9\ty\tc\ts\n").rows
    assert [(row["gloss"], row["word"], row["head"]) for row in rows] == [("I", "a b", "2"), ("go", "c", "0")]


def test_joined_tables_and_sources_keep_their_sentences_apart(run):
    assert "".join(run("deptree --method chain", (HEADER + ROWS) * 2).column("head")) == "2302340" * 2
    table = "source\t" + HEADER + "a\t1\tx\t1\nb/c\t1\ty\t1\na\t1\tz\t1\n"
    assert run("deptree --method chain", table).column("head") == ["2", "0", "0"]
    assert [s.metadata["sent_id"] for s in conllu.parse(run("deptree --to conllu", table).stdout)] == ["a-1", "b_c-1"]


def test_a_treebank_keeps_its_tokens_and_its_punctuation_is_attached_by_rule(run):
    result = run("deptree --from conllu --method chain", TREEBANK)
    assert result.column("word") == ["«", "Vamos", "a", "el", "mar", ",", "10 000", "{right-brace}", "!"]
    assert result.column("class")[3:5] == ["DET", "NOUN.Acc"]
    assert "".join(result.column("head")) == "734575070"
    assert run("deptree --from conllu --tags upos", TREEBANK).column("class")[4] == "NOUN"

    first, _ = conllu.parse(run("deptree --from conllu --to conllu --method chain", TREEBANK).stdout)
    assert first.metadata == {"sent_id": "1", "text": "«Vamos al mar, 10 000}"}
    assert [token["head"] for token in first] == [7, 3, None, 4, 5, 7, 5, 0, 7]
    assert (first[1]["lemma"], first[5]["feats"]["Case"], first[5]["misc"]["SpaceAfter"]) == ("ir", "Acc", "No")


def test_says_when_rows_are_too_long_to_be_sentences(run):
    result = run("deptree", HEADER + "1\ta\tx\n1\tbc\ty\n" * 51)
    assert result.status == 0
    assert result.column("head").count("0") == 1
    assert "normalize --rows sentence" in result.stderr


@pytest.mark.parametrize(
    ("options", "stdin", "status", "message"),
    [
        ("", "", 1, "reads the output of word-classes"),
        ("", HEADER, 1, "has no rows"),
        ("", "text\nthe cat\n", 1, "reads the output of word-classes"),
        ("", TREEBANK, 1, "--from conllu"),
        ("", HEADER + "1\ta\t\n", 1, "line 2: the class is missing"),
        ("", HEADER + "1\ta\tx\n1\t{b\tx\n", 1, "line 3: '{b' has stray braces"),
        ("", HEADER + "1\ta\tx\n2\ta\tx\n3\tb\tx\n2\tc\tx\n", 1, "line 5: sentence '2' goes on after another"),
        ("--from conllu", HEADER + ROWS, 1, "line 1: 3 tab-separated fields"),
        ("--from conllu", "# nothing\n", 1, "has no rows"),
        ("--from conllu", TREEBANK.replace("\n6\t", "\n9\t"), 1, "line 9: word 9 stands where 6 should"),
        ("--from conllu --tags xpos", TREEBANK, 1, "line 2: the word has no tag"),
        ("--prior README.md", HEADER + ROWS, 1, "README.md is no model file"),
        ("--tags xpos", HEADER + ROWS, 2, "--tags needs --from conllu"),
    ],
)
def test_failures(run, options, stdin, status, message):
    result = run(f"deptree {options}", stdin)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr
