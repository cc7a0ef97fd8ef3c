"""How far two variables are from independent, given some others."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from bnviz.learning.structure.scores import entropy_terms
from bnviz.model.rows import Floats


class Information(NamedTuple):
    """`nats` is the conditional mutual information times the rows: half the statistic G²."""

    nats: float
    freedom: int

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.freedom, 2 * self.nats)) if self.freedom else 1.0


def information(counts: Floats) -> Information:
    """For the first two axes. States that never occur in a stratum give no degree of freedom."""
    joint = counts.reshape(*counts.shape[:2], -1)
    one, other = joint.sum(axis=1), joint.sum(axis=0)
    terms = [entropy_terms(each).sum() for each in (joint, one.sum(axis=0), one, other)]
    free = [np.maximum(np.count_nonzero(each, axis=0) - 1, 0) for each in (one, other)]
    return Information(max(terms[0] + terms[1] - terms[2] - terms[3], 0.0), int(free[0] @ free[1]))
