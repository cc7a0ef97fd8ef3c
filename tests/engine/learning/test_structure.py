import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bnviz
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.graph.equivalence import undecided
from bnviz.learning.options import Search
from bnviz.learning.structure import scores
from bnviz.learning.structure.independence import information
from bnviz.learning.structure.search import GraphSearch
from bnviz.screens.learn.graphs import replay
from bnviz.tasks import finish
from tests import oracles
from tests.networks import networks
from tests.shared_files import benchmark_network

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

WEB = bnviz.example("food-web")
METHODS = ["hill-climbing", "pc", "chow-liu", "naive-bayes", "tan"]


def arrows(network):
    return {(parent, node.name) for node in network for parent in node.parents}


def searched(frame, **options):
    search = GraphSearch(Profile(from_frame(frame)), Search(**options), seed=0)
    record = finish(search.run())
    return search, record


@pytest.mark.parametrize("method", METHODS[:2])
@pytest.mark.parametrize("blanks", [0, 0.25])
def test_enough_rows_give_the_food_web_back(method, blanks):
    learned = bnviz.learn_structure(bnviz.sample(WEB, 20_000, 1, blanks=blanks), method=method)
    assert oracles.distance(learned.network.parents, WEB.parents) == 0
    assert {frozenset(arrow) for arrow in learned.undecided} == {
        frozenset(e) for e in ("BC", "AD", "AF")
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", ["alarm", "insurance", "hepar2"])
def test_the_default_search_reaches_the_bic_of_pyagrums_hill_climbing(name):
    frame = bnviz.sample(bnviz.load(benchmark_network(name)), 10_000)
    ours = bnviz.learn_structure(frame).network.parents
    assert oracles.bic(ours, frame) >= oracles.bic(oracles.pyagrum_hill_climbing(frame), frame)


@pytest.mark.slow
@pytest.mark.parametrize("score", ["bic", "bdeu"])
@pytest.mark.parametrize("indicators", [0, 10**7])
def test_the_score_after_every_move_is_that_of_its_graph(score, indicators, monkeypatch):
    from pgmpy.estimators import BDeu

    monkeypatch.setattr(scores, "_INDICATOR_CELLS", indicators)
    frame = bnviz.sample(bnviz.example("sprinkler"), 300)
    search, record = searched(frame, score=score, ess=3.0, restarts=2)
    picture = replay(record, search.rules.names, search.network(record.best), "BIC")["picture"]
    names, peer = search.rules.names, BDeu(frame.astype("category"), equivalent_sample_size=3)
    for time, move in enumerate(record.moves):
        there = [
            e["ends"]
            for e in picture["edges"]
            if e["since"] <= time <= (999 if e["until"] is None else e["until"])
        ]
        parents = {name: [names[a] for a, b in there if names[b] == name] for name in names}
        expected = (
            sum(itertools.starmap(peer.local_score, parents.items()))
            if score == "bdeu"
            else oracles.bic(parents, frame)
        )
        assert move.score == pytest.approx(expected)
    assert record.moves[-1].score == pytest.approx(max(move.score for move in record.moves))
    assert {move.words.split()[0] for move in record.moves} >= {"Add", "Reverse", "Restart"}


def test_the_test_of_independence_is_g_squared():
    counts = np.random.default_rng(0).integers(1, 30, (2, 3, 2)).astype(float)
    tests = [stats.chi2_contingency(counts[..., at], lambda_="log-likelihood") for at in (0, 1)]
    assert information(counts).p_value == pytest.approx(
        stats.chi2(4).sf(sum(t.statistic for t in tests))
    )


@pytest.mark.parametrize("method", ["chow-liu", "tan"])
def test_a_tree_is_the_heaviest_one(method):
    import networkx
    from sklearn.metrics import mutual_info_score

    frame = bnviz.sample(WEB, 2000)
    groups = (
        [frame] if method == "chow-liu" else [g.drop(columns="E") for _, g in frame.groupby("E")]
    )
    graph = networkx.Graph()
    for a, b in itertools.combinations(groups[0].columns, 2):
        graph.add_edge(a, b, weight=sum(len(g) * mutual_info_score(g[a], g[b]) for g in groups))
    expected = set(map(frozenset, networkx.maximum_spanning_tree(graph).edges))
    found = arrows(bnviz.learn_structure(frame, method=method, class_node="E").network)
    if method == "tan":
        naive = arrows(bnviz.learn_structure(frame, method="naive-bayes", class_node="E").network)
        assert naive == {("E", name) for name in "ABCDFGH"} <= found
        found -= naive
    assert set(map(frozenset, found)) == expected


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(METHODS), st.integers(0, 3), st.data())
def test_every_method_keeps_to_the_constraints_or_says_why_it_cannot(method, most, data):
    pairs = st.lists(st.sampled_from(list(itertools.permutations(WEB.names, 2))), max_size=3)
    required, forbidden = data.draw(pairs)[:2], data.draw(pairs)
    names = data.draw(st.permutations(WEB.names))
    tiers = data.draw(st.sampled_from([[], [names[:2], names[2:5]]]))
    options = {"required": required, "forbidden": forbidden, "tiers": tiers, "most_parents": most}
    try:
        learned = bnviz.learn_structure(
            bnviz.sample(WEB, 400), method=method, class_node="E", restarts=3, **options
        )
    except bnviz.InvalidQuery:
        assert required
        return
    found = arrows(learned.network)
    assert set(required) <= found
    assert found.isdisjoint([*forbidden, *itertools.product(*tiers[::-1])])
    assert max(len(node.parents) for node in learned.network) <= most
    assert set(learned.undecided).isdisjoint(required)


