import numpy as np
import pytest

import bnviz
from bnviz.data.joint import read_joint

COUNTS = np.array([[1000, 250], [750, 12_000]])


def listed(cells, separator="\t", head="Storm,Flood,Count"):
    outcomes = ["yes,yes", "yes,no", "no,yes", "no,no"]
    rows = [[*each.split(","), cell] for each, cell in zip(outcomes, cells, strict=True)]
    return "".join(separator.join(row) + "\n" for row in [head.split(","), *rows])


PLAIN, GROUPED = ["1000", "250", "750", "12000"], ["1,000", "250", "750", "12,000"]
ACROSS = "Storm\\Flood\tyes\tno\t{0}\nyes\t1,000\t250\t1,250\nno\t750\t12,000\t12,750\n"
FORMS = {
    **{f"1,000 between {gap!r}": listed(GROUPED, gap) for gap in ("\t", ";", ",", ", ", "  ")},
    "quoted": listed([f'"{cell}"' for cell in GROUPED], ","),
    "points": listed(["1.000", "250", "750", "12.000"], ";"),
    "spaces": listed(["1 000", "250", "750", "12\u202f000"]),
    "a last total": listed(PLAIN) + "Total\t\t14000\n",
    "a total with no label beside it": listed(PLAIN, " ") + "Total 14000\n",
    "subtotals": listed(PLAIN) + "yes\tTotal\t1250\nno\tTotal\t12750\nTotal\tTotal\t14000\n",
    "a Total column": ACROSS.format("Total"),
    **{
        f"{word} both ways": ACROSS.format(word) + f"{word}\t1,750\t12,250\t14,000\n"
        for word in ("Total", "Sum", "All", "Grand Total", "Σ")
    },
    "an empty corner": ACROSS.format("All") + "All\t1,750\t12,250\t\n",
    "Markdown": "| Storm\\Flood | yes | no | **Total** |\n|---|---|---|---|\n"
    "| yes | 1,000 | 250 | 1,250 |\n| no | 750 | 12,000 | 12,750 |\n",
    "percentages too": listed(
        ["1000\t7%", "250\t2%", "750\t5%", "12000\t86%"], head="Storm,Flood,Count,Percent"
    ),
    "row numbers": "".join(
        f"{at - 1 if at else ''},{line}\n" for at, line in enumerate(listed(PLAIN, ",").split())
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_of_counts_reads_the_same_with_thousands_marks_and_totals(form):
    joint, notices = read_joint(FORMS[form])
    assert (joint.variables, joint.states) == (("Storm", "Flood"), (("yes", "no"),) * 2)
    assert joint.values == pytest.approx(COUNTS / 14_000)
    assert "their sum, 14,000" in " ".join(notices)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A;P\nx;1,000\ny;0,000", [1, 0]),
        ("A;P\nx;0,125\ny;0,875", [0.125, 0.875]),
        ("A,P\nx,0,2\ny,0,8", [0.2, 0.8]),
        ("A,Count\nx,1,200\ny,2,800", [0.3, 0.7]),
        ("A;P\nx;12,500%\ny;87,500%", [0.125, 0.875]),
        ("Damage,P\nNone,0.5\nPartial,0.3\nTotal,0.2", [0.5, 0.3, 0.2]),
        ("Damage,Count\nNone,5\nPartial,3\nTotal,2", [0.5, 0.3, 0.2]),
        ("Parent,P\nMother,0.25\nFather,0.25\nBoth,0.5", [0.25, 0.25, 0.5]),
        ("A,P\nx,0.4\ny,0.6\nTotal,1", [0.4, 0.6]),
    ],
)
def test_decimal_commas_and_states_named_like_totals_are_kept(text, values):
    assert read_joint(text)[0].values.tolist() == pytest.approx(values)


@pytest.mark.parametrize("variable", ["Problem", "Probe", "P", "N", "Count", "Frequent", "Jointed"])
@pytest.mark.parametrize(("name", "scale"), [("Share", 0.1), ("Value", 0.1), ("People", 1)])
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)], ids=["last", "first"])
def test_a_variable_is_not_taken_for_the_probability_by_its_name(variable, name, scale, order):
    rows = [[variable, "Alarm", name]]
    rows += [[str(n // 2), str(n % 2), f"{(4 - n) * scale:g}"] for n in range(4)]
    joint, _ = read_joint("\n".join(",".join(row[at] for at in order) for row in rows))
    assert joint.variables == (variable, "Alarm")
    assert joint.values.ravel() == pytest.approx([0.4, 0.3, 0.2, 0.1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A,Count\nx,40\ny,50\nTotal,100", "row 4: 100 is labelled as a total"),
        ("A\\B,u,v\nx,1,000,5\ny,2,000,6", "row 2: This row has 4 cells"),
        (",u,v\nx,0.1,0.2\ny,0.3,0.4", "list of outcomes"),
        ("A,Y,N\nx,10,20\ny,30,45", "list of outcomes"),
        ("A,A,P\nx,x,0.5\ny,y,0.5", "two columns named 'A'"),
    ],
)
def test_a_table_that_is_in_doubt_is_refused_with_the_cause(text, cause):
    with pytest.raises(bnviz.DataError, match=cause):
        read_joint(text)
