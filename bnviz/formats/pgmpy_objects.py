"""To and from pgmpy's objects, for those who have it installed."""

from typing import Any

import numpy as np

from bnviz.errors import BnvizError, InvalidNetwork, warn
from bnviz.model.discrete import discrete
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.wording import in_words


def to_pgmpy(network: Network) -> Any:
    """A `DiscreteBayesianNetwork` with the same names, states and tables."""
    network = discrete(network, "pgmpy")
    try:
        from pgmpy.factors.discrete import TabularCPD
        from pgmpy.models import DiscreteBayesianNetwork
    except ImportError:
        raise BnvizError("This needs pgmpy 1.0 or newer: pip install pgmpy") from None
    if unfinished := [node.name for node in network.unfinished]:
        warn([f"Some rows of {in_words(unfinished)} are not filled in. pgmpy will not know that."])
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(network.names)
    model.add_edges_from([(parent, node.name) for node in network for parent in node.parents])
    for node in network:
        columns, sizes = node.table.reshape(-1, len(node.states)).T, list(node.table.shape[:-1])
        states = {name: list(network[name].states) for name in node.family}
        model.add_cpds(
            TabularCPD(node.name, len(node.states), columns, list(node.parents), sizes, states)
        )
    return model


def from_pgmpy(model: Any) -> Network:
    """Names and states become strings. A table's rows are matched with the states by name."""
    kinds = {kind.__name__ for kind in type(model).__mro__}
    if (
        not kinds & {"DiscreteBayesianNetwork", "BayesianNetwork"}
        or "FunctionalBayesianNetwork" in kinds
    ):
        raise InvalidNetwork(f"This needs a DiscreteBayesianNetwork, not a {type(model).__name__}.")
    tables = {table.variable: table for table in model.get_cpds()}
    nodes = []
    for name in model.nodes:
        if name not in tables or set(tables[name].variables[1:]) != set(model.predecessors(name)):
            raise InvalidNetwork(f"{name} has no table over itself and its parents.")
        table, parents = tables[name], tables[name].variables[1:]
        values = np.moveaxis(np.asarray(table.values, dtype=np.float64), 0, -1)
        for axis, parent in enumerate(parents):
            here, own = table.state_names[parent], tables.get(parent, table).state_names[parent]
            if set(here) != set(own):
                raise InvalidNetwork(
                    f"The table of {name} has other states for {parent} than {parent} has."
                )
            values = values.take([here.index(state) for state in own], axis)
        nodes.append(Node(str(name), map(str, table.state_names[name]), map(str, parents), values))
    return Network(nodes)
