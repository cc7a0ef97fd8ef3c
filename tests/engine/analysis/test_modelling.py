"""Explanations, interventions, sensitivity and the rest, against the enumerated joint."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bnviz
from bnviz import Document, Network, Node, NoisyMax
from bnviz.analysis.impact import CONFLICT, impacts
from bnviz.analysis.sensitivity import Tuning
from bnviz.document.beliefs import BeliefTracker
from bnviz.document.checking import health, influences, verdict
from bnviz.document.checks import Check
from bnviz.formats.examples import lessons
from bnviz.inference.trace import trace_most_probable
from bnviz.model.evidence import Do
from bnviz.tasks import finish
from tests import oracles
from tests.networks import (
    binary,
    findings,
    hidden_markov,
    naive_bayes,
    networks,
    some_names,
    square_grid,
)

ASIA = bnviz.example("asia")


@st.composite
def questions(draw, **options):
    network = draw(networks(**options))
    found = draw(findings(network))
    assume(oracles.joint(network, found).any())
    return network, found, draw(some_names(network))


@given(questions(), st.booleans())
def test_explanations_and_their_runners_up_are_the_greatest_cells(question, everything):
    network, found, targets = question
    targets = [] if everything else targets
    names = targets or network.names
    table = oracles.posterior(network, names, found)
    best = bnviz.most_probable(network, *targets, given=found, runners_up=6)
    ranked = [best, *best.runners_up]
    assert [each.probability for each in ranked] == pytest.approx(
        np.sort(table[table > 0])[::-1][:7]
    )
    cells = [tuple(network[name].index(each.states[name]) for name in names) for each in ranked]
    assert len(set(cells)) == len(cells)
    assert [table[cell] for cell in cells] == pytest.approx([each.probability for each in ranked])

    trace = trace_most_probable(network, *targets, given=found)
    chosen = {choice.step.eliminated[0]: choice.state for choice in trace.choices}
    table = oracles.posterior(network, trace.targets, found)
    assert table[tuple(map(chosen.get, trace.targets))] == pytest.approx(table.max())


def test_the_best_pair_is_not_made_of_the_best_halves():
    pair = lessons()["09-most-probable"].network
    assert oracles.joint(pair).ravel() == pytest.approx([0.35, 0.05, 0.3, 0.3])
    assert bnviz.most_probable(pair).states == {"X": "0", "Y": "0"}
    assert bnviz.most_probable(pair, "X").states == {"X": "1"}


def test_on_a_long_hmm_the_explanation_is_viterbis():
    seen = np.random.default_rng(0).integers(0, 2, 2000)
    chain, found = hidden_markov(2000), {f"X{t}": ["yes", "no"][x] for t, x in enumerate(seen)}
    move, show = np.log(chain["Z1"].table), np.log(chain["X1"].table)
    best = np.log(chain["Z0"].table) + show[:, seen[0]]
    for x in seen[1:]:
        best = (best[:, None] + move).max(axis=0) + show[:, x]
    explanation = bnviz.most_probable(chain, given=found)
    assert explanation.log_joint == pytest.approx(best.max())
    assert bnviz.log_probability(chain, explanation.states) == pytest.approx(best.max())


def test_a_question_past_the_budget_is_refused_with_its_size(monkeypatch):
    monkeypatch.setenv("BNVIZ_MEMORY_MB", "1")
    wide, grid = naive_bayes(40), square_grid(16)
    for ask in (
        lambda: bnviz.most_probable(wide, *wide.names[1:]),
        lambda: bnviz.sensitivity(grid, "15,15", "yes"),
        lambda: bnviz.value_of_information(grid, "0,0"),
    ):
        with pytest.raises(bnviz.TooLarge, match=r"needs at least [\d,]+ MB"):
            ask()


@given(questions())
def test_doing_is_the_product_without_the_table_and_conditionals_sum_to_one(question):
    network, found, [name, *rest] = question
    node = network[name]
    flat = Network(
        replace(n, table=np.full_like(n.table, 1 / len(n.states))) if n is node else n
        for n in network
    )
    truncated = oracles.posterior(flat, network.names, {name: node.states[-1]})
    assert oracles.joint(bnviz.do(network, {name: node.states[-1]})) == pytest.approx(truncated)

    joint = oracles.posterior(network, [*rest, name], found)
    table = bnviz.query(network, *rest, name, given=found).given(*rest).values
    assert table * joint.sum(-1, keepdims=True) == pytest.approx(joint)


def with_cell(network, name, cell, value):
    table, (*row, at) = network[name].table.copy(), cell
    rest = np.delete(table[tuple(row)], at)
    shares = rest / rest.sum() if rest.any() else np.full(len(rest), 1 / len(rest))
    table[tuple(row)] = np.insert((1 - value) * shares, at, value)
    return Network(replace(node, table=table) if node.name == name else node for node in network)


@given(questions(most=4))
def test_derivatives_match_finite_differences_zeros_included(question):
    network, found, [target, *_] = question
    every = bnviz.sensitivity(network, target, network[target].states[0], found)
    assert len(every) == sum(node.table.size for node in network)
    assert [abs(each.derivative) for each in every] == sorted(
        (abs(each.derivative) for each in every), reverse=True
    )
    now = oracles.posterior(network, [target], found)[0]
    for each in (each for each in every[:12] + every[-4:] if len(network[each.node].states) > 1):
        step = 1e-8 if each.value < 0.5 else -1e-8
        moved = oracles.posterior(
            with_cell(network, each.node, each.cell, each.value + step), [target], found
        )[0]
        assert each.derivative == pytest.approx((moved - now) / step, rel=1e-3, abs=1e-6)


GATED = Network(
    [
        Node("A", list("abc"), table=[0.2, 0.3, 0.5]),
        binary("B", [0.9, 0.4, 0.1], ["A"]),
        Node(
            "C",
            list("xyz"),
            ["A", "B"],
            gate=NoisyMax.of(
                [[[0.5, 0.3, 0.2], [0.1, 0.4, 0.5], [0, 0, 1]], [[0.2, 0.2, 0.6], [0, 0, 1]]],
                [0.01, 0.09, 0.9],
            ),
        ),
    ]
)


@pytest.mark.parametrize(
    ("network", "target", "found"),
    [
        (ASIA, "Lung cancer", {"X-ray": "abnormal"}),
        (GATED, "B", {"C": "y"}),
        (
            bnviz.example("hmm"),
            "Rain 2",
            {"Umbrella 1": "yes", "Umbrella 2": "no", "Umbrella 4": "yes"},
        ),
    ],
)
def test_each_swing_and_each_change_gives_the_belief_that_it_promises(network, target, found):
    def belief(parameter, value):
        tied = next((each for each in network.ties if parameter.node in each), [parameter.node])
        nodes = [parameter.set(node, value) if node.name in tied else node for node in network]
        return oracles.posterior(Network(nodes), [target], found)[0]

    tuning = Tuning(network, target, "yes", found)
    swings = tuning.tornado(lambda values: (0.5 * values, 0.5 + 0.5 * values), 10)
    changes = tuning.changes(0.3, 10)
    assert swings
    assert changes
    assert any(each.parameter.in_gate for each in swings) == (network is GATED)
    for parameter, values, beliefs in swings:
        assert [belief(parameter, value) for value in values] == pytest.approx(beliefs)
    assert [belief(*each) for each in changes] == pytest.approx([0.3] * len(changes))
    steps = [abs(value - p.row(network[p.node])[p.cell[-1]]) for p, value in changes]
    assert steps == sorted(steps)


@given(questions())
def test_information_is_that_of_the_enumerated_joint(question):
    network, found, [target, *_] = question
    bits = bnviz.value_of_information(network, target, found)
    assert set(bits) == {
        n for n in network.names if n != target and not isinstance(found.get(n), str)
    }
    assert list(bits.values()) == sorted(bits.values(), reverse=True)
    for name, value in bits.items():
        joint = oracles.posterior(network, [target, name], found)
        apart = np.outer(joint.sum(1), joint.sum(0))
        assert value == pytest.approx(
            (joint[joint > 0] * np.log2(joint[joint > 0] / apart[joint > 0])).sum(), abs=1e-10
        )


@given(questions())
def test_a_finding_moves_a_belief_only_along_an_active_trail(question):
    network, found, [target, *_] = question
    every = finish(impacts(network, target, network[target].states[0], found))
    now = oracles.posterior(network, [target], found)[0]
    for each in every:
        rest = {name: finding for name, finding in found.items() if name != each.node}
        assert each.without == pytest.approx(oracles.posterior(network, [target], rest)[0])
        assert each.alone == pytest.approx(
            oracles.posterior(network, [target], {each.node: found[each.node]})[0]
        )
        assert each.trails or each.node == target or each.without == pytest.approx(now)


def test_findings_that_are_rarer_together_than_apart_conflict():
    def measure(found):
        chances = [
            oracles.joint(ASIA, each).sum() for each in (found, *({n: s} for n, s in found.items()))
        ]
        conflict = BeliefTracker().beliefs(Document(ASIA, found)).conflict
        assert conflict == pytest.approx(math.log(math.prod(chances[1:]) / chances[0]))
        return conflict

    assert measure({"Lung cancer": "yes", "X-ray": "normal"}) > CONFLICT
    assert measure({"Smoker": "yes", "Dyspnoea": "yes"}) < 0


@pytest.mark.parametrize(
    ("expectation", "holds"),
    [
        (Check("Lung cancer", "yes", "above", 0.09, {"Smoker": "yes"}), True),
        (Check("Lung cancer", "yes", "above", 0.1, {"Smoker": "yes"}), False),
        (Check("Smoker", "yes", "below", 0.51, {"Lung cancer": Do("yes")}), True),
        (Check("Dyspnoea", "yes", "never-falls", cause="Smoker", steps=("no", "yes")), True),
        (Check("Dyspnoea", "yes", "never-rises", cause="Smoker", steps=("no", "yes")), False),
        (
            Check("Visit to Asia", "yes", "never-rises", cause="Smoker", steps=("no", "yes")),
            True,
        ),
        (Check("Smoker", "yes", "above", 0, {"Lung cancer": "yes", "Either": "no"}), False),
    ],
    ids=str,
)
def test_an_expectation_gets_its_verdict(expectation, holds):
    assert verdict(ASIA, expectation).holds == holds


def test_the_health_list_names_each_kind_of_ailment():
    nodes = [
        binary("A", 1),
        replace(binary("B", [0.5, 0.5], ["A"]), unfilled=True),
        binary("C", [[0.2, 0.2], [0.7, 0.7]], ["A", "B"]),
        binary("D", [0, 0.3], ["A"]),
    ]
    document = Document(Network(nodes), drafts={"C": {0: ("0.9", None)}})
    assert [(each.kind, each.node) for each in health(document)] == [
        ("never", "A"), ("unfilled", "B"), ("drafts", "C"), ("idle", "C"), ("never", "D"),
    ]  # fmt: skip
    assert influences(nodes[2]) == pytest.approx([0.5, 0])
    assert not list(health(Document(ASIA)))


def test_a_noisy_max_is_the_worst_of_independent_causes():
    gate = GATED["C"].gate
    for a, b in product(range(3), range(2)):
        expected = np.zeros(3)
        for each in product(range(3), repeat=3):
            expected[min(each)] += (
                gate.causes[0][a][each[0]] * gate.causes[1][b][each[1]] * gate.leak[each[2]]
            )
        assert GATED["C"].table[a, b] == pytest.approx(expected)
    assert NoisyMax.of([[[1e-20, 1], [0, 1]]], [1e-30, 1]).table()[:, 0] == pytest.approx(
        [1e-20, 1e-30], rel=1e-9, abs=0
    )
