"""Tables that are missing, hold counts, or come in another order. The numbers are illustrative."""

import numpy as np
import pytest

import bnviz
from bnviz.formats.files import from_bytes
from tests.shared_files import shared

BIF = """network n { }
variable A { type discrete [2] {a, b}; }
variable B { type discrete [2] {y, n}; }
probability (A) { table 0.2, 0.8; }
"""
NET = """net { } node A { states = ("a" "b"); } node B { states = ("y" "n"); }
potential (A) { data = (0.2 0.8); }
"""
XDSL = """<smile><nodes><cpt id="A"><state id="a"/><state id="b"/>
<probabilities>0.2 0.8</probabilities></cpt>
<cpt id="B"><state id="y"/><state id="n"/><parents>A</parents>%s</cpt></nodes></smile>"""
XMLBIF = """<BIF VERSION="0.3"><NETWORK>
<VARIABLE><NAME>A</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>
<VARIABLE><NAME>B</NAME><OUTCOME>y</OUTCOME><OUTCOME>n</OUTCOME></VARIABLE>
<DEFINITION><FOR>A</FOR><TABLE>0.2 0.8</TABLE></DEFINITION>%s</NETWORK></BIF>"""
DNE = """bnet N { node A { states = (a, b); probs = (0.2, 0.8); };
node B { states = (y, n); parents = (A); %s }; };"""


@pytest.mark.parametrize(
    ("ending", "text", "parents"),
    [
        ("bif", BIF, ""),
        ("bif", BIF + "probability (B | A) { }", "A"),
        ("net", NET, ""),
        ("net", NET + "potential (B | A) { }", "A"),
        ("net", NET + "potential (B | A) { data = (); }", "A"),
        ("xdsl", XDSL % "", "A"),
        ("xdsl", XDSL % "<probabilities/>", "A"),
        ("xmlbif", XMLBIF % "", ""),
        ("xmlbif", XMLBIF % "<DEFINITION><FOR>B</FOR><GIVEN>A</GIVEN></DEFINITION>", "A"),
        ("dne", DNE % "", "A"),
        ("dne", DNE % "probs = ();", "A"),
        ("uai", "BAYES 2 2 2 1 1 0 2 0.2 0.8", ""),
    ],
    ids=range(12),
)
def test_a_node_with_no_table_opens_as_not_filled_in(ending, text, parents):
    document, [notice] = from_bytes(text.encode(), f"x.{ending}")
    first, second = document.network
    assert (first.table.tolist(), first.unfilled.any()) == ([0.2, 0.8], False)
    assert second.parents == tuple(parents)
    assert second.unfilled.all()
    assert (second.table == 0.5).all()
    assert f"has no table for {second.name}." in notice
    assert ("cut off" in notice) == (ending in ("bif", "net") and not parents)


def hugin(data):
    return from_bytes(f"{NET} potential (B | A) {{ data = ({data}); }}".encode(), "x.net")


@pytest.mark.parametrize(
    ("data", "table", "unfilled"),
    [
        ("(30 10) (1 3)", [0.75, 0.25], [False, False]),
        ("(30 10) (1 1)", [0.75, 0.5], [False, False]),
        ("(30 10) (0 0)", [0.75, 0.5], [False, True]),
        ("(7.5 2.5) (0.1 0.3)", [0.75, 0.25], [False, False]),
        ("(30 10) (0.2 0.8)", [0.75, 0.2], [False, False]),
    ],
)
def test_counts_in_a_net_file_are_rescaled_and_the_user_is_told(data, table, unfilled):
    document, notices = hugin(data)
    np.testing.assert_allclose(document.network["B"].table[:, 0], table)
    assert document.network["B"].unfilled.tolist() == unfilled
    assert "x.net has counts, not probabilities, for B. Rescaled each row to sum to 1." in notices


@pytest.mark.parametrize("data", ["(0.9 0.3) (0.2 0.8)", "(3 0.7) (0.2 0.8)", "(30 -10) (1 3)"])
def test_a_mistyped_probability_is_not_taken_for_a_count(data):
    with pytest.raises(bnviz.FormatError, match=r"line 3: P\(B \| A=a\)"):
        hugin(data)


def test_a_published_net_file_of_counts_opens():
    path = shared("census/114_Chest_Clinic_Learned_Dirichlet.net")
    document, notices = from_bytes(path.read_bytes(), path.name)
    assert document.network["XRay"].table[0].tolist() == [878 / 936, 58 / 936]
    assert np.flatnonzero(document.network["Tuberculose"].unfilled).tolist() == [3]
    assert "has counts" in " ".join(notices)


@pytest.mark.parametrize(
    "states",
    [
        ("[0_5]", "(5_10]"),
        ("[0-5)", "[5-10)"),
        ("[0,5]", "(5,10]"),
        ("(-Inf, 0.5)", "[0.5, Inf)"),
        ("low(1)", "high(2)"),
    ],
)
def test_bif_states_may_be_intervals(states):
    low, high = states
    text = BIF.replace("a, b", f"{low}, {high}") + (
        f"variable C {{ type discrete [2] {{ {low}, {high} }}; }}\n"
        f"probability (B | A) {{\n ({high}) 0.3, 0.7; // (a) 1;\n ({low}) 0.1 0.9;\n}}\n"
        f"probability (C | A, B) {{ ({high}, n) 1, 0; default 0, 1; }}"
    )
    network = from_bytes(text.encode(), "x.bif").document.network
    assert network["A"].states == network["C"].states == states
    assert network["B"].table[:, 0].tolist() == [0.1, 0.3]
    assert network["C"].table[..., 0].tolist() == [[0, 0], [0, 1]]


@pytest.mark.parametrize("sizes", [(2, 3, 4), (3, 2, 2), (2, 2, 2), (10, 2, 3)])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_uai_written_by_pgmpy_is_read_in_its_order(sizes, ending):
    from pgmpy.readwrite import UAIWriter

    random = np.random.default_rng(0)
    states = {name: list(map(str, range(size))) for name, size in zip("ABC", sizes, strict=True)}
    network = bnviz.Network(
        bnviz.Node(
            name, states[name], list("ABC"[:at]), random.dirichlet([1] * sizes[at], sizes[:at])
        )
        for at, name in enumerate("ABC")
    )
    text = str(UAIWriter(bnviz.to_pgmpy(network))) + ending
    document, [notice] = from_bytes(text.encode(), "x.uai")
    assert "pgmpy's order" in notice
    ours, theirs = (
        sorted(belief.values.tolist() for belief in bnviz.marginals(each).values())
        for each in (network, document.network)
    )
    np.testing.assert_allclose(np.concatenate(theirs), np.concatenate(ours))


def test_a_turned_uai_table_from_another_writer_is_refused_with_its_cause():
    text = "BAYES 2 3 2 2 1 0 2 0 1\n3 .2 .3 .5\n6 .1 .2 .3 .9 .8 .7"
    with pytest.raises(bnviz.FormatError, match=r"line 3: .*changing slowest, as pgmpy"):
        from_bytes(text.encode(), "x.uai")
