"""--format markdown, latex and csv keep signs as text."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pfilters.formats.documents import DocumentWriter


def written(style, columns):
    parts = []
    writer = DocumentWriter(parts.append, style)
    writer.write(columns)
    writer.close()
    return "".join(parts)


@given(st.text(r"a\`*_[]()<>|&#;~!-+:/.$", min_size=1, max_size=8))
def test_markdown_shows_any_sign_as_it_is(sign):
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(written("markdown", {"letter": [sign], "n": [1]}))
    )
    cells = [token.children for token in tokens if token.type == "inline"]
    assert [[(part.type, part.content) for part in cell] for cell in cells[2:]] == [[("text", sign)], [("text", "1")]]


def test_latex():
    lines = written("latex", {"a_b": ["[\\$", "--%"], "y": [-0.123456, 12345.6]}).splitlines()
    assert lines[0] == r"\begin{tabular}{lr}"
    assert lines[2:6] == [r"a\_b & y \\", r"\hline", r"{[}\textbackslash{}\$ & -0.1235 \\", r"{-}{-}\% & 12346 \\"]


def test_a_spreadsheet_gets_no_formula_and_no_number_from_a_sign():
    signs = ["=1+1", "-", "@a", "01", "mar1", "TRUE", 'a,"', "é"]
    _, *rows = csv.reader(io.StringIO(written("csv", {"letter": signs, "y": [-1.5] * 8})))
    assert rows == [["'" * (n < 6) + sign, "-1.5"] for n, sign in enumerate(signs)]
    assert written("csv", {"letter": signs}).startswith("\ufeff")


@pytest.mark.parametrize("pipeline", ["normalize", "normalize | vowels", "normalize --no-spaces | morphemes"])
def test_every_table_takes_them(run, sample, pipeline):
    lines = run(f"{pipeline} --format markdown", sample[:1500]).stdout.splitlines()
    assert len(lines) == len(run(pipeline, sample[:1500]).rows) + 2
    assert set(lines[1]) <= set("|-: ")
