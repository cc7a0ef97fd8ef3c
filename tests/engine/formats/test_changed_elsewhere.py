"""What a file says wins over the bnviz property, whatever another tool has done to it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import bnviz
from bnviz import Document, Network, Node
from bnviz.export.saving import to_bytes
from bnviz.formats.files import from_bytes
from tests.other_tool import OtherTool

OLD = Path(__file__).with_name("saved-by-0.3")
CLINIC = bnviz.load(OLD / "clinic.bnviz.json")
ENDINGS = ["bif", "xdsl", "net", "dne", "xmlbif"]
DOSE, PRESSURE = "Größe der Dosis", "Blood pressure"


@pytest.fixture(params=ENDINGS)
def ending(request):
    return request.param


@pytest.fixture(params=["today", "0.3"])
def clinic(request, ending):
    file = f"clinic.{ending}"
    today = request.param == "today"
    return OtherTool(to_bytes(Document(CLINIC), file) if today else (OLD / file).read_bytes(), file)


def in_other_tool(network, ending):
    return OtherTool(to_bytes(Document(network), f"x.{ending}"), f"x.{ending}")


def id_of(tool, name):
    return next(id for id in tool.nodes if id[-5:] == name[-5:])


def cells(network, name, numbers=None):
    """A table, or anything of its shape, by the names along its axes."""
    node = network[name]
    numbers = node.table if numbers is None else numbers
    return {
        frozenset((n, network[n].states[i]) for n, i in zip(node.family, at, strict=True)): value
        for at, value in np.ndenumerate(numbers)
    }


def unfilled(network, name):
    return {network.row_states(name, row) for row in np.flatnonzero(network[name].unfilled)}


def assert_same_tables(network, expected):
    assert set(network.names) == set(expected.names)
    for name in expected.names:
        assert cells(network, name) == pytest.approx(cells(expected, name), abs=1e-12)


def test_a_file_saved_by_0_3_opens_whole(ending):
    data = (OLD / f"clinic.{ending}").read_bytes()
    assert from_bytes(data, f"x.{ending}") == (Document(CLINIC), [])


def test_a_file_that_was_only_saved_again_opens_whole_but_for_the_counts(clinic):
    network = clinic.saved().document.network
    assert replace(network, tallies={}) == replace(CLINIC, tallies={})


def test_reordered_states_keep_their_numbers_and_marks(clinic):
    clinic.take_states(id_of(clinic, PRESSURE), [1, 2, 0])
    document, _ = clinic.saved()
    network = document.network
    assert network[PRESSURE].states == ("so so", "very high", "very low")
    assert network[PRESSURE].table.tolist() == pytest.approx([0.3, 0.6, 0.1])
    assert_same_tables(network, CLINIC)
    assert unfilled(network, DOSE) == {("so so",)}
    assert network["Stroke"].remarks == CLINIC["Stroke"].remarks


def test_reordered_bins_keep_their_intervals(clinic):
    clinic.take_states("Age", [2, 0, 1])
    network = clinic.saved().document.network
    assert_same_tables(network, CLINIC)
    if network.readings["Age"].cuts:
        assert network.readings["Age"] == CLINIC.readings["Age"]
    else:  # the file's own levels went with the change
        assert clinic.file.endswith((".net", ".dne"))


def test_a_renamed_state_takes_its_new_name(clinic):
    id = id_of(clinic, PRESSURE)
    clinic.take_states(id, [0, 1, 2], [*clinic.nodes[id].states[:2], "extreme"])
    network = clinic.saved().document.network
    assert network[PRESSURE].states == ("very low", "so so", "extreme")
    [remark] = network["Stroke"].remarks
    assert (remark.given, remark.text) == ((), "(Was for Blood pressure=very high.) A guess.")


def test_states_may_be_added_and_removed(clinic):
    id = id_of(clinic, PRESSURE)
    _, middle, high = clinic.nodes[id].states
    clinic.take_states(id, [1, 2, 2, 2], [middle, "raised", "high", high])
    network = clinic.saved().document.network
    assert network[PRESSURE].states == ("so so", "raised", "high", "very high")
    assert network[DOSE].table[:, 0].tolist() == [0.5, 0.85, 0.85, 0.85]
    assert unfilled(network, DOSE) == {("so so",)}


def test_a_reading_loses_only_the_state_that_is_gone(clinic):
    clinic.take_states("Smoker", [0, 1], ["daily", "no"])
    document, notices = clinic.saved()
    assert document.network.readings["Smoker"].values == {"N": "no"}
    assert "how data is read as yes in Smoker" in " ".join(notices)


def test_a_renamed_node_takes_its_new_name(clinic):
    clinic.rename(id_of(clinic, PRESSURE), "Systolic")
    network = clinic.saved().document.network
    assert PRESSURE not in network
    assert network["Systolic"].states == CLINIC[PRESSURE].states
    assert network["Stroke"].parents == ("Systolic", "Smoker")
    assert unfilled(network, DOSE) == {("so so",)}


def test_a_copied_node_leaves_the_name_to_its_original(clinic):
    id = id_of(clinic, PRESSURE)
    clinic.nodes = {f"{id}_2": replace(clinic.nodes[id], name=f"{id}_2"), **clinic.nodes}
    if " " in id:
        clinic.rename(f"{id}_2", "Blood_pressure_2")
    network = clinic.saved().document.network
    assert network["Stroke"].parents[0] == PRESSURE
    assert "Blood_pressure_2" in network


def test_names_that_share_an_identifier_stay_with_their_nodes(ending):
    tables = {"年齢": 0.1, "体重": 0.2, "身長": 0.3}
    nodes = [Node(name, ["<5", ">5", "5%"], table=[p, 0, 1 - p]) for name, p in tables.items()]
    tool = in_other_tool(Network(nodes), ending)
    first, second, _ = tool.nodes
    tool.take_states(second, [2, 1])
    del tool.nodes[first]
    network = tool.saved().document.network
    assert network.names == ("体重", "身長")
    assert (network["体重"].states, network["体重"].table.tolist()) == (("5%", ">5"), [1, 0])


@pytest.mark.parametrize("ending", ["bif", "net", "dne", "xmlbif"])
def test_a_gate_follows_its_parents_and_their_states(ending):
    tool = in_other_tool(CLINIC, ending)
    tool.reverse_parents("Stroke")
    tool.take_states(id_of(tool, PRESSURE), [1, 2, 0])
    tool.take_states("Smoker", [1, 0], ["no", "daily"])
    gate = tool.saved().document.network["Stroke"].gate
    assert gate.causes == (((0, 1), (0.4, 0.6)), ((0.2, 0.8), (0.7, 0.3), (0, 1)))
    assert gate.off == (0, 2)


def test_a_gate_saved_by_0_3_is_left_out_if_its_parents_have_moved(ending):
    tool = OtherTool((OLD / f"clinic.{ending}").read_bytes(), f"x.{ending}")
    tool.reverse_parents("Stroke")
    document, notices = tool.saved()
    assert_same_tables(document.network, CLINIC)
    assert "gate of Stroke does not give its table" in " ".join(notices)


def test_new_numbers_win_over_a_gate(clinic):
    clinic.fill("Stroke", (0, 0), [0.25, 0.75])
    document, _ = clinic.saved()
    stroke = document.network["Stroke"]
    assert (stroke.gate, stroke.table[0, 0].tolist()) == (None, [0.25, 0.75])


def test_a_row_that_was_filled_in_loses_its_mark(clinic):
    clinic.fill(id_of(clinic, DOSE), 1, [0.45, 0.55])
    assert unfilled(clinic.saved().document.network, DOSE) == set()


def test_an_unfilled_row_stays_so_under_a_new_parent(clinic):
    clinic.add_parent(id_of(clinic, DOSE), "Smoker")
    clinic.reverse_parents(id_of(clinic, DOSE))
    network = clinic.saved().document.network
    assert unfilled(network, DOSE) == {("so so", "yes"), ("so so", "no")}


@pytest.mark.parametrize("ending", ["xdsl", "net", "dne", "xmlbif"])
def test_rows_saved_by_0_3_as_unfilled_stay_so_under_a_new_first_parent(ending):
    tool = OtherTool((OLD / f"clinic.{ending}").read_bytes(), f"x.{ending}")
    tool.add_parent(id_of(tool, DOSE), "Smoker")
    assert unfilled(tool.saved().document.network, DOSE) == {("yes", "so so"), ("no", "so so")}


@pytest.mark.parametrize("placeholder", [[0.5, 0.5], [0.9, 0.1]])
def test_marks_follow_their_rows_though_filled_rows_have_the_same_numbers(ending, placeholder):
    marks = [[False, True, False], [False, False, True]]
    nodes = [
        Node("A", ["a1", "a2"], table=[0.5, 0.5]),
        Node("B", ["b1", "b2", "b3"], table=[0.2, 0.3, 0.5]),
        Node("C", ["y", "n"], ["A", "B"], np.tile(placeholder, (2, 3, 1)), unfilled=marks),
    ]
    tool = in_other_tool(Network(nodes), ending)
    tool.reverse_parents("C")
    tool.take_states("A", [1, 0])
    tool.take_states("C", [1, 0])
    document, notices = tool.saved()
    assert (unfilled(document.network, "C"), notices) == ({("b2", "a1"), ("b3", "a2")}, [])
    tool.remove_parent("C", "A", 0)
    assert unfilled(tool.saved().document.network, "C") == {("b2",), ("b3",)}


def test_one_moved_node_keeps_its_place_among_the_others(clinic):
    x, y = clinic.nodes["Smoker"].position
    clinic.change("Smoker", position=(x + 40, y))
    network = clinic.saved().document.network
    origin = np.array(network["Age"].position)
    assert (network["Smoker"].position - origin).tolist() == [340, 0]
    assert (network["Stroke"].position - origin).tolist() == [150, 300]
    assert (network.texts[0].position - origin).tolist() == [-100, -80]


def test_reordered_nodes_keep_the_files_order(clinic):
    clinic.nodes = {id_of(clinic, PRESSURE): None} | clinic.nodes
    clinic.nodes = {"Age": None, "Smoker": None} | clinic.nodes
    network = clinic.saved().document.network
    assert network.names[:3] == ("Age", "Smoker", PRESSURE)
    assert_same_tables(network, CLINIC)


def test_a_renamed_network_takes_its_new_name(clinic):
    clinic.network = replace(clinic.network, name="Ward")
    assert clinic.saved().document.network.name == "Ward"


def test_a_plate_whose_copies_differ_is_left_out(clinic):
    clinic.fill(next(id for id in clinic.nodes if id.endswith("2")), 0, [0.2, 0.8])
    document, notices = clinic.saved()
    assert document.network.plates == ()
    assert "The plate Visits was left out" in " ".join(notices)


def test_undecided_arrows_go_by_name(ending):
    arrows = ((PRESSURE, "Stroke"), ("Smoker", "Stroke"))
    tool = in_other_tool(replace(CLINIC, undecided=arrows), ending)
    tool.reverse_parents("Stroke")
    assert tool.saved().document.network.undecided == arrows
    tool.remove_parent("Stroke", "Smoker", 0)
    document, notices = tool.saved()
    assert document.network.undecided == arrows[:1]
    assert "marks Smoker → Stroke as undecided" in " ".join(notices)


@pytest.mark.parametrize(("id", "places"), [("Age", [2, 0, 1]), ("Smoker", [1, 0])])
def test_counts_saved_by_0_3_stay_with_their_cells_or_are_left_out(ending, id, places):
    tool = OtherTool((OLD / f"clinic.{ending}").read_bytes(), f"x.{ending}")
    tool.take_states(id, places)
    document, notices = tool.saved()
    network = document.network
    if id == "Age" and ending in ("bif", "xdsl", "dne"):  # its states' order was saved
        counts = cells(network, "Smoker", network.tallies["Smoker"].counts)
        assert counts == cells(CLINIC, "Smoker", CLINIC.tallies["Smoker"].counts)
        assert network.tallies["Age"].counts.tolist() == [58, 13, 29]
    else:
        assert "Smoker" not in network.tallies
        assert "the counts behind Smoker" in " ".join(notices)


@pytest.mark.parametrize("ending", ["xdsl", "dne"])
def test_a_finding_stays_on_its_state(ending):
    network = Network([Node("P", ["very low", "very high"], table=[0.5, 0.5])])
    text = to_bytes(Document(network, {"P": "very low"}), f"x.{ending}").decode()
    head, mark, rest = text.partition("<probabilities>" if ending == "xdsl" else "parents =")
    head = head.replace("low", "@").replace("high", "low").replace("@", "high")
    document, _ = from_bytes((head + mark + rest).encode(), f"x.{ending}")
    assert document.network["P"].states == ("very high", "very low")
    assert document.findings == {"P": "very low"}
