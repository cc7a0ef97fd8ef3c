"""The worked examples of Eric Xing's lecture on exact inference."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnviz
from bnviz import Network, Node
from bnviz.drawing.player.elimination_frames import elimination_frames
from bnviz.drawing.player.notation import TraceNotation
from bnviz.inference.trace.costs import naive
from tests import oracles
from tests.networks import hidden_markov, networks
from tests.readings import spelled

WEB = bnviz.example("food-web")
POOR_GRASS = {"H": "poor"}
ORDER = list("HGFEDCB")


@pytest.fixture
def trace():
    return bnviz.trace_elimination(WEB, "A", given=POOR_GRASS, order=ORDER)


def cliques(trace):
    return ["".join(sorted(clique)) for clique in trace.tree.cliques]


@pytest.mark.parametrize(("n", "k"), [(5, 2), (10, 3), (40, 5)])
def test_a_chain_costs_n_k_squared_against_k_to_the_n(n, k):
    states, row = list(map(str, range(k))), [1 / k] * k
    nodes = [Node(f"N{i}", states, [f"N{i - 1}"], [row] * k) for i in range(1, n)]
    network = Network([Node("N0", states, table=row), *nodes])
    trace = bnviz.trace_elimination(network, network.names[-1], order=network.names[:-1])
    assert trace.cost == (2 * (n - 1) * k**2 + k, (n - 1) * k**2 + k, k**2)
    assert naive(network) == (n * k**n, k**n, k**n)


def test_the_chain_example_is_the_pathway_from_a_to_e():
    chain = bnviz.example("chain")
    assert chain.parents == {"A": (), "B": ("A",), "C": ("B",), "D": ("C",), "E": ("D",)}
    answer = bnviz.trace_elimination(chain, "E").answer
    np.testing.assert_allclose(answer.values, oracles.posterior(chain, ["E"]))


def test_the_food_web_has_the_lectures_factors_scopes_and_messages(trace):
    notation = TraceNotation(trace)
    product = spelled(notation.product(list(trace.tables)), notation.symbols)
    assert product == "p(a) p(b) p(c|b) p(d|a) p(e|c,d) p(f|a) p(g|e) p(h|e,f) δ(h=poor)"
    assert {len(node.states) for node in WEB} == {2}
    lines = [notation.equation(notation.number[step.step]) for step in trace.steps]
    assert [spelled(line, notation.symbols) for line in lines] == [
        "m_h(e,f) = Σ_h p(h|e,f) δ(h=poor)",
        "m_g(e) = Σ_g p(g|e)",
        "m_f(a,e) = Σ_f p(f|a) m_h(e,f)",
        "m_e(a,c,d) = Σ_e p(e|c,d) m_g(e) m_f(a,e)",
        "m_d(a,c) = Σ_d p(d|a) m_e(a,c,d)",
        "m_c(a,b) = Σ_c p(c|b) m_d(a,c)",
        "m_b(a) = Σ_b p(b) m_c(a,b)",
        "P(a|h=poor) = p(a) m_b(a) / P(h=poor)",
    ]
    scopes = ["EFH", "EG", "AEF", "ACDE", "ACD", "ABC", "AB", "A"]
    assert ["".join(step.scope) for step in trace.steps] == scopes


def test_each_message_holds_the_numbers_worked_by_hand(trace):
    p = {node.name.lower(): node.table for node in WEB}
    m_h = p["h"][..., 0]  # fixing the value, where the engine sums against an indicator
    m_g = np.ones(2)
    m_f = np.einsum("af,ef->ae", p["f"], m_h)
    m_e = np.einsum("cde,e,ae->acd", p["e"], m_g, m_f)
    m_d = np.einsum("ad,acd->ac", p["d"], m_e)
    m_c = np.einsum("bc,ac->ab", p["c"], m_d)
    m_b = np.einsum("b,ab->a", p["b"], m_c)
    divisor = oracles.joint(WEB, POOR_GRASS).sum()
    by_hand = [m_h, m_g, m_f, m_e, m_d, m_c, m_b, p["a"] * m_b / divisor]
    for step, numbers in zip(trace.steps, by_hand, strict=True):
        np.testing.assert_allclose(step.result.values, numbers)
    assert math.exp(trace.log_probability) == pytest.approx(divisor)


def test_step_three_is_sixteen_multiplications_and_eight_additions(trace):
    assert (trace.steps[2].multiplications, trace.steps[2].additions) == (16, 8)


def test_on_the_graph_each_node_goes_with_its_neighbours_joined(trace):
    sequence = elimination_frames(trace, TraceNotation(trace), pruning=False)
    [picture], frames = sequence["pictures"], sequence["frames"]
    ends = {"".join(sorted(WEB.names[i] for i in link["ends"])): link for link in picture["edges"]}
    added = {pair: frames[link["since"]]["title"] for pair, link in ends.items() if link["since"]}
    assert added == {
        "CD": "Marry the parents",
        "EF": "Marry the parents",
        "AE": "Sum out F",
        "AC": "Sum out E",
        "AB": "Sum out C",
    }
    for time, step in enumerate(trace.steps[:-1], 3):
        there = [p for p, link in ends.items() if link["since"] <= time <= (link["until"] or 99)]
        assert {n for pair in there if step.eliminated[0] in pair for n in pair} == set(step.scope)


def test_eliminating_e_first_joins_six_variables_against_four(trace):
    bad = bnviz.trace_elimination(WEB, "A", given=POOR_GRASS, order=["E"])
    assert bad.steps[0].scope == tuple("CDEFGH")
    assert max(len(step.scope) for step in trace.steps) == 4


def test_the_elimination_cliques_form_a_tree_along_which_the_messages_run(trace):
    options = {"given": POOR_GRASS, "order": ORDER, "cliques": "elimination", "outward": False}
    tree = bnviz.trace_junction_tree(WEB, "A", **options)
    assert cliques(tree) == ["".join(step.scope) for step in trace.steps]
    for message in tree.steps[:-1]:
        np.testing.assert_allclose(
            message.result.values, trace.steps[message.edge[0]].result.values
        )

    second = bnviz.trace_junction_tree(WEB, "G", after=tree, **options)
    notation = TraceNotation(second)
    reused = [notation.number[step.step] for step in second.steps if step.reused]
    assert spelled(reused, notation.symbols) == "m_h(e,f) m_f(a,e)"
    np.testing.assert_allclose(second.answer.values, oracles.posterior(WEB, ["G"], POOR_GRASS))


def test_the_maximal_cliques_are_the_lectures():
    trace = bnviz.trace_junction_tree(WEB, "A", order=ORDER)
    assert set(cliques(trace)) == {"EFH", "EG", "AEF", "ACDE", "ABC"}


@given(networks(), st.integers(0, 3))
def test_one_pass_each_way_gives_every_cliques_marginal(network, observed):
    given = oracles.draw_findings(network, observed, seed=0)
    trace = bnviz.trace_junction_tree(network, network.names[0], given=given)
    tree = trace.tree
    assert len(trace.steps) - 1 == len(trace.messages) == 2 * (len(tree.cliques) - 1)
    for (i, j), message in trace.messages.items():
        others = [trace.messages[k, i].step for k in tree.neighbours[i] if k != j]
        assert set(message.inputs) == {*trace.potential(i), *others}
        assert set(message.result.variables) == tree.cliques[i] & tree.cliques[j]
    for clique in range(len(tree.cliques)):
        belief = trace.belief(clique).result
        np.testing.assert_allclose(
            belief.values, oracles.posterior(network, belief.variables, given)
        )
    sizes = [math.prod(len(network[name].states) for name in clique) for clique in tree.cliques]
    assert trace.cost.largest == max(sizes)


@given(st.lists(st.sampled_from(["yes", "no", None]), min_size=2, max_size=30), st.data())
def test_the_messages_of_a_hidden_markov_model_are_alpha_and_beta(seen, data):
    start, moves = np.array([0.4, 0.6]), np.array([[0.7, 0.3], [0.2, 0.8]])
    emitted = [{"yes": [0.9, 0.15], "no": [0.1, 0.85], None: [1, 1]}[each] for each in seen]
    alphas, betas = [start * emitted[0]], [np.ones(2)]
    for now, later in zip(emitted[1:], emitted[:0:-1], strict=True):
        alphas.append(alphas[-1] @ moves * now)
        betas.insert(0, moves @ (betas[0] * later))

    asked = data.draw(st.integers(0, len(seen) - 1))
    given = {f"X{t}": state for t, state in enumerate(seen) if state}
    network = hidden_markov(len(seen))
    trace = bnviz.trace_junction_tree(network, f"Z{asked}", given=given, cliques="chain")
    notation = TraceNotation(trace)
    shown = {
        spelled([notation.number[step.step]], notation.symbols): step.result.values
        for step in trace.steps[:-1]
    }
    assert len(shown) == 2 * len(seen)
    for t in range(len(seen)):
        np.testing.assert_allclose(shown[f"α_{t + 1}(Z{t})"], alphas[t])
        np.testing.assert_allclose(shown[f"β_{t + 1}(Z{t})"], betas[t])
    smoothed = alphas[asked] * betas[asked]
    np.testing.assert_allclose(trace.answer.values, smoothed / smoothed.sum())
