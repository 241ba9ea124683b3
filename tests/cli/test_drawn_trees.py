from pfilters.cli.views.trees import draw_tree


def test_draws_each_word_under_its_head():
    assert draw_tree([2, 3, 0, 6, 6, 3, 3]) == [
        "    ╭",
        "  ╭─┴",
        "╾─┼──",
        "  │ ╭",
        "  │ ├",
        "  ├─┴",
        "  ╰──",
    ]


def test_a_narrow_drawing():
    assert draw_tree([0, 1, 2], step=1) == ["╾┬─", " ╰┬", "  ╰"]


def test_words_stay_text(run):
    shown = run("deptree --format table", "sentence\tword\tclass\n1\t[bold]a\t\x1b[31m\n1\t:cat:\tx\n").stdout
    assert "[bold]a" in shown
    assert ":cat:" in shown
    assert "\x1b" not in shown


def test_a_tree_too_deep_for_the_screen_is_listed(run):
    shown = run("deptree --method chain --format table", "sentence\tword\tclass\n" + "1\tw\tx\n" * 45).stdout
    assert "root" in shown
    assert "╭" not in shown
