import copy
import math
import tracemalloc

import numpy as np
import pytest

import bnviz
from bnviz import Network, Node
from bnviz.inference import compile as compiler
from tests.networks import binary, hidden_markov, naive_bayes, square_grid

WAYS = {
    "query": lambda network, name, given: bnviz.query(network, name, given=given),
    "marginals": lambda network, name, given: bnviz.marginals(network, given)[name],
    "elimination": lambda net, name, given: bnviz.trace_elimination(net, name, given=given).answer,
    "tree": lambda net, name, given: bnviz.trace_junction_tree(net, name, given=given).answer,
}


@pytest.fixture(params=WAYS)
def ask(request):
    return WAYS[request.param]


def test_the_sprinkler_has_its_published_values(ask):
    network, wet = bnviz.example("sprinkler"), {"Wet grass": "yes"}
    assert round(ask(network, "Wet grass", {})["yes"], 4) == 0.6471
    assert round(ask(network, "Sprinkler", wet)["yes"], 4) == 0.4298
    assert round(ask(network, "Rain", wet)["yes"], 4) == 0.7079


def test_a_state_is_found_by_its_name_and_never_by_its_place(ask):
    network = Network([Node("A", ["1", "0"], table=[0.3, 0.7]), binary("B", [0.9, 0.2], ["A"])])
    assert ask(network, "B", {"A": "0"})["yes"] == pytest.approx(0.2)
    assert ask(network, "B", {"A": 0})["yes"] == pytest.approx(0.2)
    with pytest.raises(bnviz.UnknownName, match="B has no state 0"):
        ask(network, "A", {"B": 0})


def test_an_observed_node_is_certain(ask):
    assert ask(bnviz.example("sprinkler"), "Rain", {"Rain": "no"}).values.tolist() == [0, 1]


def test_an_empty_network_has_no_marginals_and_certain_evidence():
    assert bnviz.marginals(Network([])) == {}
    assert bnviz.log_probability(Network([])) == 0


def test_a_clash_in_another_part_is_found_and_named(ask):
    network = Network([*bnviz.example("asia"), binary("Far", 0.5)])
    given = {"Smoker": "yes", "Lung cancer": "yes", "X-ray": "normal", "Either": "no"}
    with pytest.raises(bnviz.ImpossibleEvidence) as caught:
        ask(network, "Far", given)
    assert str(caught.value) == (
        "Lung cancer=yes and Either=no cannot both be true in this network. Remove one of them."
    )
    with pytest.raises(bnviz.ImpossibleEvidence):
        bnviz.log_probability(network, given)


@pytest.mark.slow
def test_a_long_hidden_markov_model_matches_forward_backward_in_logs(ask):
    length, at = 2000, 700
    network = hidden_markov(length)
    seen = np.random.default_rng(0).integers(0, 2, length)
    given = {f"X{t}": ["yes", "no"][x] for t, x in enumerate(seen)}
    move, emit = np.log(network["Z1"].table), np.log(network["X0"].table)
    alpha, beta = np.log(network["Z0"].table) + emit[:, seen[0]], np.zeros(2)
    for x in seen[1 : at + 1]:
        alpha = np.logaddexp.reduce(alpha[:, None] + move) + emit[:, x]
    for x in seen[:at:-1]:
        beta = np.logaddexp.reduce(move + emit[:, x] + beta, axis=1)
    total = np.logaddexp.reduce(alpha + beta)
    assert total < -1000
    posterior = ask(network, f"Z{at}", given)
    np.testing.assert_allclose(posterior.values, np.exp(alpha + beta - total), rtol=1e-9)
    assert bnviz.log_probability(network, given) == pytest.approx(total, rel=1e-12)


def test_a_thousand_observed_children(ask):
    network = naive_bayes(1000)
    given = {f"X{i}": "yes" if i <= 500 else "no" for i in range(1000)}
    odds = 0.3 / 0.7 * 9**2
    assert ask(network, "Class", given)["yes"] == pytest.approx(odds / (1 + odds), rel=1e-9)
    expected = 499 * math.log(0.09) + math.log(0.3 * 0.81 + 0.7 * 0.01)
    assert bnviz.log_probability(network, given) == pytest.approx(expected, rel=1e-12)


