"""From a model to its factor graph. Only here does inference learn which factors sum to 1."""

from typing import assert_never

from bnviz.errors import InvalidQuery
from bnviz.inference.factor_graph import FactorGraph, GraphFactor
from bnviz.model.definitions import FullTable
from bnviz.model.gates import NoisyMax
from bnviz.model.logic import LogicRule
from bnviz.model.network import Network
from bnviz.model.node import Node

Model = Network | FactorGraph


def compile_model(model: Model) -> FactorGraph:
    """The model's factor graph. A model never changes, so it keeps the graph for the next query."""
    if isinstance(model, FactorGraph):
        return model
    graph: FactorGraph | None = model.__dict__.get("_factor_graph")
    if graph is None:
        graph = model.__dict__["_factor_graph"] = FactorGraph(
            {node.name: node for node in model},
            {node.name: _factor(node) for node in model},
            dict(model.parents),
            model.order,
            readings=model.readings,
        )
    return graph


def _factor(node: Node) -> GraphFactor:
    match node.definition:
        case FullTable() | NoisyMax() | LogicRule():
            return GraphFactor(node.name, node.family, node.table, node.name)
        case unknown:
            assert_never(unknown)


def needs_arrows(feature: str) -> InvalidQuery:
    """The error for a feature that works only on a Bayesian network."""
    return InvalidQuery(f"{feature} needs a Bayesian network, and this model is not directed.")
