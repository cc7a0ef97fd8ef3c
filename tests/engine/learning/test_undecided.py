"""A learned network knows which of its arrows the data did not direct."""

import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz import Network, Node
from bnviz.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

COPY = [[0.9, 0.1], [0.2, 0.8]]
CHAIN = Network(
    [
        Node("A", ["y", "n"], [], [0.4, 0.6]),
        Node("B", ["y", "n"], ["A"], COPY),
        Node("C", ["y", "n"], ["B"], COPY),
    ]
)
ROWS = bnviz.sample(CHAIN, 2000)


def arrows(network):
    return {(parent, node.name) for node in network for parent in node.parents}


@pytest.mark.parametrize("method", ["hill-climbing", "pc", "chow-liu", "naive-bayes", "tan"])
def test_no_method_directs_a_chain_and_fitting_again_does_not_either(method):
    learned = bnviz.learn_structure(ROWS, method=method, class_node="B")
    assert set(learned.network.undecided) == set(learned.undecided) == arrows(learned.network)
    again = bnviz.fit(learned.network, ROWS[:100])
    assert again.network.undecided == again.undecided == learned.undecided
    with pytest.raises(bnviz.InvalidQuery, match="direction"):
        bnviz.do(again.network, {"B": "y"})


@pytest.mark.parametrize("method", ["hill-climbing", "pc", "chow-liu"])
@pytest.mark.parametrize(
    "known",
    [{"required": [("B", "A")]}, {"forbidden": [("A", "B")]}, {"tiers": [["B"], ["A"]]}],
)
def test_a_direction_that_the_user_gave_is_decided(method, known):
    network = bnviz.learn_structure(ROWS, method=method, **known).network
    assert ("B", "A") in arrows(network)
    assert [set(arrow) for arrow in network.undecided] == [{"B", "C"}]


def test_a_collider_that_pc_had_to_make_up_is_undecided():
    """Each pair across this ring is independent given the other pair, as no network can say."""
    states = np.indices((2,) * 4).reshape(4, -1).T
    table = pd.DataFrame(np.array(["y", "n"])[states], columns=list("ABCD"))
    table["Count"] = 50 * 3 ** (states == np.roll(states, 1, axis=1)).sum(axis=1)
    network = bnviz.learn_structure(table, method="pc").network
    assert len(network.undecided) == len(arrows(network)) == 4


def test_the_command_saves_what_is_undecided(tmp_path):
    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    assert main(["learn", str(tmp_path / "rows.csv"), "-o", str(tmp_path / "x.bnviz.json")]) == 0
    assert len(bnviz.load(tmp_path / "x.bnviz.json").undecided) == 2
