import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bnviz
from bnviz import Document, Network, Node, editing
from bnviz.editing import apply
from tests import oracles
from tests.networks import binary, networks

SIZE = Node("Size", ["S", "M", "L"], table=[0.2, 0.3, 0.5])
FITS = binary("Fits", [0.1, 0.6, 0.9], ["Size"])


def shop(**work):
    return Document(Network([SIZE, FITS]), **work)


@given(networks(), st.data())
def test_a_new_state_has_probability_zero_and_unfilled_rows_in_the_children(network, data):
    axis = data.draw(st.integers(0, len(network) - 1))
    name = network.names[axis]
    after = apply(Document(network), editing.AddState(name, "new")).document.network
    old, new = np.split(oracles.joint(after), [-1], axis)
    np.testing.assert_array_equal(old, oracles.joint(network))
    assert not new.any()
    for child in (node for node in after if name in node.parents):
        old, new = np.split(child.unfilled, [-1], child.parents.index(name))
        assert new.all()
        assert not old.any()


@given(networks(), st.data())
def test_numbers_follow_a_state_that_is_moved_and_renamed(network, data):
    node = data.draw(st.sampled_from(network.nodes))
    state, to = (
        data.draw(st.sampled_from(node.states)),
        data.draw(st.integers(0, len(node.states) - 1)),
    )
    document = Document(network, {node.name: state})
    document = apply(document, editing.MoveState(node.name, state, to)).document
    document = apply(document, editing.RenameState(node.name, state, "new")).document
    states = document.network[node.name].states
    assert (states[to], document.findings[node.name]) == ("new", "new")
    order = [node.index(state if each == "new" else each) for each in states]
    expected = oracles.joint(network).take(order, network.names.index(node.name))
    np.testing.assert_array_equal(oracles.joint(document.network), expected)


@given(networks(least=2), st.data())
def test_merging_states_adds_them_up_in_a_childs_family(network, data):
    node = data.draw(st.sampled_from(network.nodes))
    children = [each for each in network if node.name in each.parents]
    # With a second child above this one, the merged state cannot carry all that the two did.
    assume(len(node.states) > 1 and len(children) < 2)
    gone, stays = data.draw(st.permutations(node.states))[:2]
    after = apply(Document(network), editing.MergeStates(node.name, gone, stays)).document.network
    for member in (node, *children):
        axis = member.family.index(node.name)
        expected = np.moveaxis(oracles.posterior(network, member.family), axis, 0)
        expected[node.index(stays)] += expected[node.index(gone)]
        found = np.moveaxis(oracles.posterior(after, member.family), axis, 0)
        np.testing.assert_allclose(found, np.delete(expected, node.index(gone), 0), atol=1e-14)


def test_a_merge_carries_the_finding_and_the_drafts():
    document = shop(findings={"Size": "S"}, drafts={"Size": {0: ("10%", None, None)}})
    after = apply(document, editing.MergeStates("Size", "S", "M")).document
    assert after.network["Fits"].table[:, 0] == pytest.approx([0.4, 0.9])
    assert after.findings == {"Size": "M"}
    assert after.drafts == {"Size": {0: ("0.4", None)}}


def test_removing_a_state_rescales_the_rest_and_says_so():
    after, notices = apply(shop(findings={"Size": "L"}), editing.RemoveState("Size", "L"))
    assert after.network["Size"].table == pytest.approx([0.4, 0.6])
    assert after.network["Fits"].table[:, 0] == pytest.approx([0.1, 0.6])
    assert not after.findings
    assert notices == [
        "Rescaled 1 row of Size to sum to 1 without L.",
        "Removed the evidence Size=L.",
    ]


def test_a_row_left_with_nothing_is_uniform_and_marked():
    node = Node("A", ["a", "b", "c"], table=[1, 0, 0])
    after, [notice] = apply(Document(Network([node])), editing.RemoveState("A", "a"))
    assert after.network["A"].table.tolist() == [0.5, 0.5]
    assert after.network["A"].unfilled
    assert "Only zeros were left" in notice


def test_the_last_state_stays():
    with pytest.raises(bnviz.InvalidEdit, match="at least one state"):
        apply(Document(Network([Node("A", ["a"], table=[1])])), editing.RemoveState("A", "a"))


@pytest.mark.parametrize(
    ("states", "table", "wanted", "expected"),
    [
        (["yes", "no"], [0.2, 0.8], ["low", "medium", "high"], [0.2, 0.8, 0]),
        (["S", "M", "L"], [0.2, 0.3, 0.5], ["yes", "no"], [0.2, 0.8]),
        (["no", "yes"], [0.2, 0.8], ["yes", "no"], [0.8, 0.2]),
        (["FALSE", "TRUE"], [0.2, 0.8], ["true", "false"], [0.8, 0.2]),
        (["high", "low"], [0.2, 0.8], ["low", "medium", "high"], [0.8, 0, 0.2]),
    ],
)
def test_a_ready_set_keeps_the_numbers(states, table, wanted, expected):
    document = Document(Network([Node("A", states, table=table)]))
    node = apply(document, editing.UseStates("A", wanted)).document.network["A"]
    assert list(node.states) == wanted
    assert node.table == pytest.approx(expected)


def test_a_node_that_nobody_filled_in_stays_at_equal_shares():
    document = apply(Document(), editing.AddNode("A", (0, 0))).document
    after, notices = apply(document, editing.UseStates("A", ["low", "medium", "high"]))
    assert after.network["A"].table == pytest.approx([1 / 3] * 3)
    assert after.network["A"].unfilled
    assert notices == []