def test_a_posterior_too_small_for_a_float_is_still_not_zero(ask):
    given = {f"X{i}": "yes" for i in range(1000)}
    assert 0 < ask(naive_bayes(1000), "Class", given)["no"] < 1e-300


@pytest.mark.slow
def test_findings_that_pull_one_way_and_then_the_other_leave_the_prior(ask):
    network = naive_bayes(2001, p=(0.999, 0.001))
    given = {f"X{i}": "yes" if i < 1000 else "no" for i in range(2000)}
    assert ask(network, "Class", given)["yes"] == pytest.approx(0.3, rel=1e-9)
    assert ask(network, "X2000", given)["yes"] == pytest.approx(0.3 * 0.999 + 0.7 * 0.001, rel=1e-9)


def test_a_message_can_span_more_than_a_float(ask):
    """Each side's findings reach the other as one message, with odds of 10 to the 1,500."""
    sides = [binary("Left", 0.3), binary("Right", [1, 0], ["Left"])]
    children = [binary(f"{s.name}{i}", [0.999, 0.001], [s.name]) for s in sides for i in range(500)]
    given = {node.name: "yes" if node.parents == ("Left",) else "no" for node in children}
    assert ask(Network(sides + children), "Right", given)["yes"] == pytest.approx(0.3, rel=1e-9)


@pytest.mark.parametrize("size", [1e-300, 1e300])
def test_only_the_ratios_of_a_likelihood_matter(ask, size):
    network = naive_bayes(3)
    given = {f"X{i}": {"yes": 3 * size, "no": size} for i in range(3)}
    odds = 0.3 / 0.7 * (2.8 / 1.2) ** 3
    assert ask(network, "Class", given)["yes"] == pytest.approx(odds / (1 + odds))


def test_marginals_survive_a_belief_whose_sum_is_past_the_largest_float():
    sources = [binary(name, 0.3) for name in "AB"]
    for size in np.geomspace(1e153, 1e155, 40):
        given = {name: {"yes": size, "no": size} for name in "AB"}
        posterior = bnviz.JunctionTree(Network(sources)).posterior(given)
        assert posterior.marginals["A"]["yes"] == pytest.approx(0.3)
        assert posterior.log_probability == pytest.approx(0)


@pytest.mark.slow
def test_a_large_grid_is_refused_with_its_size_before_any_table_is_built(ask):
    network = square_grid(30)
    tracemalloc.start()
    with pytest.raises(bnviz.TooLarge, match=r"at least [\d,]+ MB.*limit is 2,048 MB"):
        ask(network, "0,0", {"29,29": "yes"})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6


def test_a_query_prunes_what_it_does_not_need():
    network = square_grid(30)
    assert bnviz.query(network, "0,0").values == pytest.approx(network["0,0"].table)


def test_a_joint_too_large_to_hold_is_refused():
    network = naive_bayes(40)
    with pytest.raises(bnviz.TooLarge, match="MB"):
        bnviz.query(network, *network.names)


@pytest.mark.slow
def test_the_memory_budget_is_a_setting_that_is_kept_to(monkeypatch):
    network, given = square_grid(14), {"13,13": "yes"}
    monkeypatch.setenv("BNVIZ_MEMORY_MB", "1")
    with pytest.raises(bnviz.TooLarge, match="limit is 1 MB"):
        bnviz.marginals(network, given)
    peaks = []
    for megabytes in ("2000", "70"):
        monkeypatch.setenv("BNVIZ_MEMORY_MB", megabytes)
        tracemalloc.start()
        bnviz.marginals(network, given)
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    assert peaks[1] < 70 < peaks[0]
    monkeypatch.setenv("BNVIZ_MEMORY_MB", "lots")
    with pytest.raises(bnviz.BnvizError, match="BNVIZ_MEMORY_MB is 'lots'"):
        bnviz.marginals(network)


