"""Each task, done with pgmpy."""

import logging

import numpy as np
from pgmpy.causal_discovery import HillClimbSearch
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.parameter_estimator import DiscreteBayesianEstimator
from pgmpy.readwrite import BIFReader
from pgmpy.sampling import BayesianModelSampling

import bnviz
from benchmarks.peers.inputs import Given, Job, read_csv
from benchmarks.peers.turns import Turn, Turns, frequencies, timed

logging.getLogger("pgmpy").setLevel(logging.ERROR)


def click(job: Job) -> Turns:
    engine = VariableElimination(bnviz.to_pgmpy(job.network))
    for given in job.turns:
        yield timed(_marginals, job.network, engine, given)


def first_marginals(job: Job) -> Turns:
    peer = bnviz.to_pgmpy(job.network)
    for given in job.turns:
        yield timed(lambda g: _marginals(job.network, VariableElimination(peer), g), given)


def explanation(job: Job) -> Turns:
    peer = bnviz.to_pgmpy(job.network)

    def work(given: Given) -> Given:
        hidden = [name for name in job.network.names if name not in given]
        return VariableElimination(peer).map_query(hidden, given, show_progress=False) | given

    for given in job.turns:
        yield timed(work, given)


def load(job: Job) -> Turns:
    for file in job.turns:
        seconds, peer = timed(lambda path: BIFReader(path).get_model(), file)
        yield Turn(seconds, _tables(job.network, peer))


def sample(job: Job) -> Turns:
    sampler = BayesianModelSampling(bnviz.to_pgmpy(job.network))
    for rows in job.turns:
        seconds, frame = timed(sampler.forward_sample, rows, show_progress=False)
        yield Turn(seconds, frequencies(job.network, frame))


def tables(job: Job) -> Turns:
    estimator = DiscreteBayesianEstimator(_states(job.network), equivalent_sample_size=1)
    for data in job.turns:
        yield _fitted(job.network, data, estimator)


def em_iteration(job: Job) -> Turns:
    """Its EM drops every row with a blank, so it would be timed on almost no rows."""
    return iter(())


def graph(job: Job) -> Turns:
    search = HillClimbSearch("bic-d", return_type="dag", show_progress=False)
    for file in job.turns:
        seconds, found = timed(lambda path: search.fit(read_csv(path)).causal_graph_, file)
        yield Turn(seconds, {name: found.get_parents(name) for name in found})


def _marginals(network: bnviz.Network, engine: VariableElimination, given: Given) -> dict:
    """One elimination for each node, which is quicker than pgmpy's junction tree."""
    hidden = (name for name in network.names if name not in given)
    return {name: engine.query([name], given, show_progress=False).values for name in hidden}


def _fitted(network: bnviz.Network, data: object, estimator: object) -> Turn:
    peer = DiscreteBayesianNetwork([(p, node.name) for node in network for p in node.parents])
    peer.add_nodes_from(network.names)
    seconds, _ = timed(
        lambda: peer.fit(read_csv(data) if isinstance(data, str) else data, estimator)
    )
    return Turn(seconds, _tables(network, peer))


def _states(network: bnviz.Network) -> dict[str, list[str]]:
    return {node.name: list(node.states) for node in network}


def _tables(network: bnviz.Network, peer: DiscreteBayesianNetwork) -> dict[str, np.ndarray]:
    pairs = ((node, peer.get_cpds(node.name)) for node in network)
    return {n.name: t.values.transpose([*map(t.variables.index, n.family)]) for n, t in pairs}
