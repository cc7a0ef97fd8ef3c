"""Interval arithmetic on factors, since a student's rounded numbers give only bounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bnviz import limits
from bnviz.inference.planning.plan import Plan, Scope
from bnviz.inference.runner import Runner
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential


@dataclass(frozen=True)
class BoundedFactor:
    """A factor as an interval: `bounds` stacks its lower and its upper table.

    They are None where the factor is too large to check.
    """

    name: str
    variables: Scope
    bounds: Floats | None

    @property
    def is_ones(self) -> bool:
        return self.bounds is not None and bool(np.allclose(self.bounds, 1, rtol=0, atol=1e-9))


def summands(
    network: Network, factors: Sequence[BoundedFactor], keep: Scope, fixed: Mapping[str, str]
) -> Floats | None:
    """Bounds on the product, with a row for each assignment of `keep` and a column for each term.

    Terms that disagree with `fixed` are 0.
    """
    scope = dict.fromkeys([*keep, *(v for factor in factors for v in factor.variables)])
    plan = Plan({name: len(network[name].states) for name in scope}, at_any_cost=True)
    if plan.cells(scope) > limits.HOMEWORK_CELLS:
        return None
    inputs = {}
    for factor in factors:
        if factor.bounds is None:
            return None
        source = plan.source(factor.name, factor.variables)
        axes = [1 + factor.variables.index(variable) for variable in source.variables]
        inputs[source] = factor.bounds.transpose(0, *axes)
    for name in fixed.keys() & scope:
        indicator = np.eye(plan.sizes[name])[network[name].index(fixed[name])]
        inputs[plan.source(name, [name], is_evidence=True)] = np.stack([indicator] * 2)
    step, runner = plan.step(list(inputs), over=scope), Runner(plan, TABLES)
    products = [
        runner.start({s: Potential(bounds[end].copy()) for s, bounds in inputs.items()})[step]
        for end in (0, 1)
    ]
    return np.stack([table.unscaled().reshape(plan.cells(keep), -1) for table in products])


def normalised(bounds: Floats) -> Floats:
    """Bounds on each number divided by the total."""
    others = bounds.sum(axis=1, keepdims=True) - bounds
    totals = bounds + others[::-1]
    # If the total can be 0, the quotient can be anything from 0 to 1.
    anything = np.array([[0.0], [1.0]]) * (bounds[1] > 0)
    quotients: Floats = np.where(totals > 0, bounds / np.where(totals > 0, totals, 1), anything)
    return np.where(others[1] > 0, quotients, bounds[1] > 0)
