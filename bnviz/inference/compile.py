"""From a model to its factor graph. Only here does inference learn which factors sum to 1."""

from typing import assert_never

from bnviz.errors import InvalidQuery
from bnviz.inference.factor_graph import FactorGraph, GraphFactor
from bnviz.model.definitions import FullTable
from bnviz.model.gates import NoisyMax
from bnviz.model.logic import LogicRule
from bnviz.model.network import Network

Model = Network | FactorGraph


def compile_model(model: Model) -> FactorGraph:
    """The model's factor graph. A model never changes, so it keeps the graph for the next query."""
    if isinstance(model, FactorGraph):
        return model
    graph: FactorGraph | None = model.__dict__.get("_factor_graph")
    if graph is None:
        graph = model.__dict__["_factor_graph"] = _compile_network(model)
    return graph


def _compile_network(network: Network) -> FactorGraph:
    variables, factors, parents = {}, {}, {}
    for node in network:
        name = node.name
        variables[name], parents[name] = node, node.parents
        match node.definition:
            case FullTable() | NoisyMax() | LogicRule():
                factors[name] = GraphFactor(name, (*node.parents, name), node.table, name)
            case unknown:
                assert_never(unknown)
    return FactorGraph(variables, factors, parents, network.order, readings=network.readings)


def needs_arrows(feature: str) -> InvalidQuery:
    """The error for a feature that works only on a Bayesian network."""
    return InvalidQuery(f"{feature} needs a Bayesian network, and this model is not directed.")
