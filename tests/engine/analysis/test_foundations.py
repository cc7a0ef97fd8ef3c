"""The lecture on probability and representation, and the typed joint table."""

from itertools import pairwise, permutations

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnviz
from bnviz.analysis.chain_rule import ChainRule
from bnviz.analysis.dependence import check_independence, joint_of
from bnviz.analysis.storage import free_parameters, joint_parameters
from bnviz.data.joint import read_joint
from bnviz.formats.examples import lessons
from bnviz.graph import dag, independences
from bnviz.graph.trails import active_trail, junctions, shortest_loop, trails
from tests import oracles
from tests.networks import binary, networks

HEART = bnviz.example("heart")
ROWS = {
    "MHHY": 0.050, "MHHN": 0.005, "MHMY": 0.045, "MHMN": 0.008, "FLLN": 0.0127,
    "FLLY": 0.0007, "FLMN": 0.0098, "FLMY": 0.0009, "FLHN": 0.0087, "FLHY": 0.0010,
}  # fmt: skip


def test_the_lectures_joint_table_with_its_marginal_and_conditional():
    network = lessons()["01-joint"].network
    joint = joint_of(network, network.names)
    assert joint.values.sum() == pytest.approx(1)
    assert {case: joint[tuple(case)] for case in ROWS} == pytest.approx(ROWS)
    assert joint.marginal(*network.names[:3])["M", "H", "H"] == pytest.approx(0.055)
    found = dict(zip(network.names, "MHH", strict=False))
    assert round(bnviz.query(network, "HeartDisease", given=found)["Y"], 2) == 0.91


@pytest.mark.parametrize("order", list(permutations(["G", "C", "HD", "CP"])))
def test_every_order_gives_the_same_joint_with_no_fewer_arrows_than_the_causal_one(order):
    rule = ChainRule(joint_of(HEART, order))
    for each in (rule, rule.minimal()):
        assert oracles.joint(each.network()) == pytest.approx(oracles.posterior(HEART, order))
    assert len(rule.arrows) == 6
    assert len(rule.minimal().arrows) >= 3


def test_the_lectures_two_assumptions_leave_its_network_and_a_third_is_false():
    joint = joint_of(HEART, ["G", "C", "HD", "CP"])
    rule = ChainRule(joint, [("G", "C"), ("G", "CP"), ("C", "CP")])
    assert [(drop.check.holds, drop.saved) for drop in rule.drops] == [
        (True, 1),
        (True, 4),
        (True, 2),
    ]
    assert rule.network().parents == {"G": (), "C": (), "HD": ("G", "C"), "CP": ("HD",)}
    high = 0.3 * 0.55 + 0.7 * 0.3
    either = 0.35 * high + 0.65 * (0.3 * 0.25 + 0.7 * 0.08)
    assert rule.assess("C", "HD").check.gap == pytest.approx(high - either)
    assert len(ChainRule(joint_of(HEART, ["CP", "HD", "C", "G"])).minimal().arrows) == 4


def test_the_lectures_relatives_and_storage():
    graph = HEART.parents
    assert set(graph["CP"]) == {"HD", "A"}
    assert set(dag.children(graph)["A"]) == {"CP", "SB"}
    assert dag.descendants(graph, "I") == {"A", "SB", "CP"}
    assert dag.non_descendants(graph, "BP") == {"G", "C", "I", "A", "SB"}
    assert (sum(free_parameters(HEART).values()), joint_parameters(HEART)) == (20, 255)
    assert free_parameters(HEART)["HD"] == 2**3
    assert free_parameters(bnviz.Network([bnviz.Node("V", list("abcd"), table=[0.25] * 4)])) == {
        "V": 3
    }
    names = list("ABCDEFG")
    chain = bnviz.Network(
        [binary("A", 0.5), *(binary(b, [0.2, 0.7], [a]) for a, b in pairwise(names))]
    )
    assert (sum(free_parameters(chain).values()), joint_parameters(chain)) == (2 * 7 - 1, 2**7 - 1)


def as_networkx(network):
    return networkx.DiGraph(dag.children(network.parents))


