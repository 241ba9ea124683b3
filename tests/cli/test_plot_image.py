import importlib.util
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import font_manager

from pfilters.cli.plots.image import Fonts, draw_figure
from pfilters.cli.plots.points import Panel, Point

TABLE = "letter\tclass\tx\ty\na\tvowel\t0.4\t0.4\n$\\x$\tconsonant\t0.2\t-0.2\n--><b>&\tconsonant\t0.1\t-0.1\n"


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG")])
def test_the_name_decides_the_format(run, tmp_path, name, start):
    assert run(f"plot-image -o {tmp_path / name}", TABLE) == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_svg_is_repeatable_and_labels_are_never_markup(run):
    svg = run("plot-image", TABLE).stdout
    assert run("plot-image", TABLE).stdout == svg
    assert not [element for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("}b")]


def test_letters_that_the_font_lacks_show_their_code_points():
    assert [Fonts(None).spell(letter) for letter in ("é", "א", "ሀ", "\ue000")] == ["é", "א", "U+1200", "U+E000"]
    assert Fonts(None).spell("\U0001d49c") == "U+1D49C"
    assert Fonts(font_manager.findfont("STIXGeneral:italic")).spell("\U0001d49c") == "\U0001d49c"


def test_crowded_labels_keep_apart_and_on_their_side():
    points = [Point(letter, 0, 1e-6 * (-1) ** n) for n, letter in enumerate("abcdefghijkl")]
    points += [Point("m", 1, 1), Point("n", 1, -1)]
    (axes,) = draw_figure([Panel("", points)], (5, 4), Fonts(None)).axes
    above = {text.get_text(): text.get_position()[1] > 0 for text in axes.texts}
    assert above == {point.label: point.y > 0 for point in points}
    assert not any(a.overlaps(b) for a, b in combinations([text.get_window_extent() for text in axes.texts], 2))


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("-o plot.jpg", 2, "must end in .svg, .pdf or .png"),
        ("--size 5", 2, "as in 6.5x4"),
        ("--size 900x900", 1, "past the limit"),
        ("--font 'No Such Font'", 1, "cannot load the font No Such Font"),
        ("--x nothing", 1, "no 'nothing' column"),
    ],
)
def test_bad_options_get_one_line(run, options, status, message):
    result = run(f"plot-image {options}", TABLE)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_a_failure_upstream_leaves_an_old_picture_alone(run, tmp_path):
    (tmp_path / "old.svg").write_text("old")
    assert run(f"plot-image -o {tmp_path}/old.svg", "").status == 1
    assert (tmp_path / "old.svg").read_text() == "old"


def test_without_matplotlib_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert "pip install matplotlib" in run("plot-image", TABLE).stderr


def test_rare_and_crowded_labels_are_counted_and_none_overprints():
    from pfilters.cli.plots.image import Fonts, draw_figure

    rng = np.random.default_rng(0)
    points = [Point(f"@{n};", *rng.normal(0, 0.01 if n > 3 else 1, 2), labelled=n < 200) for n in range(230)]
    figure = draw_figure([Panel("", points)], (5, 4), Fonts(None))
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert not any(a.overlaps(b) for n, a in enumerate(boxes) for b in boxes[:n])
    assert figure.axes[0].get_title("right") == f"30 too rare, {200 - len(boxes)} too crowded to label"


def test_a_matplotlibrc_changes_nothing(shell, tmp_path):
    command, table = "plot-image --log xy --title 'a $b$'", "word\trank\tcount\na\t1\t90\nb\t2\t9\n"
    plain = shell(command, table, cwd=tmp_path)
    (tmp_path / "matplotlibrc").write_text("svg.fonttype: none\naxes.grid: True\nno.such.key: 1\n")
    assert shell(command, table, cwd=tmp_path) == plain
    assert (plain.status, plain.stderr) == (0, "")
