import gzip

import pytest

import bnviz
from bnviz import limits
from bnviz.data.profile import Profile
from bnviz.data.sources import from_bytes
from tests.engine.data.files import read

HEAD = """% Plants, in pots
@RELATION 'the greenhouse'

@attribute 'leaf colour' {yellow, 'dark, green', 'don\\'t know', never}  % by eye
@ATTRIBUTE\theight\tREAL
@attribute watered{no,yes}
@Data
"""
ROWS = [
    ["leaf colour", "height", "watered"],
    ["dark, green", "1.125", "yes"],
    ["yellow", "0", "no"],
    ["don't know", "", "no"],
]
DENSE = "'dark, green',1.125,yes\nyellow,0,no\n'don\\'t know',?,no\n"
FORMS = {
    "dense": HEAD + DENSE,
    "comments": HEAD + "% first, pot\n\n" + DENSE.replace("yes\n", "yes % tall, too\n") + "%\n",
    "spaces": HEAD + '"dark, green" , 1.125 , yes\nyellow 0\tno\n"don\'t know", ?, no',
    "sparse": HEAD + "{0 'dark, green', 1 1.125, 2 yes}\n{}\n{0 'don\\'t know',1 ?}\n",
    "windows": "\ufeff" + (HEAD + DENSE).replace("\n", "\r\n"),
    "wrapped": HEAD.replace("yellow, ", "yellow,\n   ") + DENSE,
    "gzip": gzip.compress((HEAD + DENSE).encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_declared_names_and_the_values(form):
    assert read(FORMS[form], "any name") == (ROWS, "")


def test_states_keep_their_declared_order_even_if_no_row_has_them():
    states = Profile(from_bytes(FORMS["dense"].encode(), "x.arff")).cases().states
    assert states["leaf colour"] == ("yellow", "dark, green", "don't know", "never")
    assert states["watered"] == ("no", "yes")


def test_a_weight_in_braces_becomes_a_column():
    rows, _ = read(HEAD + "yellow,1,no,{2.5}\n{1 3}, {4}\nyellow,2,yes\n")
    assert [row[-1] for row in rows] == ["(row weight)", "2.5", "4", "1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "red,1,no", "line 8: leaf colour is 'red', and is declared"),
        (HEAD + "yellow,1", "line 8: This row has 2 values"),
        (HEAD + "{7 yes}", "line 8: A sparse row"),
        (HEAD + "{2}", "line 8: A sparse row"),
        (HEAD, "no rows under @data"),
        (HEAD.replace("@Data\n", ""), "no line @data"),
        (HEAD.replace("REAL", "relational"), "line 5: height has the type 'relational'"),
        (HEAD.replace("\tREAL", ""), "line 5: .* declares no attribute"),
    ],
)
def test_a_faulty_file_names_the_line_and_the_cause(text, cause):
    with pytest.raises(bnviz.DataError, match=cause):
        read(text, "x.arff")


def test_sparse_rows_cannot_stand_for_cells_without_end(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 1000)
    declared = "".join(f"@attribute a{n} real\n" for n in range(50))
    with pytest.raises(bnviz.TooLarge, match="Sparse rows"):
        read(f"@relation r\n{declared}@data\n" + "{}\n" * 100)