@given(networks(least=3, most=5))
def test_an_arrow_is_undecided_just_if_an_equivalent_graph_reverses_it(network):
    own, reversible = sorted(arrows(network)), set()
    for order in itertools.permutations(network.names):
        turned = {(a, b) for a, b in own if order.index(a) > order.index(b)}
        parents = {name: [] for name in order}
        for a, b in own:
            parents[a if (a, b) in turned else b].append(b if (a, b) in turned else a)
        if oracles.colliders(parents) == oracles.colliders(network.parents):
            reversible |= turned
    assert undecided(network.parents) == reversible


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_rows_and_columns_changes_nothing(method):
    frame = bnviz.sample(WEB, 300, blanks=0.1)
    one, other = (
        bnviz.learn_structure(each, method=method, class_node="E", bootstrap=2)
        for each in (frame, frame.sample(frac=1, random_state=0).iloc[:, ::-1])
    )
    assert (arrows(one.network), one.strengths) == (arrows(other.network), other.strengths)
    for node in one.network:
        np.testing.assert_allclose(node.table, other.network[node.name].table)


@pytest.mark.parametrize("blanks", [0, 0.9])
def test_an_unrelated_column_is_a_node_with_no_arrows(blanks):
    random = np.random.default_rng(0)
    noise = pd.Series(random.choice(list("abc"), 3000)).mask(random.random(3000) < blanks)
    network = bnviz.learn_structure(bnviz.sample(WEB, 3000).assign(Z=noise)).network
    assert "Z" in network
    assert not [arrow for arrow in arrows(network) if "Z" in arrow]


def test_the_bootstrap_tells_strong_arrows_from_chance_ones():
    frame = bnviz.sample(WEB, 1000).assign(Z=np.random.default_rng(0).choice(list("ab"), 1000))
    strengths = bnviz.learn_structure(frame, method="chow-liu", bootstrap=20).strengths
    assert [share for arrow, share in strengths.items() if set(arrow) == {"A", "F"}] == [1]
    assert max(share for arrow, share in strengths.items() if "Z" in arrow) < 0.7


@pytest.mark.parametrize("method", METHODS)
def test_one_column_or_one_row_is_enough(method):
    for frame in (pd.DataFrame({"A": list("xyx")}), pd.DataFrame({"A": ["x"], "B": ["y"]})):
        assert bnviz.learn_structure(frame, method=method, class_node="A").network.names == tuple(
            frame
        )
