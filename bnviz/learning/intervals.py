"""The 95% credible intervals of learned probabilities."""

import numpy as np
from scipy.special import betaincinv

from bnviz.model.rows import Floats, conditional

_JEFFREYS = 0.5


def credible(
    counts: Floats, prior: Floats, efficiency: Floats | None = None
) -> tuple[Floats, Floats]:
    """The central 95% of each cell's Beta posterior.

    After EM, it has the same mean, and the sample size of the prior plus the row's counts times
    the cell's `efficiency`. Neither of its parameters falls below the prior's.
    """
    pseudo = proper(prior)
    seen, size = (each.sum(axis=-1, keepdims=True) for each in (counts, pseudo))
    scale = 1.0 if efficiency is None else (efficiency * seen + size) / (seen + size)
    own = np.maximum(scale * (counts + pseudo), pseudo)
    rest = np.maximum(scale * (seen - counts + (size - pseudo)), size - pseudo)
    certain = (own == 0) | (rest == 0)
    low, high = (
        np.where(certain, own > 0, betaincinv(own + certain, rest + certain, share))
        for share in (0.025, 0.975)
    )
    if efficiency is None:
        return low, high
    estimate = conditional(counts + prior)
    return np.minimum(low, estimate), np.maximum(high, estimate)


def proper(prior: Floats) -> Floats:
    """The prior, with Jeffreys's half count in each row that has none."""
    return np.where(prior.any(axis=-1, keepdims=True), prior, _JEFFREYS)