def test_a_click_reuses_the_messages_that_it_does_not_touch():
    tree = bnviz.JunctionTree(hidden_markov(20))
    given = {f"X{t}": "yes" for t in range(20)}
    assert tree.posterior(given).reused == 0
    everything = tree.posterior(given).reused
    assert 0 < tree.posterior(given | {"X10": "no"}).reused < everything


def test_changing_an_answer_does_not_change_the_next_one():
    tree = bnviz.JunctionTree(bnviz.example("sprinkler"))
    tree.marginals()["Rain"].values[:] = 0
    assert tree.marginals()["Rain"]["yes"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: bnviz.query(net), "at least one node"),
        (lambda net: bnviz.query(net, "Rain", "Rain"), "twice"),
        (lambda net: bnviz.query(net, "Rain", {"Cloudy": "yes"}), "given="),
        (lambda net: bnviz.query(net, "Rain", given=["Cloudy"]), "node: state"),
        (lambda net: bnviz.marginals(net, {"Clouds": "yes"}), "Did you mean 'Cloudy'"),
        (lambda net: bnviz.marginals(net, {"Cloudy": "Yes"}), "Did you mean 'yes'"),
        (lambda net: bnviz.marginals(net, {"Cloudy": {"yes": -1}}), "0 or more"),
        (lambda net: bnviz.marginals(net, {"Cloudy": {"yes": math.nan}}), "0 or more"),
        (lambda net: bnviz.marginals(net, {"Cloudy": set()}), "cannot be true"),
        (lambda net: bnviz.trace_elimination(net, "Rain", order=["Rain"]), "is a query variable"),
        (lambda net: bnviz.trace_elimination(net, "Rain", order=["Cloudy"] * 2), "twice"),
        (lambda net: bnviz.trace_elimination(net, "Rain", order="minfill"), "mean 'min-fill'"),
    ],
)
def test_a_wrong_question_is_refused_with_the_cause(call, message):
    with pytest.raises(bnviz.BnvizError, match=message):
        call(bnviz.example("sprinkler"))


def test_a_query_survives_likelihoods_whose_sum_is_past_the_largest_float():
    lawn, huge = (
        bnviz.example("sprinkler"),
        {"Cloudy": {"yes": 1e308, "no": 1e308}, "Rain": {"yes": 2, "no": 2}},
    )
    assert bnviz.query(lawn, "Rain", given=huge)["yes"] == pytest.approx(0.5)
    with pytest.warns(bnviz.BnvizWarning, match="were divided"):
        assert bnviz.log_probability(lawn, huge) == pytest.approx(0)


def test_a_kept_tree_notices_another_state_of_the_same_node():
    tree = bnviz.JunctionTree(Network([binary("A", 0.5), binary("B", [0.9, 0.2], ["A"])]))
    beliefs = [tree.marginals({"A": state})["B"]["yes"] for state in ("yes", "no", "yes")]
    assert beliefs == pytest.approx([0.9, 0.2, 0.9])


def test_a_trace_reuses_no_message_of_a_network_with_other_numbers():
    before, after = (Network([binary("A", p), binary("B", [1, 0], ["A"])]) for p in (0.3, 0.8))
    first = bnviz.trace_junction_tree(before, "B")
    assert bnviz.trace_junction_tree(after, "B", after=first).answer["yes"] == pytest.approx(0.8)


def test_a_query_compiles_only_the_factors_that_it_needs(monkeypatch):
    made, make = [], compiler.GraphFactor
    monkeypatch.setattr(compiler, "GraphFactor", lambda *a: made.append(a[0]) or make(*a))
    links = [Node(b, ["y", "n"], [a], [[0.9, 0.1], [0.2, 0.8]]) for a, b in ("AB", "BC", "CD")]
    network = Network([Node("A", ["y", "n"], table=[0.5, 0.5]), *links])
    for _ in range(2):
        assert bnviz.query(network, "B")["y"] == pytest.approx(0.55)
    assert made == ["A", "B"]
    assert bnviz.query(copy.deepcopy(network), "C")["y"] == pytest.approx(0.585)
