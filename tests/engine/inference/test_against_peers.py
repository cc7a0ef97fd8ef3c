import tracemalloc

import numpy as np
import pytest

import bnviz
from bnviz import limits
from tests import oracles
from tests.shared_files import NETWORKS, benchmark_network


@pytest.mark.slow
@pytest.mark.parametrize("findings", [0, 5])
@pytest.mark.parametrize("name", NETWORKS)
def test_posteriors_match_a_peer_within_the_memory_budget(name, findings):
    network = bnviz.load(benchmark_network(name))
    given = oracles.draw_findings(network, min(findings, len(network) - 2), seed=1)
    tracemalloc.start()
    ours = bnviz.marginals(network, given)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < limits.memory_budget()

    peer = oracles.pgmpy_marginals if name in ("link", "munin1") else oracles.pyagrum_marginals
    theirs = peer(network, given)
    assert len(theirs) >= len(network) - len(given)
    for node, expected in theirs.items():
        np.testing.assert_allclose(ours[node].values, expected, rtol=0, atol=1e-9)
    for node in list(theirs)[:: len(theirs) // 2]:
        single = bnviz.query(network, node, given=given)
        np.testing.assert_allclose(single.values, theirs[node], rtol=0, atol=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["link", "munin1"])
def test_the_densest_networks_take_a_finding_on_every_leaf(name):
    network = bnviz.load(benchmark_network(name))
    inner = {parent for node in network for parent in node.parents}
    case = oracles.draw_case(network, seed=2)
    given = {node: state for node, state in case.items() if node not in inner}
    marginals = bnviz.marginals(network, given)
    assert all(marginals[node][state] > 0 for node, state in case.items())
    root = network.order[0]
    np.testing.assert_allclose(
        marginals[root].values, bnviz.query(network, root, given=given).values, atol=1e-9
    )