@given(networks(least=3, most=7), st.randoms(use_true_random=False))
def test_trails_agree_with_networkx_and_separation_shows_in_the_numbers(network, random):
    x, y, *observed = random.sample(network.names, random.randint(2, len(network)))
    graph = as_networkx(network)
    apart = networkx.is_d_separator(graph, x, y, set(observed))
    every = list(trails(network.parents, x, y))
    assert set(every) == set(map(tuple, networkx.all_simple_paths(graph.to_undirected(), x, y)))
    active = [
        t for t in every if not any(j.blocks for j in junctions(network.parents, t, observed))
    ]
    found = active_trail(network.parents, x, y, observed)
    assert apart == bnviz.d_separated(network, x, y, observed) == (not active) == (not found)
    assert apart or (found in active and len(found) == len(active[0]))

    joint = oracles.posterior(network, [*observed, x, y])
    total, by_x, by_y = (joint.sum(axes, keepdims=True) for axes in ((-1, -2), -1, -2))
    factorises = np.allclose(joint * total, by_x * by_y, rtol=1e-9, atol=0)
    assert check_independence(joint_of(network, network.names), x, y, observed).holds == factorises
    assert factorises or not apart


@given(networks(least=2, most=7))
def test_the_listed_independences_hold_and_loops_are_found(network):
    graph = as_networkx(network)
    for x, ys, observed in independences.local(network.parents):
        assert networkx.is_d_separator(graph, x, set(ys), set(observed))
    pairs = list(independences.pairwise(network.parents))
    assert len(pairs) == len(network) * (len(network) - 1) // 2 - graph.number_of_edges()
    assert all(networkx.is_minimal_d_separator(graph, x, y, set(z)) for x, (y,), z in pairs)
    loop = shortest_loop(network.parents)
    assert bool(loop) != networkx.is_forest(graph)
    assert all(graph.to_undirected().has_edge(*step) for step in pairwise(loop))


def test_the_quiz_has_both_answers():
    claims = [independences.quiz(HEART.parents, str(seed)) for seed in range(60)]
    assert 18 < sum(bnviz.d_separated(HEART, *claim) for claim in claims) < 42
    assert len(set(claims)) > 40


CLEAN = "Rain,Wet,P\nyes,yes,0.18\nyes,no,0.02\nno,yes,0.08\nno,no,0.72\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (CLEAN.replace(",", ", "), ""),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n\r\n"), ""),
        (CLEAN.replace(",", ";").replace(".", ","), ""),
        (CLEAN.replace(",", "  "), ""),
        (CLEAN.replace(",P", ",P(Rain, Wet)"), ""),
        ("Rain\\Wet,yes,no\nyes,0.18,0.02\nno,0.08,0.72", ""),
        (
            "|"
            + CLEAN.replace(",", " | ")
            .replace("\n", "|\n|")
            .replace("P|", "P|\n|---|---|--:|")[:-1],
            "",
        ),
        (f"```csv\n{CLEAN}\n```", ""),
        ("My lawn\n\n" + CLEAN, ""),
        ("P,Rain,Wet\n18%,yes,yes\n1/50,yes,no\n8%,no,yes\n.72,no,no", ""),
        (CLEAN.replace("no,no", "No,NO"), "letter case"),
        (CLEAN.replace("0.0", "").replace("0.", ""), "divided by their sum, 100"),
    ],
)
def test_a_joint_table_reads_the_same_however_it_is_typed(text, told):
    joint, notices = read_joint(text)
    assert (joint.variables, joint.states) == (("Rain", "Wet"), (("yes", "no"),) * 2)
    assert joint.values.ravel() == pytest.approx([0.18, 0.02, 0.08, 0.72])
    assert told in " ".join(notices)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("0.72", "0.5"), "sums to 0.78"),
        (CLEAN.replace("0.72", "lots"), "row 5: 'lots' is not a probability"),
        (CLEAN.replace("0.72", "-0.72"), "row 5"),
        (CLEAN.replace("no,no", "no,yes"), "row 5: The outcome no, yes is in row 4"),
        (CLEAN.replace("no,no", "no,"), "Wet has no state"),
        ("Rain,wet,dry\nyes,0.18,0.02\nno,0.08,0.72", "list of outcomes"),
        ("", "Your table"),
    ],
)
def test_a_faulty_joint_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(bnviz.DataError, match=cause):
        read_joint(text)


def test_outcomes_left_out_are_impossible_and_the_user_is_told():
    joint, notices = read_joint("G,H,P\nAA,x,0.5\nAa,x,0.2\naa,y,0.3")
    assert joint.values.tolist() == [[0.5, 0], [0.2, 0], [0, 0.3]]
    assert "leaves out 3 outcomes" in notices[0]
    assert oracles.joint(ChainRule(joint).network()) == pytest.approx(joint.values)
