"""Forward (ancestral) sampling: each variable is drawn after its parents."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnviz.inference.factor_graph import FactorGraph
from bnviz.model.evidence import Likelihoods
from bnviz.model.rows import Floats
from bnviz.tasks import tracked

# For each variable, the number of its state in each sample.
Samples = dict[str, NDArray[np.int16]]


def draw_weighted(
    graph: FactorGraph,
    count: int,
    random: np.random.Generator,
    evidence: Likelihoods,
    *,
    evenly: bool = False,
    known: Mapping[str, NDArray[Any]] | None = None,
) -> tuple[Samples, dict[str, Floats]]:
    """Samples that agree with the evidence, and the log-likelihood of each observation in each.

    Only the conditionals are used, and a variable without one is uniform. So the weights are those
    of likelihood weighting only if the graph is directed. With `evenly`, all the states that a row
    allows are equally likely. The variables that are `known` keep the states given there.
    """
    drawn: Samples = {name: states.astype(np.int16) for name, states in (known or {}).items()}
    logs = {}
    for name in tracked(graph.order, "Drawing a sample"):
        if name in drawn or name not in graph.variables:
            continue
        size = len(graph[name].states)
        table = graph.factors[name].table if name in graph.factors else np.full(size, 1 / size)
        rows = np.zeros(count, dtype=np.intp)
        for parent, parent_size in zip(graph.parents[name], table.shape, strict=False):
            rows *= parent_size
            rows += drawn[parent]
        weights = table.reshape(-1, size)
        if name in evidence:
            weights = weights * evidence[name]
            totals = weights.sum(axis=1, keepdims=True)
            with np.errstate(divide="ignore"):
                logs[name] = np.log(totals[rows, 0])
            weights = np.where(totals > 0, weights, evidence[name] if evidence[name].any() else 1)
        drawn[name] = choose(np.sign(weights) if evenly else weights, rows, random)
    return {name: drawn[name] for name in graph.variables}, logs


def choose(
    weights: Floats, rows: NDArray[np.intp], random: np.random.Generator
) -> NDArray[np.int16]:
    """Draw a column from each of these rows, in proportion to its weight. A 0 is never drawn."""
    edges = weights.cumsum(axis=1)
    chance, states = random.random(len(rows)), np.zeros(len(rows), dtype=np.int16)
    for edge in (edges[:, :-1] / edges[:, -1:]).T:
        states += chance >= edge.take(rows)
    return states
