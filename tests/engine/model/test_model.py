import copy
import pickle

import numpy as np
import pytest

import bnviz
from bnviz import Document, Network, Node
from tests.networks import binary

RAIN = Node("Rain", ["yes", "no"], table=[0.2, 0.8])
WET = Node("Wet", ["yes", "no"], parents=["Rain"], table=[[0.9, 0.1], [0.1, 0.9]])


def test_a_network_iterates_over_its_nodes_and_finds_them_by_name():
    network = Network([WET, RAIN])
    assert list(network) == [WET, RAIN]
    assert network["Wet"].parents == ("Rain",)
    assert network["Wet"].table.dtype == np.float64
    assert "Rain" in network
    assert "rain" not in network
    with pytest.raises(bnviz.UnknownName, match="Did you mean 'Rain'"):
        network["rain"]


def test_nothing_can_change_a_node_afterwards():
    numbers = np.array([0.2, 0.8])
    node = Node("A", ["x", "y"], table=numbers)
    numbers[0] = 9
    assert node.table[0] == 0.2
    with pytest.raises(ValueError, match="read-only"):
        node.table[0] = 1
    with pytest.raises(AttributeError):
        node.name = "B"


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_is_equal_and_as_immutable(duplicate):
    document = Document(Network([RAIN, WET]), {"Wet": "yes"}, {"Wet": {0: ("1", None)}})
    assert duplicate(document) == document
    assert not duplicate(document).network["Wet"].table.flags.writeable


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Node("", ["a"], table=[1]), "cannot be empty"),
        (lambda: Node("A", [], table=[]), "no states"),
        (lambda: Node("A", "ab", table=[0.5, 0.5]), "as a list"),
        (lambda: Node("A", {"a", "b"}, table=[0.5, 0.5]), "as a list"),
        (lambda: Node("A", [0, 1], table=[0.5, 0.5]), "must be a string"),
        (lambda: Node("A", ["a", "a"], table=[0.5, 0.5]), "'a' twice"),
        (lambda: Node("A\ud800", ["a"], table=[1]), "not valid Unicode"),
        (lambda: Node("A", ["a", "b"]), "needs a table"),
        (lambda: Node("A", ["a", "b"], table=[1]), "shape"),
        (lambda: Node("A", ["a", "b"], ["B"], [[1, 0], [1]]), "equal length"),
        (lambda: Node("A", ["a", "b"], ["B"], [[1, 0], [0.6, 0.6]]), r"Row \[1\].*sums to 1.2"),
        (lambda: Node("A", ["a", "b"], table=[1.5, -0.5]), "holds -0.5"),
        (lambda: Node("A", ["a", "b"], table=[np.nan, 1]), "holds nan"),
        (lambda: Node("A", ["a"], table=[1], position=(0, np.inf)), "position"),
        (lambda: Network([RAIN, RAIN]), "Two nodes are named 'Rain'"),
        (lambda: Network([WET]), "unknown parent: 'Rain'"),
        (lambda: Network([WET, Node("Rain", ["a"], table=[1])]), "2 rows for Rain"),
        (lambda: Network([binary("A", [0.5, 0.5], ["A"])]), "A → A"),
        (lambda: Network(RAIN), "as a list"),
        (lambda: Document(Network([RAIN]), drafts={"Rain": {1: ("1", "1")}}), "does not fit"),
    ],
)
def test_what_is_no_network_is_refused_with_the_cause(make, message):
    with pytest.raises(bnviz.InvalidNetwork, match=message):
        make()


def test_a_rounded_row_is_rescaled_with_a_warning():
    with pytest.warns(bnviz.BnvizWarning, match="sums to 0.99"):
        node = Node("A", ["a", "b", "c"], table=[0.33, 0.33, 0.33])
    np.testing.assert_allclose(node.table, 1 / 3, rtol=1e-15)


def states(count):
    return Node("A", map(str, range(count)), table=np.full(count, 1 / count))


def lone_nodes(count):
    return Network(Node(str(i), ["a"], table=[1]) for i in range(count))


def cells(count):
    """A table of 4,990,000 cells and two of 1,000 and 5, padded with nodes of one cell."""
    parents = [states(1000), Node("B", list("abcde"), table=[0.2] * 5)]
    child = Node("C", map(str, range(998)), ["A", "B"], np.full((1000, 5, 998), 1 / 998))
    return Network([*parents, child, *lone_nodes(count - 4_991_005)])


def parents(count):
    return Node("A", ["a"], map(str, range(count)), np.ones([1] * min(count + 1, 64)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "limit"), [(states, 1000), (lone_nodes, 20_000), (cells, 5_000_000), (parents, 63)]
)
def test_each_limit_holds_from_both_sides(make, limit):
    make(limit)
    with pytest.raises(bnviz.TooLarge, match=f"at most {limit:,}"):
        make(limit + 1)


def test_a_factor_reads_by_name_and_converts_to_pandas():
    factor = bnviz.query(Network([RAIN, WET]), "Wet", "Rain")
    assert factor["yes", "no"] == pytest.approx(0.08)
    series = factor.to_pandas()
    assert series.index.names == ["Wet", "Rain"]
    assert series["yes", "no"] == pytest.approx(0.08)
    assert bnviz.query(Network([RAIN]), "Rain").to_pandas().to_dict() == {"yes": 0.2, "no": 0.8}
    with pytest.raises(bnviz.UnknownName, match="Rain has no state 'maybe'"):
        factor["yes", "maybe"]
