"""Each derivative is that of an edit that the modeller can make."""

from dataclasses import replace

import pytest

import bnviz
from bnviz import Document, Network, Node, NoisyMax
from bnviz.editing import SetParameter, apply
from bnviz.model.parameter import Parameter
from tests import oracles
from tests.networks import binary

DAYS = bnviz.example("hmm")
SEEN = {"Umbrella 1": "yes", "Umbrella 2": "no", "Umbrella 4": "yes"}
GATE = NoisyMax.of([[[0.8, 0.2], [0, 1]], [[0.6, 0.4], [0, 1]]], [0.05, 0.95])
FEVER = Network(
    [
        binary("Flu", 0.1),
        binary("Cold", 0.3),
        Node("Fever", ["yes", "no"], ["Flu", "Cold"], gate=GATE),
    ]
)
GATED_DAYS = replace(
    DAYS,
    nodes=[
        Node(n.name, n.states, n.parents, gate=NoisyMax.of([[[0.8, 0.2], [0, 1]]], [0.2, 0.8]))
        if n.name.startswith("Umbrella")
        else n
        for n in DAYS
    ],
)


@pytest.mark.parametrize(
    ("network", "target", "found"),
    [
        (DAYS, "Rain 2", SEEN),
        (DAYS, "Rain 3", {}),
        (FEVER, "Flu", {"Fever": "yes"}),
        (FEVER, "Flu", {}),
        (GATED_DAYS, "Rain 2", SEEN),
    ],
)
def test_each_derivative_is_the_finite_difference_of_an_edit(network, target, found):
    def after(each, step):
        edit = SetParameter(Parameter(each.node, each.cell, each.in_gate), each.value + step)
        edited, _ = apply(Document(network), edit)
        return oracles.posterior(edited.network, [target], found)[0]

    for each in bnviz.sensitivity(network, target, "yes", found):
        assert each.in_gate == bool(network[each.node].gate)
        slope = (after(each, 1e-6) - after(each, -1e-6)) / 2e-6
        assert each.derivative == pytest.approx(slope, abs=1e-6)


def test_a_shared_table_is_listed_once_under_its_first_copy():
    listed = [each.node for each in bnviz.sensitivity(DAYS, "Rain 2", "yes", SEEN)]
    counts = {name: listed.count(name) for name in listed}
    assert counts == {"Rain 1": 2, "Rain 2": 4, "Umbrella 1": 4}


def test_it_warns_only_if_the_belief_rests_on_rows_never_filled_in():
    blank = Node("Wet", ["yes", "no"], ["Rain"], [[0.5, 0.5]] * 2, unfilled=[True, True])
    network = Network([binary("Rain", 0.2), blank])
    bnviz.sensitivity(network, "Rain", "yes")
    with pytest.warns(bnviz.BnvizWarning, match="never filled in, in the table of Wet"):
        bnviz.sensitivity(network, "Rain", "yes", {"Wet": "yes"})
