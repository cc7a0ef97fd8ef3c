"""Tests of conditional independence: G², or Pearson's X² in a sparse table."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from bnviz.learning.structure.scores import entropy_terms
from bnviz.model.rows import Floats

_SPARSE = 5  # cases for each degree of freedom


class Information(NamedTuple):
    """`nats` is the conditional mutual information times the rows: half the statistic G².

    In a sparse table G² is far too large even for independent variables, so there the `statistic`
    of the test is Pearson's X², if that is smaller.
    """

    nats: float
    freedom: int
    statistic: float

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.freedom, self.statistic)) if self.freedom else 1.0


def information(counts: Floats) -> Information:
    """The dependence of the first two axes given the rest. Unseen states add no freedom."""
    joint = counts.reshape(*counts.shape[:2], -1)
    one, other = joint.sum(axis=1), joint.sum(axis=0)
    totals = one.sum(axis=0)
    terms = [entropy_terms(each).sum() for each in (joint, totals, one, other)]
    free = [np.maximum(np.count_nonzero(each, axis=0) - 1, 0) for each in (one, other)]
    nats, freedom = max(terms[0] + terms[1] - terms[2] - terms[3], 0.0), int(free[0] @ free[1])
    if totals.sum() >= _SPARSE * freedom:
        return Information(nats, freedom, 2 * nats)
    ratios = joint**2 / np.maximum(one[:, None] * other, 1e-300)
    pearson = max(ratios.sum(axis=(0, 1)) @ totals - totals.sum(), 0.0)
    return Information(nats, freedom, min(2 * nats, pearson))
