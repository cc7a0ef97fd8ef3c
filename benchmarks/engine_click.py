"""A click in the engine, bnviz against pyAgrum: `python -m benchmarks.engine_click [NETWORK...]`.

A click changes one of five findings and asks for every marginal. The two take turns on the same
clicks, and their answers are compared each time.
"""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from statistics import median

import numpy as np
import pyagrum

import bnviz
from tests.oracles import draw_findings, to_pyagrum
from tests.shared_files import benchmark_network

NETWORKS = ["alarm", "hepar2", "andes", "pigs"]
CLICKS = 60


def clicks(network: bnviz.Network, given: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Changes to one finding at a time that keep the evidence possible."""
    random = np.random.default_rng(0)
    while True:
        name = list(given)[random.integers(len(given))]
        others = {node: state for node, state in given.items() if node != name}
        belief = bnviz.query(network, name, given=others)
        if states := [s for s in network[name].states if belief[s] > 0 and s != given[name]]:
            given = others | {name: states[random.integers(len(states))]}
            yield name, given[name]


def measure(network: bnviz.Network) -> tuple[float, float]:
    """The median seconds of bnviz and of pyAgrum."""
    given = draw_findings(network, 5, seed=0)
    changes = list(islice(clicks(network, dict(given)), CLICKS))
    tree, peer = bnviz.JunctionTree(network), pyagrum.LazyPropagation(to_pyagrum(network))
    tree.marginals(given)
    peer.setEvidence({name: network[name].index(state) for name, state in given.items()})
    peer.makeInference()
    ours, theirs = [], []
    for name, state in changes:
        given[name] = state
        start = time.perf_counter()
        marginals = tree.marginals(given)
        middle = time.perf_counter()
        peer.chgEvidence(name, network[name].index(state))
        peer.makeInference()
        posteriors = {node: peer.posterior(node) for node in marginals}
        theirs.append(time.perf_counter() - middle)
        ours.append(middle - start)
        for node, posterior in posteriors.items():
            np.testing.assert_allclose(marginals[node].values, posterior.toarray(), atol=1e-9)
    return median(ours), median(theirs)


def main() -> int:
    print(f"{'network':12}{'bnviz ms':>10}{'pyAgrum ms':>12}{'ratio':>8}")
    ratios = []
    for name in sys.argv[1:] or NETWORKS:
        ours, theirs = measure(bnviz.load(benchmark_network(name)))
        ratios.append(theirs / ours)
        print(f"{name:12}{1000 * ours:10.2f}{1000 * theirs:12.2f}{ratios[-1]:7.1f}×")
    return int(min(ratios) < 1)


if __name__ == "__main__":
    sys.exit(main())
