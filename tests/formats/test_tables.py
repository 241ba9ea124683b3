"""The table rules that every command shares."""

import re
import shutil
import tracemalloc
from pathlib import Path

import pandas
import pytest

from pfilters.api import spell_rows
from pfilters.formats import blocks, frames_table
from pfilters.formats.blocks import string_blocks
from pfilters.formats.text_table import read_texts, read_word_lists
from pfilters.formats.tsv import Table

CLEAN = "left\tletter\tright\tcount\n_\ta\tb\t4\na\tb\t_\t4\n"


@pytest.mark.parametrize(
    "table",
    [
        "\ufeff\r\n" + CLEAN.replace("\n", "\r\n\t\t\t\r\n"),
        "Count\tnote\tRight \tletter\tleft\n4.0\t\tb\ta\t_\n4\tx\t_\tb\ta\t\t",
        CLEAN.replace("4", "1") + "\ufeff" + CLEAN.replace("4", "3"),
        CLEAN.replace("4", "1") + "count\tleft\tletter\tright\n3\t_\ta\tb\n3\ta\tb\t_\n",
        CLEAN.replace("4", "1") + CLEAN.replace("4", "3").replace("count", "Count"),
        "text\n  ab \u00a0 ab\n\ntext\nab\n\ufefftext\nab",
        "count\ttext\n2\tab ab\n0\tcd\n",
    ],
)
def test_a_table_as_people_save_it(run, table):
    assert sorted(run("pframes", table).stdout.split("\n")) == sorted(CLEAN.split("\n"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "pframes: stdin is empty; this command reads the output of normalize or normalize | pframes\n"),
        ("text\n", "pframes: stdin has no rows; this command reads the output of normalize\n"),
        ("The fat cat\n", "line 1: no 'left' column in the tab-separated header 'the fat cat'; this command reads"),
        (CLEAN + "a\tb\t_\t1,000\n", "line 4: count is '1,000'; write a whole number"),
        (CLEAN + "a\tb\t1\n", "line 4: 3 tab-separated cells, but the header has 4"),
        (CLEAN + "a\t_\tb\t1\n", "line 4: '_' is not one letter"),
        ("text\nab\n" + CLEAN, "line 3: a table with the columns 'left letter right count'"),
        ("text\nab\na{bc\nd\n", "line 3: '{bc' is not one letter in braces"),
        ("source\ttext\na\tab\ntext\tcount\nab\t5\n", "line 3: a table with the columns 'text count' starts here"),
        ('"text"\n"ab"\n', "the cells are in quotes"),
        (b"text\n\xe9\n", "line 2: not valid utf-8; if it is text, save it as UTF-8"),
        ("text\ttext\na\tb\n", "two columns are named 'text'"),
    ],
)
def test_a_bad_table_gets_one_line(run, table, message):
    result = run("pframes", table)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (
        1,
        "left\tletter\tright\tcount\n{!}\t{!}\t{!}\t0\n",
        1,
    )
    assert message in result.stderr


def test_sources_may_be_interleaved_and_one_may_fail(run):
    result = run("sukhotin", "source\ttext\nx\tbab\nlone\ta\ny\tcdc\nx\tda\n")
    assert [(row["source"], row["letter"]) for row in result.rows if row["class"] == "vowel"][0] == ("x", "a")
    assert set(result.column("source")) == {"x", "y"}
    assert (result.status, "sukhotin: lone: no two letters" in result.stderr) == (1, True)


def test_the_order_of_the_rows_does_not_matter(run, sample, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    monkeypatch.setattr(frames_table, "GATHERED_CODES", 5000)
    rows = [f"{n % 3}\t{row}\n" for n, row in enumerate(run("normalize", sample).column("text") + ["ab " * 500] * 3)]
    assert run("pframes", "source\ttext\n" + "".join(rows)) == run("pframes", "source\ttext\n" + "".join(sorted(rows)))


def table_of(text):
    return [Table(string_blocks(text), "table")]


def test_reading_a_text_its_start_and_its_words():
    table = "text\tcount\n a  {ch}{?} \t2\n \t5\nb a\t3\n"
    text = read_texts(table_of(table))[None]
    assert (spell_rows(text), text.row_counts.tolist()) == (["a {ch}{?}", "b a"], [2, 3])
    assert spell_rows(read_texts(table_of("text\nab cd\nef\n"), first=4)[None]) == ["ab c"]
    words = read_word_lists(table_of(table))[None]
    assert dict(zip(spell_rows(words), words.row_counts, strict=True)) == {"a": 5, "{ch}{?}": 2, "b": 3}


@pytest.mark.skipif(not shutil.which("parallel"), reason="needs GNU parallel")
def test_shards_give_the_same_result_as_the_whole(run, shell, sample, tmp_path):
    (tmp_path / "book.txt").write_text(sample, "utf-8")
    sharded = shell("parallel --pipepart --block 5k -a book.txt 'normalize | pframes'", cwd=tmp_path)
    assert sharded.stdout.count("left\tletter") > 2
    assert run("svd-split", sharded.stdout) == run("normalize | pframes | svd-split", sample)


@pytest.mark.parametrize("stages", ["normalize", "normalize | pframes", "normalize --per-file | pframes | pframes"])
def test_a_failed_shard_fails_the_sum(run, stages):
    result = run("svd-split", run(stages, "the fat cat sat").stdout + run(stages, b"\xff").stdout)
    assert (result.status, result.stdout, "the table is incomplete" in result.stderr) == (1, "", True)


def test_tables_with_and_without_sources_are_not_read_together(run, tmp_path):
    (tmp_path / "a.tsv").write_text("source\ttext\na\tthe cat\n", "utf-8")
    assert "stdin, line 1: only one of this table and" in run(f"vowels {tmp_path}/a.tsv -", "text\nthe dog\n").stderr


def test_the_manuals_recipe_for_pandas_keeps_signs_apart(run, tmp_path):
    page = (Path(__file__).parents[2] / "man/pfilters.md").read_text("utf-8")
    path = tmp_path / "frames.tsv"
    for signs in ["01", "1"], ["NA", '"', "\\"]:
        path.write_text(run("normalize --verbatim --sign-separator - | pframes", "-".join(signs)).stdout, "utf-8")
        frame = eval(re.search(r"(?s)pandas\.read_csv.*?(?=```)", page)[0], {"pandas": pandas, "path": path})
        assert (sorted(frame["letter"]), frame["count"].sum()) == (sorted(signs), len(signs))


def test_a_source_takes_little_memory(run):
    table = "source\ttext\n" + "".join(f"{n}\t{chr(0x4E00 + n)}{chr(0x6000 + n)} ab\n" for n in range(200))
    tracemalloc.start()
    try:
        texts = read_word_lists(table_of(table)), frames_table.read_frames(table_of(table))
        assert tracemalloc.get_traced_memory()[1] < 10_000 * sum(map(len, texts))
    finally:
        tracemalloc.stop()
