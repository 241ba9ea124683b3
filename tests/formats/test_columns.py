"""A text in one column of a CSV or TSV file."""

import pytest

import pfilters.api as pf

TABLE = 'id,Site,Words\n1,Caere,"Mi, larθ"\n2,Veii,mini\n3,Veii,\n4,Caere,clan\n'


@pytest.mark.parametrize(
    "raw",
    [
        TABLE,
        "\ufeffWords\n\n" + TABLE.replace("\n", "\r\n,,\r\n"),
        "sep=;\n" + TABLE.replace(",", ";"),
        'WORDS \tsite\nMi "larθ\tCaere\nmini\t Veii\nWORDS \tsite\nclan\tCaere\t\n',
        '"site"\t"words"\n"Caere"\t"Mi larθ\nclan"\n"Veii"\t"mini"',
    ],
)
def test_a_column_as_people_save_it(run, raw):
    assert run("normalize --column words --by site", raw).stdout == (
        "source\ttext\nCaere\tmi larθ\nCaere\tclan\nVeii\tmini\n"
    )


def test_rows_are_chosen_by_other_columns(run):
    assert run("normalize --from csv --column words --where site=Veii", TABLE).column("text") == ["mini"]
    assert pf.normalize(TABLE, column="words", where={"site": "Veii"}, reverse=True).rows() == ["inim"]
    assert "Veii" in run("pfilters report --column words --by site", TABLE).stdout


@pytest.mark.parametrize(
    ("options", "raw", "message"),
    [
        ("--from csv", TABLE, "line 1: no column is named 'text'; choose from 'id', 'Site', 'Words', with --column"),
        ("--column words --by city", TABLE, "no column is named 'city'"),
        ("--column words --where site=Roma", TABLE, "no row with text matches --where"),
        ("--column words", TABLE.replace('"', ""), "line 2: 4 cells, but the header has 3"),
        ("--column words", TABLE.replace('θ"', "θ"), "line 2: a quote is not closed"),
        ("--column a", "a,A\nx,y\n", "two columns are named 'a'"),
        ("--by site", TABLE, "need --from ivtff, or --column"),
    ],
    ids=range(7),
)
def test_a_bad_table_or_name(run, options, raw, message):
    assert message in run(f"normalize {options}", raw).stderr
