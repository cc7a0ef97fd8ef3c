import itertools
import math

import networkx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bnviz
from bnviz.graph.dag import markov_blanket
from bnviz.inference.compile import compile_model
from bnviz.inference.planning.clique_tree import EliminationTree
from bnviz.inference.planning.orders import HEURISTICS, triangulate
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.trace.costs import candidates
from bnviz.potentials.tables import TableKernel
from tests import oracles
from tests.networks import findings, naive_bayes, networks, some_names, square_grid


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
    reduced = ReducedGraph(compile_model(network))
    neighbours = {name: markov_blanket(network.parents, name) for name in network.names}
    for name, around, cells in triangulate(reduced.scopes, reduced.sizes, heuristic):
        costs = {each: cost(heuristic, neighbours, reduced.sizes, each) for each in neighbours}
        assert costs[name] == min(costs.values())
        assert around == neighbours.pop(name)
        assert cells == math.prod(reduced.sizes[each] for each in [name, *around])
        for other in around:
            neighbours[other] = (neighbours[other] | around) - {name, other}
    assert not neighbours


@given(networks(most=14) | networks().map(lambda _: naive_bayes(30)))
def test_the_cliques_are_maximal_and_form_a_junction_tree(network):
    reduced = ReducedGraph(compile_model(network))
    tree = EliminationTree(triangulate(reduced.scopes, reduced.sizes))
    graph = networkx.Graph(dict(enumerate(tree.neighbours)))
    assert networkx.is_tree(graph)
    assert not any(a <= b for a, b in itertools.permutations(tree.cliques, 2))
    for node in network:
        assert tree.cliques[tree.home(node.family)] >= set(node.family)
        holders = [index for index, clique in enumerate(tree.cliques) if node.name in clique]
        assert networkx.is_connected(graph.subgraph(holders))


def test_a_steps_table_is_computed_only_when_looked_at_and_only_once(monkeypatch):
    trace = bnviz.trace_elimination(bnviz.example("food-web"), "A", order=list("HGFEDCB"))
    runs, run = [], TableKernel.run
    monkeypatch.setattr(TableKernel, "run", lambda *given: runs.append(1) or run(*given))
    assert trace.steps[2].result.variables == ("A", "E")
    assert len(runs) == 2
    assert trace.answer.variables == ("A",)
    assert len(runs) == 8


def test_shafer_shenoy_stays_linear_in_the_children_of_one_node():
    trace = bnviz.trace_junction_tree(naive_bayes(1000), "Class")
    assert max(len(step.step.inputs) for step in trace.steps) < 10


@given(networks(most=5))
def test_no_order_is_cheaper_than_the_cheapest(network):
    target, *others = network.names
    costs = [
        bnviz.trace_elimination(network, target, order=order).cost.operations
        for order in itertools.permutations(others)
    ]
    assert bnviz.trace_elimination(network, target, order="cheapest").cost.operations == min(costs)


def test_the_cheapest_order_of_a_large_network_is_refused():
    with pytest.raises(bnviz.TooLarge, match="at most 12 nodes, and there are 13"):
        bnviz.trace_elimination(naive_bayes(13), "Class", order="cheapest")


@given(networks(least=3), st.data())
def test_a_candidates_cost_is_what_its_step_then_costs(network, data):
    target, *order = data.draw(st.permutations(network.names))
    done = data.draw(st.integers(0, len(order) - 1))
    given = oracles.draw_findings(network, 2, seed=done)
    trace = bnviz.trace_elimination(network, target, given=given, order=order)
    offered = candidates(trace.scopes_after(done), trace.plan.sizes, [target])
    assert {each.variable for each in offered} == set(order[done:])
    for each in offered:
        first = [*order[:done], each.variable]
        step = bnviz.trace_elimination(network, target, given=given, order=first).steps[done]
        assert (each.scope, each.cost) == (set(step.scope), step.cost)


@given(networks(most=7), st.data())
def test_pruning_changes_no_answer(network, data):
    targets, given = data.draw(some_names(network, most=2)), data.draw(findings(network))
    assume(oracles.joint(network, given).sum() > 0)
    trace = bnviz.trace_elimination(network, *targets, given=given, prune=True)
    np.testing.assert_allclose(trace.answer.values, oracles.posterior(network, targets, given))


def test_pruning_says_why_each_table_goes():
    trace = bnviz.trace_elimination(bnviz.example("chain"), "C", given={"B": "active"}, prune=True)
    assert trace.pruned == {"A": "separated", "B": "separated", "D": "barren", "E": "barren"}
    assert trace.order == ("B",)


def test_an_order_too_costly_to_run_still_has_a_plan_and_a_cost():
    network = naive_bayes(60)
    with pytest.raises(bnviz.TooLarge):
        bnviz.trace_elimination(network, "X0", order=["Class"])
    trace = bnviz.trace_elimination(network, "X0", order=["Class"], at_any_cost=True)
    assert (len(trace.steps), trace.cost.largest) == (61, 2**61)
    with pytest.raises(bnviz.TooLarge, match="MB"):
        _ = trace.answer


def test_the_cheap_steps_of_a_costly_plan_still_run():
    trace = bnviz.trace_elimination(square_grid(30), "0,0", at_any_cost=True)
    assert trace.cost.largest > 2**30
    assert trace.steps[0].result.values.size <= 8


@given(networks(), st.sampled_from(["maximal", "elimination"]), st.booleans(), st.data())
def test_any_root_and_any_earlier_question_give_the_same_answer(network, cliques, outward, data):
    trace = None
    for seed in range(3):
        targets = data.draw(some_names(network, most=2))
        given = oracles.draw_findings(network, data.draw(st.integers(0, 2)), seed)
        options = {
            "cliques": cliques,
            "outward": outward,
            "root": data.draw(some_names(network, 1, 1)),
        }
        trace = bnviz.trace_junction_tree(network, *targets, given=given, after=trace, **options)
        np.testing.assert_allclose(trace.answer.values, oracles.posterior(network, targets, given))
        sent = set()
        for step in trace.steps:
            assert {term for term in step.inputs if term not in trace.tables} <= sent
            sent.add(step.step)


def test_a_message_marked_as_reused_really_is_not_computed_again():
    network, options = bnviz.example("food-web"), {"given": {"H": "poor"}, "order": "last-first"}
    first = bnviz.trace_junction_tree(network, "A", **options)
    second = bnviz.trace_junction_tree(network, "A", after=first, **options)
    assert all(step.reused for step in second.steps[:-1])
    options["given"] = {"H": "poor", "G": "scarce"}
    third = bnviz.trace_junction_tree(network, "A", after=second, **options)
    kept = [a.table is b.table for a, b in zip(second.steps[:-1], third.steps, strict=False)]
    assert kept == [step.reused for step in third.steps[:-1]]
    assert sum(kept) == 4
