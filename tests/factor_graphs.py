"""Factor graphs whose factors need not sum to 1, and their weights by enumeration."""

import itertools
import math

import numpy as np
from hypothesis import strategies as st

from bnviz import Node
from bnviz.inference.factor_graph import FactorGraph, GraphFactor
from tests.oracles import weight


class Example:
    """A graph, and the variables and factors that it was made from. It iterates over variables."""

    def __init__(self, sizes, factors):
        self.names, self.factors = list(sizes), factors
        self.variables = {
            name: Node(name, [f"s{i}" for i in range(size)], table=np.full(size, 1 / size))
            for name, size in sizes.items()
        }
        self.graph = FactorGraph.of(self.variables.values(), factors)

    def __iter__(self):
        return iter(self.variables.values())

    def __repr__(self):
        return f"Example({self.names}, {self.factors})"

    def weights(self, given=None, over=None):
        """The product of the factors and the evidence, cell by cell, summed down to `over`."""
        table = np.zeros([len(variable.states) for variable in self])
        for index in itertools.product(*map(range, table.shape)):
            at = dict(zip(self.names, index, strict=True))
            table[index] = math.prod(
                factor.table[tuple(at[name] for name in factor.variables)]
                for factor in self.factors
            ) * math.prod(
                weight(finding, self.variables[name].states[at[name]])
                for name, finding in (given or {}).items()
            )
        axes = range(len(self.names))
        return table if over is None else np.einsum(table, axes, list(map(self.names.index, over)))

    def posterior(self, targets, given):
        table = self.weights(given, over=targets)
        return table / table.sum()


@st.composite
def factor_graphs(draw, most=6, zeros=True, tree=False):
    """Lone variables, single states, repeated scopes, and conditionals among the other factors."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, conditional = draw(st.integers(2, most)), draw(st.sampled_from([0, 0.4, 0.8]))
    sizes = {f"V{i}": int(random.choice([1, 2, 2, 2, 3, 3])) for i in range(count)}
    names, factors = list(sizes), []

    def table(scope):
        values = random.uniform(0.2, 1, [sizes[name] for name in scope]) * random.uniform(1, 30)
        if zeros:
            values *= (random.random(values.shape) > 0.2) | (values == values.max())
        return values

    def some(pool, least, most):
        return tuple(
            pool[i] for i in random.permutation(len(pool))[: random.integers(least, most + 1)]
        )

    for at, name in enumerate(names):
        values = table(scope := (*some(names[:at], 0, 1 if tree else 2), name))
        if random.random() < conditional:
            values += ~values.any(-1, keepdims=True)
            factors.append(GraphFactor(name, scope, values / values.sum(-1, keepdims=True), name))
        elif random.random() < 0.8:
            factors.append(GraphFactor(f"f{at}", scope, values))
    for number in range(random.integers(1, 4)):
        scope = some(names, 1, 1 if tree else 3)
        factors.append(GraphFactor(f"g{number}", scope, table(scope)))
    return Example({name: sizes[name] for name in draw(st.permutations(names))}, factors)


def misconception(unit=1.0):
    """Koller and Friedman, Probabilistic Graphical Models, section 4.1."""
    tables = {
        "AB": [[30, 5], [1, 10]],
        "BC": [[100, 1], [1, 100]],
        "CD": [[1, 100], [100, 1]],
        "DA": [[100, 1], [1, 100]],
    }
    factors = [GraphFactor(name, tuple(name), unit * np.array(t)) for name, t in tables.items()]
    return Example(dict.fromkeys("ABCD", 2), factors)
