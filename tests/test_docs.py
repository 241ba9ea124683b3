"""The manual and the README describe the product as it is, and pinned outputs stay as they are."""

import doctest
import re
import shutil
import subprocess

import pytest

from man import examples, pages, tables
from pfilters.cli import commands

SOURCES = sorted(pages.FOLDER.glob("*.md"))


@pytest.mark.parametrize("name", commands.COMMANDS)
def test_each_command_has_help_with_examples_first_and_a_current_page(run, name):
    printed = run(f"pfilters {name} --help").stdout
    assert printed.index("Examples:") < printed.index("usage:")
    assert commands.summary(name) in run("pfilters").stdout
    assert pages.source_path(name).read_text("utf-8") == pages.source(name), "run make man"


def test_the_generated_pages_are_current():
    assert [page.name for page in SOURCES if not pages.is_current(page)] == [], "run make man"
    assert set(pages.FOLDER.glob("man?/*")) == set(map(pages.roff_path, SOURCES))


@pytest.mark.parametrize(
    "document", examples.with_examples("README.md", "man/*.md", "tests/pinned/*.md"), ids=lambda path: path.name
)
def test_the_examples_print_what_is_shown(document, request):
    if examples.needs_corpora(document):
        request.getfixturevalue("corpora")
    assert examples.differences(examples.with_outputs(document), document.read_text("utf-8")) == []


@pytest.mark.parametrize("shown", ["a 0.52 932", "a 0.62 931", "a 0.52", "a 0.52 931\nb"])
def test_a_false_figure_in_an_example_is_noticed(shown):
    assert examples.differences("a 0.52 931", shown)
    assert not examples.differences("a 0.52 931", "a  0.521  931")


def test_the_python_examples():
    example = (pages.FOLDER / "pfilters-python.md").read_text("utf-8").split("```")[1]
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "page", None, 0))
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("document", tables.DOCUMENTS, ids=lambda path: path.name)
def test_links_lead_somewhere_and_tables_are_filled(document):
    text = document.read_text("utf-8")
    links = re.findall(r"\]\(([^):#]+)[)#]", re.sub(r"(?s)```.*?```|`.*?`", "", text))
    assert [link for link in links if not (document.parent / link).exists()] == []
    assert [table[2] for table in tables.TABLE.finditer(text) if "|" not in table[0]] == []


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_pages_format_without_warnings():
    for page in map(pages.roff_path, SOURCES):
        command = ["groff", "-Kutf8", "-Tutf8", "-t", "-man", "-ww", "-z", page]
        assert subprocess.run(command, capture_output=True, text=True).stderr == "", page.name
