import pytest

from tests.engine.data.files import read

ROWS = [["IDnum", "Frost", "Crop"], ["1", "hard", "lost"], ["2", "none", "*"], ["3", "none", "ok"]]
TABS = "".join("\t".join(row) + "\n" for row in ROWS)
MARK = "// ~->[CASE-1]->~\n\n// Made by Netica, on a Monday, at noon\n"


@pytest.mark.parametrize(
    ("text", "file"),
    [
        (MARK + TABS, "x.cas"),
        (MARK + TABS, "x.txt"),
        (TABS.replace("\n", " // so, it was\n"), "X.CAS"),
        (TABS.replace("2\t", "/* one,\ntwo */\n// three\n2\t") + "// The end", "x.cas"),
        (MARK + TABS.replace("\t", ", "), "x.cas"),
        (MARK + TABS.replace("\t", "    "), "x.cas"),
        (MARK + TABS.replace("none\t", "none\t\t").replace("Frost\t", "Frost "), "x.cas"),
        ((MARK + TABS).replace("\n", "\t\r\n"), "x.cas"),
    ],
)
def test_comments_and_spacing_change_nothing(text, file):
    assert read(text, file) == (ROWS, "")


def test_two_tabs_may_enclose_a_blank():
    assert read(TABS.replace("hard", ""), "x.cas")[0][1] == ["1", "", "lost"]


def test_an_uncertain_value_stays_one_cell():
    text = TABS.replace("hard", "{hard, none}").replace("\t", " ")
    assert read(text, "x.cas")[0][1] == ["1", "{hard, none}", "lost"]
