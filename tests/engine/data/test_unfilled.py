from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz import Column, Network, Node, Plate

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

GRAPH = bnviz.from_text("Cause -> Effect")
EFFECTS = ["yes", "no", "no", "no", "no"] * 4


def fitted(causes, network=GRAPH, **options):
    frame = pd.DataFrame({"Cause": causes, "Effect": EFFECTS})
    return bnviz.fit(network, frame, prior=0, **options).network


@pytest.mark.parametrize(
    ("causes", "shares"),
    [
        ([1, 1, 0, 0, 0], {"0": 0.6, "1": 0.4}),
        (["high", "low", "low", "medium", "low"], {"low": 0.6, "medium": 0.2, "high": 0.2}),
        ([True, False, False, False, False], {"True": 0.2, "False": 0.8}),
        (["yes", "no", "no", "maybe", "no"], {"yes": 0.2, "maybe": 0.2, "no": 0.6}),
        (["x", None, None, None, None], {"yes": 0.2, "no": 0.8}),
        (["No", "No", "No", "No", "No"], {"yes": 0, "no": 1}),
    ],
)
def test_a_node_never_filled_in_takes_its_states_from_the_data(causes, shares):
    network = fitted(causes * 4)
    assert network["Cause"].states == tuple(shares)
    assert network["Cause"].table == pytest.approx(list(shares.values()))
    assert network["Effect"].table.shape == (len(shares), 2)


def test_the_user_is_told_of_the_new_states():
    with pytest.warns(bnviz.BnvizWarning, match="Cause .* takes its states from the data"):
        fitted([0, 1] * 10)


def test_measurements_are_binned_for_it():
    network = fitted(np.arange(20) * 1.5, columns={"Cause": Column(bins=[6])})
    assert network["Cause"].states == ("under 6", "6 or more")
    assert network["Cause"].table == pytest.approx([0.2, 0.8])
    assert len(fitted(np.arange(20) * 1.5)["Cause"].states) == 4


def test_codes_go_to_yes_and_no_when_that_is_asked_for():
    for options in (
        {"match_by_position": True},
        {"columns": {"Cause": Column(values={0: "no", 1: "yes"})}},
    ):
        cause = fitted([1, 1, 0, 0, 0] * 4, **options)["Cause"]
        assert (cause.states, cause.table.tolist()) == (("yes", "no"), [0.4, 0.6])


def test_states_that_someone_named_or_that_numbers_rest_on_are_kept():
    named = Network([replace(GRAPH["Cause"], states=["cat", "dog"]), GRAPH["Effect"]])
    filled = Node("Effect", ["yes", "no"], ["Cause"], [[0.9, 0.1], [0.2, 0.8]])
    for network in (named, Network([GRAPH["Cause"], filled])):
        with pytest.raises(bnviz.DataError, match="not a state of Cause"):
            fitted(["cat", "dgo"] * 10, network)
    taken = fitted(["cat", "eel"] * 10, named, columns={"Cause": Column("states")})
    assert taken["Cause"].states == ("cat", "eel")


def test_the_copies_in_a_plate_get_the_same_states():
    copies = replace(bnviz.from_text("Die 1\nDie 2\nDie 3"), plates=[Plate("Throws", ("Die",), 3)])
    frame = pd.DataFrame({"Die 1": [1, 3] * 4, "Die 2": [2, 3] * 4})
    network = bnviz.fit(copies, frame, prior=0).network
    assert network.plates
    assert network["Die 3"].states == ("1", "2", "3")
    assert network["Die 3"].table.tolist() == [0.25, 0.25, 0.5]


def test_a_typed_graph_can_be_cross_validated():
    frame = pd.DataFrame({"Cause": list("abbcc") * 8, "Effect": [1, 0, 0, 0, 0] * 8})
    assert bnviz.cross_validate(frame, "Effect", network=GRAPH).accuracy == 1
