import itertools
import math

import networkx
import numpy as np
import pytest
from hypothesis import given

import bnviz
from bnviz.graph.dag import moral_graph
from bnviz.inference.clique_tree import CliqueTree
from bnviz.inference.kernel import Kernel
from bnviz.inference.orders import HEURISTICS, triangulate
from bnviz.inference.part import Part
from tests import oracles
from tests.networks import naive_bayes, networks

POOR_GRASS = {"H": "poor"}


def cost(heuristic, neighbours, sizes, name):
    missing = [
        (a, b) for a, b in itertools.combinations(neighbours[name], 2) if a not in neighbours[b]
    ]
    return {
        "min-degree": len(neighbours[name]),
        "min-fill": len(missing),
        "weighted-min-fill": sum(sizes[a] * sizes[b] for a, b in missing),
    }[heuristic]


@pytest.mark.parametrize("heuristic", HEURISTICS)
@given(networks(least=6, most=16))
def test_each_heuristic_always_takes_a_cheapest_node(heuristic, network):
    part, neighbours = Part.whole(network), moral_graph(network.parents)
    for name, around, cells in triangulate(part.scopes(), part.sizes, heuristic):
        costs = {each: cost(heuristic, neighbours, part.sizes, each) for each in neighbours}
        assert costs[name] == min(costs.values())
        assert around == neighbours.pop(name)
        assert cells == math.prod(part.sizes[each] for each in [name, *around])
        for other in around:
            neighbours[other] = (neighbours[other] | around) - {name, other}
    assert not neighbours


@given(networks(most=14) | networks().map(lambda _: naive_bayes(30)))
def test_the_cliques_are_maximal_and_form_a_junction_tree(network):
    part = Part.whole(network)
    tree = CliqueTree(triangulate(part.scopes(), part.sizes))
    graph = networkx.Graph(dict(enumerate(tree.neighbours)))
    assert networkx.is_tree(graph)
    assert not any(a <= b for a, b in itertools.permutations(tree.cliques, 2))
    for node in network:
        assert tree.cliques[tree.home(node.family)] >= set(node.family)
        holders = [index for index, clique in enumerate(tree.cliques) if node.name in clique]
        assert networkx.is_connected(graph.subgraph(holders))


def test_the_food_web_is_eliminated_as_in_the_lecture():
    network = bnviz.example("food-web")
    trace = bnviz.trace_elimination(network, "A", given=POOR_GRASS, order=list("HGFEDCB"))
    assert ["".join(step.eliminated) for step in trace.steps] == [*"HGFEDCB", ""]
    scopes = ["EFH", "EG", "AEF", "ACDE", "ACD", "ABC", "AB", "A"]
    assert ["".join(step.scope) for step in trace.steps] == scopes
    m_h, m_g, m_f = (step.result.values for step in trace.steps[:3])
    np.testing.assert_array_equal(m_h, network["H"].table[..., 0])
    np.testing.assert_allclose(m_g, 1)
    np.testing.assert_allclose(m_f, np.einsum("af,ef->ae", network["F"].table, m_h))
    assert (trace.steps[2].multiplications, trace.steps[2].additions) == (16, 8)
    total = oracles.joint(network, POOR_GRASS).sum()
    assert trace.steps[6].result.values @ network["A"].table == pytest.approx(total)


def test_eliminating_e_first_joins_six_variables():
    trace = bnviz.trace_elimination(bnviz.example("food-web"), "A", given=POOR_GRASS, order=["E"])
    assert trace.steps[0].scope == tuple("CDEFGH")


def test_the_lectures_order_gives_the_lectures_cliques():
    trace = bnviz.trace_junction_tree(bnviz.example("food-web"), "A", order=list("HGFEDCB"))
    cliques = {"".join(sorted(clique)) for clique in trace.tree.cliques}
    assert cliques == {"EFH", "EG", "AEF", "ACDE", "ABC"}


def test_a_steps_table_is_computed_only_when_looked_at_and_only_once(monkeypatch):
    trace = bnviz.trace_elimination(bnviz.example("food-web"), "A", order=list("HGFEDCB"))
    runs, run = [], Kernel.run
    monkeypatch.setattr(Kernel, "run", lambda *given: runs.append(1) or run(*given))
    assert trace.steps[2].result.variables == ("A", "E")
    assert len(runs) == 2
    assert trace.answer.variables == ("A",)
    assert len(runs) == 8


def test_shafer_shenoy_stays_linear_in_the_children_of_one_node():
    trace = bnviz.trace_junction_tree(naive_bayes(1000), "Class")
    assert max(len(step.step.inputs) for step in trace.steps) < 10
