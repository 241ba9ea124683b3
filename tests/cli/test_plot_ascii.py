import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from pfilters.cli.plots.ascii import draw_panels, fit_scale
from pfilters.cli.plots.points import Panel, Point

TABLE = "letter\tclass\tx\ty\na\tvowel\t0.4\t0.4\nt\tconsonant\t0.2\t-0.2\nh\tneuter\t0.0\t0.1\n"
numbers = st.one_of(st.sampled_from([0.0, 1e-15, -1e-15, 0.5]), st.floats(-1, 1), st.floats(-1e30, 1e30))


def picture(points, width=60, height=16):
    (text,) = draw_panels([Panel("", points)], width, height)
    return text.plain.split("\n")


def test_the_whole_picture(run):
    assert run("plot-ascii --width 40 --height 14", TABLE).stdout.split("\n") == [
        "y against x",
        " 0.4 +                           [a]",
        "     |",
        " 0.2 +",
        "     | (h)",
        " 0.0 +---------------------------------",
        "     |",
        "-0.2 +               t",
        "     +--+------------+------------+----",
        "       0.0          0.2          0.4",
        "consonant   [vowel]   (neuter)",
        "",
    ]


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=60), st.integers(40, 120), st.integers(12, 40))
def test_every_label_shows_once_and_on_its_side_of_the_line(places, width, height):
    points = [Point(chr(0x4E00 + number), x, y) for number, (x, y) in enumerate(places)]
    lines = picture(points, width, height)
    assert Counter(re.findall("[\u4e00-\u4fff]", "".join(lines))) == Counter(point.label for point in points)
    assert max(map(cell_len, lines)) <= width
    grid = [line for line in lines if re.match(r"[-+e.\d ]*\S? [+|]", line)][:-1]
    assert len(grid) <= height - 4
    for zero in (row for row, line in enumerate(grid) if re.match(r" *0\.?0* \+", line)):
        for point in points:
            for row in (row for row, line in enumerate(grid) if point.label in line):
                assert (row < zero, row > zero) == (point.y > 0, point.y < 0)


@given(st.lists(numbers, min_size=1, max_size=5), st.integers(7, 200), st.sampled_from([2, 9]))
def test_a_scale_holds_its_values(values, cells, gap):
    scale = fit_scale(values, cells, gap)
    assert scale.size <= cells
    assert len(scale.ticks()) >= 2
    assert all(0 <= scale.cell(value) < scale.size for value in values)


@pytest.mark.parametrize("label", ["漢", "e\u0301\u0323", "\u0301", "א", "ب", "\ue000", "\x1b[31m", "[/red]"])
def test_odd_letters_leave_the_others_in_place(label):
    def end_of_z(first):
        line = next(line for line in picture([Point(first, 0, 1), Point("Z", 1, 1), Point("q", 0, -1)]) if "Z" in line)
        assert "\x1b" not in line
        return cell_len(line)

    assert end_of_z(label) == end_of_z("a")


def test_each_source_has_a_panel(run, sample):
    table = "source\ttext\n" + "".join(f"{name}\t{row}\n" for name in "AB" for row in sample.lower().split()[:300])
    assert re.findall(r"(\w): y against x", run("svd-split | plot-ascii", table).stdout) == ["A", "B"]


def test_other_columns_are_found_or_chosen(run):
    table = "source\tverdict\tN\trate\twords\nDutch\talphabet\t-36\t0.1\t9\nUrdu\tabjad\t-185\t4\t7\n"
    found = run("plot-ascii", table).stdout
    assert found.startswith("rate against n\n")
    assert "[Urdu]" in found
    assert run("plot-ascii --x words --y N", table).stdout.startswith("n against words\n")


def test_a_class_may_be_typed_in_any_case(run):
    assert run("plot-ascii", TABLE.replace("vowel", " Vowel")) == run("plot-ascii", TABLE)


def test_a_row_without_a_number_is_named(run):
    assert run("plot-ascii", TABLE + "q\tvowel\t\t\n").stderr == "plot-ascii: not plotted, for lack of x or y: q\n"


@pytest.mark.parametrize(
    ("options", "table", "status", "message"),
    [
        ("", "", 1, "stdin is empty; this command reads the output of svd-split"),
        ("", "letter\tx\ty\n", 1, "stdin has no rows"),
        ("", "text\nthe cat\n", 1, "no 'x' column"),
        ("--y count", TABLE, 1, "no 'count' column"),
        ("", TABLE.replace("0.1", "0,1"), 1, "y is '0,1'; write a plain number"),
        ("", TABLE.replace("0.1", "nan"), 1, "y is 'nan'"),
        ("--width 5", TABLE, 2, "--width must be from 40 to 1000"),
    ],
)
def test_bad_input_gets_one_line(run, options, table, status, message):
    result = run(f"plot-ascii {options}", table)
    assert (result.status, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_rare_signs_are_dots_and_doubtful_ones_are_marked(run):
    table = "letter\tcount\tx\ty\tconfidence\nQ\t900\t1\t1\t0.99\nW\t90\t2\t-1\t0.6\nZ\t2\t3\t2\t0.9\n"
    usual, every = (run(f"plot-ascii {options}", table).stdout for options in ("", "--min-count 1 --title Signs"))
    assert ("Z" in usual, "W?" in usual, "Q?" in usual, "1 too rare" in usual) == (False, True, False, True)
    assert ("Z" in every, every.startswith("Signs\n")) == (True, True)


def test_a_logarithmic_axis_has_the_tables_own_numbers(run):
    table = "word\trank\tcount\n" + "".join(f"w\t{10**n}\t{10 ** (3 - n)}\n" for n in range(4)) + "none\t5\t0\n"
    result = run("plot-ascii --log xy --width 60 --height 20", table)
    assert ["1", "10", "100", "1000"] in [line.split() for line in result.stdout.splitlines()]
    assert "none" in result.stderr
