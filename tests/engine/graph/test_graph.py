import itertools

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnviz
from bnviz.graph import dag
from tests.networks import hidden_markov, networks, some_names


def as_networkx(network):
    return networkx.DiGraph(dag.children(network.parents))


def test_the_relatives_in_heart_are_the_lectures():
    parents = bnviz.example("heart").parents
    assert set(parents["CP"]) == {"HD", "A"}
    assert set(dag.children(parents)["A"]) == {"CP", "SB"}
    assert dag.descendants(parents, "I") == {"A", "SB", "CP"}
    assert dag.non_descendants(parents, "BP") == {"G", "C", "I", "A", "SB"}
    assert dag.ancestors(parents, "SB") == {"A", "I"}
    assert dag.markov_blanket(parents, "HD") == {"G", "C", "BP", "CP", "A"}


@given(networks(most=8))
def test_order_and_markov_blankets_agree_with_networkx(network):
    graph = as_networkx(network)
    assert all(network.order.index(a) < network.order.index(b) for a, b in graph.edges)
    moral = networkx.moral_graph(graph)
    for name in network.names:
        assert dag.markov_blanket(network.parents, name) == set(moral[name])


@given(networks(least=3, most=8), st.data())
def test_d_separation_agrees_with_networkx(network, data):
    observed = set(data.draw(some_names(network, 0, 3)))
    graph = as_networkx(network)
    for x, y in itertools.combinations(sorted(set(network.names) - observed), 2):
        expected = networkx.is_d_separator(graph, x, y, observed)
        assert bnviz.d_separated(network, x, y, given=observed) == expected


def test_d_separation_takes_one_name_or_several():
    network = bnviz.example("sprinkler")
    assert bnviz.d_separated(network, "Sprinkler", "Rain", "Cloudy")
    assert not bnviz.d_separated(network, "Sprinkler", "Rain", ["Cloudy", "Wet grass"])
    assert not bnviz.d_separated(network, ["Sprinkler"], ["Rain", "Wet grass"], given=["Cloudy"])
    with pytest.raises(bnviz.UnknownName, match="Did you mean 'Rain'"):
        bnviz.d_separated(network, "Sprinkler", "Rian")


def test_a_long_chain_needs_no_recursion():
    network = hidden_markov(3000)
    assert not bnviz.d_separated(network, "X0", "X2999")
    assert bnviz.d_separated(network, "X0", "X2999", ["Z1500"])


def test_a_cycle_is_named_in_the_direction_of_its_arrows():
    parents = {"A": ["C"], "B": ["A"], "C": ["B"], "D": []}
    with pytest.raises(bnviz.DirectedCycle) as caught:
        dag.topological_order(parents)
    cycle = caught.value.cycle
    assert len(cycle) == 4
    assert all(tail in parents[head] for tail, head in itertools.pairwise(cycle))
